#include "xgfx/screen_space/stage.hpp"

using namespace xgfx;

namespace {

// A perfect mirror for a floor, in the dark.
struct MirrorFloor : test::Stage {
    MirrorFloor() : floor(add_floor({.metallic = 1.0F, .roughness = 0.0F})) {
        look(Projection::perspective, {0, 4, 9});
    }

    /// Where the law of reflection puts a point's image.
    [[nodiscard]] static glm::vec3 image_of(const glm::vec3& point) {
        return {point.x, -point.y, point.z};
    }
    void set_finish(float roughness, const glm::vec3& color = glm::vec3(1.0F)) {
        scene.set_material_desc(scene.material(floor),
                                {.color = {color, 1.0F}, .metallic = 1.0F, .roughness = roughness});
    }

    Node floor;
    Effects traced{.reflections = Reflections()};
    glm::quat facing_down = glm::angleAxis(glm::radians(90.0F), glm::vec3(1, 0, 0));
};

}  // namespace

TEST_CASE_METHOD(MirrorFloor, "A mirror shows a thing where the law of reflection puts it",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const glm::vec3 place(1.0F, 1.5F, -1.0F);
    const Placement placement{.position = place, .scale = glm::vec3(0.6F)};
    for (const Projection projection : test::projections) {
        CAPTURE(projection);
        look(projection, {-3, 4, 9});
        const int foot = static_cast<int>(pixel_of({place.x, 0, place.z}).y);

        // The twin below the floor is what the mirror should show.
        const Node card = add_card(glowing({0.5F, 0, 0}), placement);
        scene.set_visible(floor, false);
        scene.set_position(card, image_of(place));
        const test::Spot twin(picture_with({}), 0, foot);
        scene.set_visible(floor, true);
        scene.set_position(card, place);
        CHECK(test::Spot(picture(), 0, foot).total == 0.0);

        const Reflections thin{.thickness = 0.01F};
        const test::Spot on_screen(picture_with({.reflections = thin}), 0, foot);
        CHECK_NEAR(on_screen.center, twin.center, 0.75F);
        CHECK(on_screen.total == Approx(twin.total).epsilon(0.15));
        scene.remove(card);

        const Node billboard =
            scene.add_reflection_billboard({.size = {2, 2}, .color = {0.5F, 0, 0, 1}}, placement);
        const test::Spot intersected(picture_with({}), 0);
        CHECK_NEAR(intersected.center, twin.center, 0.5F);
        CHECK(intersected.total == Approx(twin.total).epsilon(0.05));
        scene.remove(billboard);
    }
}

TEST_CASE_METHOD(MirrorFloor,
                 "A reflection takes the place of the surroundings, in the metal's colour",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    light({0, -1, 0}, 0.0F, 0.4F);
    edit_environment([](Environment& environment) { environment.exposure = 2.0F; });
    set_finish(0.0F, {1.0F, 0.5F, 1.0F});
    look(Projection::perspective, {0, 6, 7});
    const mingl::Image bare = picture_with({});
    CHECK(test::largest_difference(bare, picture_with(traced)) == 0);

    const glm::vec3 place(0, 0.3F, 0);
    const glm::vec4 expected(0.0F, 0.25F, 0.5F, 1.0F);
    const Node card = add_card(glowing({0.0F, 0.25F, 0.25F}), {.position = {0, 1, 0}});
    CHECK_NEAR(light_of(picture(), image_of(place)), expected, 0.015F);
    traced.ambient_occlusion = AmbientOcclusion{.radius = 3.0F};
    CHECK_NEAR(light_of(picture_with(traced), image_of(place)), expected, 0.015F);
    scene.remove(card);

    scene.add_reflection_billboard({.size = {2, 2}, .color = {0.0F, 0.25F, 0.25F, 1.0F}},
                                   {.position = {0, 1, 0}});
    CHECK_NEAR(light_of(picture_with({}), image_of(place)), expected, 0.015F);
    view_options.effects = false;
    CHECK(test::largest_difference(bare, picture()) == 0);
}

TEST_CASE_METHOD(MirrorFloor, "A reflection fades out at the screen's edge and at its distance",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    light({0, -1, 0}, 0.0F, 0.5F);
    look(Projection::orthographic, {0, 10, 10}, {0, 0, 2});
    add_card(glowing({1, 0, 0}), {.scale = {2, 20, 1}});
    const mingl::Image shown = picture_with(traced);
    // The image of the wall's part that is on the screen ends as far below its foot.
    const int foot = static_cast<int>(pixel_of({0, 0, 0}).y);
    REQUIRE(2 * foot + 2 < 128);
    CHECK_NEAR(test::light_at(shown, {64, foot + 10}), glm::vec4(1, 0, 0, 1), 0.02F);
    CHECK_NEAR(test::light_at(shown, {64, 2 * foot + 2}), glm::vec4(0.5F, 0.5F, 0.5F, 1), 0.02F);
    float largest_step = 0.0F;
    for (int y = foot + 10; y < 2 * foot + 2; ++y) {
        const float step = test::light_at(shown, {64, y + 1}).g - test::light_at(shown, {64, y}).g;
        largest_step = std::max(largest_step, std::abs(step));
    }
    CHECK(largest_step < 0.15F);

    const mingl::Image near_only = picture_with({.reflections = Reflections{.max_distance = 1.5F}});
    CHECK(light_of(near_only, {0, -0.5F, 0}).g < 0.02F);
    CHECK(light_of(near_only, {0, -1.5F, 0}).g > 0.48F);
}

TEST_CASE_METHOD(MirrorFloor,
                 "A billboard that is off the screen is mirrored with its image upright", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    ReflectionBillboardDesc sign{
        .size = {4, 4},
        .image = test::image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFF00})};
    const glm::vec3 place(0, 8, -4);
    const Node node = scene.add_reflection_billboard(sign, {.position = place});
    look(Projection::perspective, {0, 2, 9}, image_of(place));
    REQUIRE(pixel_of(place - glm::vec3(0, 2, 0)).y < 0.0F);
    const auto seen = [&](float x, float y) {
        return glm::vec3(light_of(picture(), image_of(place + glm::vec3(x, y, 0))));
    };
    CHECK_NEAR(seen(-1.4F, 1.4F), glm::vec3(1, 0, 0), 0.02F);
    CHECK_NEAR(seen(1.4F, 1.4F), glm::vec3(0, 1, 0), 0.02F);
    CHECK_NEAR(seen(-1.4F, -1.4F), glm::vec3(0, 0, 1), 0.02F);
    CHECK_NEAR(seen(1.4F, -1.4F), glm::vec3(0.0F), 0.02F);

    scene.set_rotation(node, glm::angleAxis(glm::radians(180.0F), glm::vec3(0, 1, 0)));
    CHECK(seen(1.4F, 1.4F) == glm::vec3(0.0F));
    sign.double_sided = true;
    scene.set_reflection_billboard(node, sign);
    CHECK_NEAR(seen(1.4F, 1.4F), glm::vec3(1, 0, 0), 0.02F);
    scene.set_visible(node, false);
    CHECK(seen(1.4F, 1.4F) == glm::vec3(0.0F));
}

TEST_CASE_METHOD(MirrorFloor,
                 "A ray shows the nearest of what it hits, and the largest billboards count",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    const auto add_wall = [&](const glm::vec4& color, float z) {
        return scene.add_reflection_billboard({.size = {8, 8}, .color = color},
                                              {.position = {0, 4, z}});
    };
    const auto seen = [&] { return glm::vec3(light_of(picture_with(traced), {0, 0, 2})); };
    const std::array walls{add_wall({1, 0, 0, 1}, -2.0F), add_wall({0, 1, 0, 0.5F}, 1.0F),
                           add_wall({1, 1, 1, 1}, -4.0F)};
    CHECK_NEAR(seen(), glm::vec3(0.5F, 0.5F, 0.0F), 0.02F);
    const Node card = add_card(glowing({0, 0, 1}), {.position = {0, 1, 0}});
    CHECK_NEAR(seen(), glm::vec3(0.0F, 0.5F, 0.5F), 0.02F);
    scene.remove(card);
    std::ranges::for_each(walls, [&](Node wall) { scene.remove(wall); });

    // Ten in a row over the floor, of which the second and the last but one are smaller.
    look(Projection::orthographic, {0, 20, 0});
    const auto place_of = [](int index) {
        return glm::vec3(0.7F * static_cast<float>(index) - 3.15F, 2, 0);
    };
    const auto is_small = [](int index) { return index == 1 || index == 8; };
    for (int index = 0; index < 10; ++index) {
        scene.add_reflection_billboard({.size = glm::vec2(is_small(index) ? 0.4F : 0.6F)},
                                       {.position = place_of(index), .rotation = facing_down});
    }
    const mingl::Image row = picture();
    for (int index = 0; index < 10; ++index) {
        CHECK(light_of(row, place_of(index)).r == Approx(is_small(index) ? 0.0 : 1.0).margin(0.02));
    }
}

TEST_CASE_METHOD(MirrorFloor, "Roughness blurs an edge as GGX spreads its facets", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    // Seen from straight above, a ceiling that covers all X above 0.
    constexpr float height = 8.0F;
    look(Projection::orthographic, {0, 20, 0});
    scene.add_reflection_billboard({.size = {40, 40}, .color = {0.8F, 0.8F, 0.8F, 1}},
                                   {.position = {20, height, 0}, .rotation = facing_down});
    for (const float roughness : {0.2F, 0.3F}) {
        set_finish(roughness);
        const mingl::Image shown = picture();
        const float alpha = roughness * roughness;
        for (const float share : {-1.5F, -0.6F, 0.0F, 0.6F, 1.5F}) {
            CAPTURE(roughness, share);
            // That share of GGX's facets is less steep along X than this slope.
            const float slope = share * alpha;
            const float expected = 0.5F + 0.5F * slope / std::hypot(slope, alpha);
            const float x = height * std::tan(2.0F * std::atan(slope));
            CHECK(light_of(shown, {x, 0, 0}).r / 0.8F == Approx(expected).margin(0.09));
        }
    }
    set_finish(0.8F);
    CHECK(test::Spot(picture(), 0).total == 0.0);
}

TEST_CASE_METHOD(MirrorFloor,
                 "A rough floor shows a thing sharp at its foot and blurred farther up", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    look(Projection::orthographic, {0, 10, 10});
    set_finish(0.3F);
    add_card(glowing({1, 0, 0}), {.position = {-2, 2, 0}, .scale = {2, 2, 1}});
    const mingl::Image shown = picture_with(traced);
    const auto beside_edge = [&](float height) { return light_of(shown, {0.35F, -height, 0}).r; };
    CHECK(beside_edge(0.4F) < 0.03F);
    CHECK(beside_edge(2.8F) > 0.1F);
    CHECK(light_of(shown, {-2, -1.5F, 0}).r > 0.85F);
}
