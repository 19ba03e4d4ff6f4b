#include "xgfx/screen_space/stage.hpp"

using namespace xgfx;

namespace {

// At 16 pixels to the metre, 20 m/s makes a streak of 16 pixels.
struct Track : test::Stage {
    static constexpr float shutter = 0.05F;
    static constexpr float speed = 20.0F;
    static constexpr float streak = speed * shutter * 16.0F;

    explicit Track(int samples = 1) : Stage(samples) {
        scene.set_effects({.motion_blur = MotionBlur{.shutter = shutter, .max_length = 0.5F}});
    }

    /// Draws frames at the times -2 and -1 times `seconds`, and gives the one at 0.
    mingl::Image film(float seconds, const std::function<void(float)>& set_time) {
        for (const float frame : {-2.0F, -1.0F, 0.0F}) {
            set_time(frame * seconds);
            scene.update(seconds);
            renderer.draw(scene, camera, view_options);
        }
        return window.device().read_pixels();
    }
    [[nodiscard]] mingl::Image sharp_picture() {
        renderer.draw(scene, camera, {.effects = false});
        return window.device().read_pixels();
    }
    /// An even streak of length L adds L squared over 12 to the variance of a channel's light. The
    /// square root makes much of the grain, so what is shorter than a pixel counts as none.
    [[nodiscard]] glm::vec2 streak_in(const mingl::Image& blurred, int channel = 0) {
        const test::Spot spot(blurred, channel);
        const test::Spot sharp(sharp_picture(), channel);
        CHECK(spot.total == Approx(sharp.total).epsilon(0.03));
        CHECK_NEAR(spot.center, sharp.center, 0.3F);
        const glm::vec2 length = glm::sqrt(12.0F * glm::abs(spot.variance - sharp.variance));
        return length * glm::step(1.0F, length);
    }
    [[nodiscard]] bool is_sharp_after(float seconds) {
        scene.update(seconds);
        const mingl::Image shown = picture();
        return test::largest_difference(shown, sharp_picture()) == 0;
    }

    Node add_red_card() { return add_card(glowing({1, 0, 0}), {.scale = glm::vec3(0.75F)}); }
};

// A card on a bone, with a morph target that shifts it 1 m along Y. Each clip moves it at `speed`.
Model moving_card(float speed) {
    Tile tile = test::card();
    tile.influences.resize(tile.positions.size());
    tile.morph_targets = {{.positions = std::vector(4, glm::vec3(0, 1, 0))}};
    const auto ramp = [speed](std::size_t node, xanim::Property property, const glm::vec4& unit) {
        return xanim::Channel{
            node, property, {{0.0F, -0.5F * speed * unit}, {1.0F, 0.5F * speed * unit}}};
    };
    return Model(
        ModelDesc{.nodes = {{.name = "Bone"}, {.name = "Card", .mesh = 0, .skin = 0}},
                  .meshes = {{{tile}}},
                  .skins = {{{0}}},
                  .clips = {{"Slide", {ramp(0, xanim::Property::position, {1, 0, 0, 0})}},
                            {"Morph", {ramp(1, xanim::Property::morph_weight, glm::vec4(1.0F))}}}});
}

}  // namespace

TEST_CASE_METHOD(Track, "A streak is speed times shutter, at any frame rate", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const Node card = add_red_card();
    for (const float rate : {10.0F, 60.0F, 240.0F}) {
        CAPTURE(rate);
        const auto move_card = [&](float time) { scene.set_position(card, {speed * time, 0, 0}); };
        CHECK_NEAR(streak_in(film(1.0F / rate, move_card)), glm::vec2(streak, 0), 0.5F);
        const auto move_camera = [&](float time) { camera.position.y = speed * time; };
        CHECK_NEAR(streak_in(film(1.0F / rate, move_camera)), glm::vec2(0, streak), 0.5F);
    }

    // It goes past the silhouette by half its length, and the rest of the picture is untouched.
    const auto dash = [&](float time) { scene.set_position(card, {3 * speed * time, 0, 0}); };
    const mingl::Image dashing = film(0.01F, dash);
    CHECK_NEAR(streak_in(dashing), glm::vec2(3 * streak, 0), 1.5F);
    CHECK(light_of(dashing, {1.5F, 0, 0}).r == Approx(0.25).margin(0.06));
    CHECK(light_of(dashing, {2.4F, 0, 0}) == glm::vec4(0.0F));

    scene.set_effects({.motion_blur = MotionBlur{.shutter = shutter, .max_length = 0.125F}});
    CHECK_NEAR(streak_in(film(0.01F, dash)), glm::vec2(128 * 0.125F, 0), 0.5F);
}

TEST_CASE_METHOD(Track,
                 "A perspective camera streaks things by their distance, far from the origin too",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const glm::vec3 home(3000, 0, 0);
    camera = {.position = home, .field_of_view = 2.0F * std::atan(0.5F)};
    add_card(glowing({1, 0, 0}), {.position = home + glm::vec3(0, 2, -8)});
    add_card(glowing({0, 1, 0}), {.position = home + glm::vec3(0, -3, -16)});
    const mingl::Image passing =
        film(0.02F, [&](float time) { camera.position.x = home.x + speed * time; });
    CHECK_NEAR(streak_in(passing, 0), glm::vec2(streak, 0), 0.5F);
    CHECK_NEAR(streak_in(passing, 1), glm::vec2(streak / 2, 0), 0.5F);

    // Turning moves all alike: by the angle times the 128 pixels of the focal length.
    const mingl::Image turning = film(0.02F, [&](float time) {
        camera.rotation = glm::angleAxis(2.0F * time, glm::vec3(0, 1, 0));
    });
    CHECK(streak_in(turning, 0).x == Approx(2.0F * shutter * 128).margin(0.5));
    CHECK(streak_in(turning, 1).x == Approx(2.0F * shutter * 128).margin(0.5));
}

TEST_CASE_METHOD(Track, "Bones, morph targets and vertex functions make streaks", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const Node instance = scene.add(moving_card(speed));
    scene.set_material(instance, scene.add_material(glowing({1, 0, 0})));
    const auto play = [&](std::string_view clip) {
        scene.animux(instance).play(clip, {.time = 0.5F - 3 * 0.02F});
        return streak_in(film(0.02F, [](float /*time*/) {}));
    };
    CHECK_NEAR(play("Slide"), glm::vec2(streak, 0), 0.5F);
    CHECK_NEAR(play("Morph"), glm::vec2(0, streak), 0.5F);
    scene.remove(instance);

    // Six frames have passed, and three more will.
    MaterialDesc drifting = glowing({1, 0, 0});
    drifting.surface_function.vertex_source =
        "void move_vertex(inout Vertex vertex) { vertex.position.x += 20.0 * (vertex.time - 0.18); "
        "}";
    add_card(drifting);
    CHECK_NEAR(streak_in(film(0.02F, [](float /*time*/) {})), glm::vec2(streak, 0), 0.5F);
}

TEST_CASE_METHOD(Track, "Each of many copies has its own streak", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const Mesh mesh({{test::card()}});
    const Material white = scene.add_material(glowing(glm::vec3(1.0F)));
    std::array<Node, 3> cards;
    for (int index = 0; index < 3; ++index) {
        glm::vec4 tint(0, 0, 0, 1);
        tint[index] = 1.0F;
        cards.at(index) = scene.add(mesh, white, {.scale = glm::vec3(0.5F)});
        scene.set_tint(cards.at(index), tint);
    }
    // The first and the last pass close by each other at right angles.
    const mingl::Image shown = film(0.02F, [&](float time) {
        scene.set_position(cards[0], {speed * time - 0.5F, 0, 0});
        scene.set_position(cards[1], {-0.5F, 1.25F, 0});
        scene.set_position(cards[2], {1.25F, 0.75F * speed * time, 0});
    });
    CHECK_NEAR(streak_in(shown, 0), glm::vec2(streak, 0), 0.5F);
    CHECK(streak_in(shown, 1) == glm::vec2(0.0F));
    CHECK_NEAR(streak_in(shown, 2), glm::vec2(0, 0.75F * streak), 0.5F);
}

TEST_CASE("What the camera follows stays sharp, and a streak stays behind what is nearer",
          "[gl3]") {
    Track track(GENERATE(1, 4));
    if (!track.is_hdr()) {
        return;
    }
    track.add_card(Track::glowing({0, 1, 0}), {.position = {1, 0, -3}, .scale = {1, 3, 1}});
    const Node hero = track.add_red_card();
    const auto follow = [&](float time) {
        track.camera.position.x = Track::speed * time;
        track.scene.set_position(hero, {Track::speed * time, 0, 0});
    };
    const mingl::Image followed = track.film(0.02F, follow);
    CHECK(track.streak_in(followed) == glm::vec2(0.0F));
    CHECK(track.light_of(followed, {0, 2, 0}).g == Approx(0.5).margin(0.1));

    // An outline goes with its mesh, and leaves no sharp rim.
    MaterialDesc outlined = Track::glowing({0, 0, 1});
    outlined.outline = {.width = 0.3F, .color = {0, 0, 1}};
    const Node ball = track.scene.add(sphere_mesh(), track.scene.add_material(outlined));
    const auto roll = [&](float y) {
        return track.film(0.02F, [&](float time) {
            track.scene.set_position(ball, {Track::speed * time - 1.0F, y, -2});
        });
    };
    CHECK(track.streak_in(roll(2.5F), 2).x == Approx(Track::streak).margin(0.75));
    CHECK(track.light_of(roll(0.0F), {-0.65F, 0, 0}) == glm::vec4(1, 0, 0, 1));
}

TEST_CASE_METHOD(Track, "A first frame, a cut, a new node and a reused row do not streak",
                 "[gl3]") {
    constexpr float frame = 1.0F / 60;
    Node card = add_red_card();
    CHECK(is_sharp_after(frame));

    camera.position.x += 1.0F;
    CHECK(is_sharp_after(frame));
    camera.position.x -= 1.0F;
    CHECK(is_sharp_after(frame));
    CHECK(is_sharp_after(frame));
    camera.rotation = glm::angleAxis(0.5F, glm::vec3(0, 0, 1));
    CHECK(is_sharp_after(frame));
    CHECK(is_sharp_after(frame));

    add_card(glowing({0, 1, 0}), {.position = {-2, 2, 0}});
    CHECK(is_sharp_after(frame));
    const std::uint32_t row = card.index;
    scene.remove(card);
    card = add_card(glowing({1, 0, 0}), {.position = {1, 0, 0}});
    REQUIRE(card.index == row);
    CHECK(is_sharp_after(frame));

    // A pooled bullet is hidden, and then shown somewhere else.
    scene.set_visible(card, false);
    CHECK(is_sharp_after(frame));
    scene.set_position(card, {2, 0, 0});
    scene.set_visible(card, true);
    CHECK(is_sharp_after(frame));

    scene.set_position(card, {1.5F, 0, 0});
    CHECK(is_sharp_after(0.0F));
    scene.set_position(card, {1, 0, 0});
    CHECK(is_sharp_after(frame) == !is_hdr());
}

TEST_CASE_METHOD(Track, "A frame drawn twice is the same, and each camera has its own past",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const Node card = add_red_card();
    const mingl::Image first =
        film(0.02F, [&](float time) { scene.set_position(card, {speed * time, 0, 0}); });
    CHECK(test::largest_difference(first, picture()) == 0);
    // In a paused game the camera may still move.
    camera.position.x += 0.125F;
    const mingl::Image paused = picture();
    CHECK(test::largest_difference(paused, sharp_picture()) == 0);

    // The upper camera follows the card, and the lower one stands still.
    camera.height = 4.0F;
    camera.position.x = 0.0F;
    view_options.viewport = mingl::Rect{{0, 64}, {128, 64}};
    Camera follower = camera;
    for (const float time : {-0.04F, -0.02F, 0.0F}) {
        follower.position.x = speed * time;
        scene.set_position(card, {speed * time, 0, 0});
        scene.update(0.02F);
        renderer.draw(scene, follower, {.viewport = mingl::Rect{{0, 0}, {128, 64}}});
        renderer.draw(scene, camera, view_options);
    }
    const mingl::Image both = window.device().read_pixels();
    CHECK(test::light_at(both, {64 + 11, 32}).r == 1.0F);
    CHECK(test::light_at(both, {64 + 12, 32}).r == 0.0F);
    CHECK(test::light_at(both, {64 + 12, 96}).r == Approx(0.47).margin(0.07));
}
