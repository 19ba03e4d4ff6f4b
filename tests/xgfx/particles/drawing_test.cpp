#include "xgfx/render/studio.hpp"

namespace {

using namespace xgfx;
using test::Studio;

constexpr glm::vec4 nothing(0.0F);
constexpr glm::vec4 red(1, 0, 0, 1);
constexpr glm::vec4 green(0, 1, 0, 1);
constexpr glm::vec4 blue(0, 0, 1, 1);

// Squares of 2 m that stand still, live for 4 s, and do not fade.
EmitterDesc squares(const glm::vec4& color = red) {
    return {.rate = 0.0F,
            .lifetime = 4.0F,
            .speed = 0.0F,
            .spread = 0.0F,
            .size = 2.0F,
            .color = color,
            .color_over_life = {},
            .image = test::image_of({1, 1}, {0xFFFFFFFF}),
            .softness = 0.0F};
}

Node add_one(Scene& scene, const EmitterDesc& desc, const Placement& placement = {}) {
    const Node node = scene.add_emitter(desc, placement);
    scene.burst(node, 1);
    return node;
}

// The least and the greatest X and Y of all that shows, in metres.
glm::vec4 extent_of(const mingl::Image& picture) {
    glm::ivec2 lower(128);
    glm::ivec2 upper(0);
    const xcore::ByteView bytes = picture.pixels();
    for (int index = 0; index < 128 * 128; ++index) {
        if (bytes[4 * static_cast<std::size_t>(index)] != std::byte{0}) {
            const glm::ivec2 pixel(index % 128, 127 - index / 128);
            lower = glm::min(lower, pixel);
            upper = glm::max(upper, pixel + 1);
        }
    }
    return glm::vec4(lower - 64, upper - 64) / 16.0F;
}

constexpr float one_pixel = 1.0F / 16.0F;

}  // namespace

TEST_CASE_METHOD(Studio, "The default particle is a soft round spot") {
    add_one(scene, {.rate = 0.0F, .lifetime = 1.0F, .speed = 0.0F, .size = 6.0F});
    scene.update(0.25F);
    const mingl::Image shown = picture();
    const auto alpha = [&](int x, int y) { return shown.pixel({64 + x, 64 + y}).a; };
    CHECK(alpha(0, 0) > 0.98F);
    for (int x = 4; x <= 40; x += 4) {
        CHECK(alpha(x, 0) < alpha(x - 4, 0));
    }
    CHECK(alpha(25, 0) == Approx(alpha(15, 20)).margin(0.02));
    CHECK(alpha(47, 0) == 0.0F);
    CHECK(alpha(35, 35) == 0.0F);
}

TEST_CASE_METHOD(Studio, "A particle faces any camera, and has its size whatever its node does") {
    EmitterDesc desc = squares();
    desc.local_space = GENERATE(false, true);
    desc.size_over_life = {{0.0F, 0.0F}, {0.5F, 1.0F}};
    add_one(scene, desc,
            {{0, 1, -2}, glm::angleAxis(0.7F, glm::vec3(0, 1, 0)), {-3.0F, 0.5F, 1.0F}});
    scene.update(1.0F);
    CHECK_NEAR(extent_of(picture()), glm::vec4(-1.5F, -0.5F, 1.5F, 2.5F), one_pixel);
    camera.position = {20, 0, 0};
    camera.look_at({0, 0, 0});
    CHECK_NEAR(extent_of(picture()), glm::vec4(0.5F, -0.5F, 3.5F, 2.5F), one_pixel);
}

TEST_CASE_METHOD(Studio, "An emitter is culled by its particles, and hidden, layered and tinted") {
    const Node node = add_one(scene, squares(glm::vec4(1.0F)));
    scene.set_position(node, {500, 0, 0});
    scene.set_tint(node, blue);
    CHECK_NEAR(color_at(0, 0), blue, 0.01F);
    scene.set_material(node, scene.add_material({}));
    scene.set_ghost(node, green);
    scene.set_opacity(node, 0.5F);
    CHECK_NEAR(glm::vec3(color_at(0, 0)), glm::vec3(blend_of({0, 0, 0.5F})), 0.01F);
    CHECK(renderer.stats().draw_calls == 1);

    scene.set_layers(node, 2);
    view_options.layers = 1;
    CHECK(color_at(0, 0) == nothing);
    view_options.layers = 2;
    scene.set_visible(node, false);
    CHECK(color_at(0, 0) == nothing);
    scene.set_visible(node, true);
    camera.position.x = 500.0F;
    CHECK(color_at(0, 0) == nothing);
    CHECK(renderer.stats().objects_drawn == 0);
}

TEST_CASE_METHOD(Studio, "Blended particles are sorted for each camera, in one draw") {
    EmitterDesc desc = squares(glm::vec4(1.0F));
    desc.color_over_life = {{0.0F, red}, {0.25F, green}, {0.5F, blue}};
    const Node node = scene.add_emitter(desc);
    for (const float z : {1.0F, -1.0F, 0.0F}) {
        scene.update(1.0F);
        scene.set_position(node, {0, 0, z});
        scene.burst(node, 1);
    }
    CHECK_NEAR(color_at(0, 0), blue, 0.01F);
    camera.position.z = -20.0F;
    camera.look_at({0, 0, 0});
    CHECK_NEAR(color_at(0, 0), green, 0.01F);
    CHECK(renderer.stats().draw_calls == 1);
    CHECK(renderer.stats().triangles == 6);
}

TEST_CASE_METHOD(Studio, "Emitters are sorted among other things by where their particles are") {
    const Node node = add_one(scene, squares(), {.position = {0, 0, 1}});
    scene.set_position(node, {0, 0, -5});
    add_one(scene, squares(green), {.position = {1, 0, 0}});
    add_card({.color = blue, .shading = Shading::unlit}, {.position = {-1.5F, 0, 2}});
    CHECK_NEAR(color_at(-0.75F, 0), blue, 0.01F);
    CHECK_NEAR(color_at(0.5F, 0), red, 0.01F);
    CHECK_NEAR(color_at(1.5F, 0), green, 0.01F);
}

TEST_CASE_METHOD(Studio, "Additive particles add up") {
    for (const glm::vec4& color : {red, green}) {
        EmitterDesc desc = squares(color);
        desc.additive = true;
        add_one(scene, desc);
    }
    CHECK_NEAR(glm::vec3(color_at(0, 0)), glm::vec3(1, 1, 0), 0.01F);
}

TEST_CASE_METHOD(Studio, "A particle's colour may be above 1", "[shaders]") {
    edit_environment([](Environment& environment) { environment.exposure = 0.01F; });
    add_one(scene, squares({50, 20, 5, 1}));
    CHECK_NEAR(color_at(0, 0), test::encoded({0.5F, 0.2F, 0.05F}), 0.01F);
}

TEST_CASE_METHOD(Studio, "A bright additive colour keeps its hue where it is faint") {
    EmitterDesc desc = squares({8.0F, 2.0F, 0.0F, 0.125F});
    desc.additive = true;
    add_one(scene, desc);
    CHECK_NEAR(glm::vec3(color_at(0, 0)), glm::vec3(test::encoded({1.0F, 0.25F, 0.0F})), 0.01F);
}

TEST_CASE_METHOD(Studio, "A sprite sheet plays once in a life, or loops at its own rate") {
    EmitterDesc desc = squares(glm::vec4(1.0F));
    desc.image = test::image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF});
    desc.sheet = {.columns = 2, .rows = 2};
    add_one(scene, desc, {.position = {-2, 0, 0}});
    desc.sheet = {.columns = 2, .rows = 2, .frames_per_second = 2.0F, .frames = 3};
    add_one(scene, desc, {.position = {2, 0, 0}});
    scene.update(0.25F);
    for (const auto& [once, looped] : {std::pair(red, red), std::pair(green, blue),
                                       std::pair(blue, green), std::pair(glm::vec4(1.0F), red)}) {
        CHECK_NEAR(color_at(-1.1F, -0.9F), once, 0.01F);
        CHECK_NEAR(color_at(1.1F, 0.9F), looped, 0.01F);
        scene.update(1.0F);
    }
}

TEST_CASE_METHOD(Studio, "An image stands upright, spins counter-clockwise, and can lie flat") {
    EmitterDesc desc = squares(glm::vec4(1.0F));
    desc.image = test::image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF});
    desc.size = 8.0F;
    desc.spin = glm::radians(90.0F);
    const Node node = add_one(scene, desc);
    CHECK_NEAR(color_at(-3.97F, 3.97F), red, 0.15F);
    CHECK_NEAR(color_at(3.97F, 3.97F), green, 0.15F);
    scene.update(1.0F);
    CHECK_NEAR(color_at(-3.97F, 3.97F), green, 0.15F);

    desc.flat = true;
    scene.set_emitter(node, desc);
    CHECK(color_at(1, 1) == nothing);
    camera.position = {0, 20, 0};
    camera.look_at({0, 0, 0});
    CHECK_NEAR(color_at(-3.97F, 3.97F), green, 0.15F);
}

TEST_CASE_METHOD(Studio, "A stretched particle is longer by its speed times the stretch") {
    EmitterDesc desc = squares();
    desc.direction = {1, 0, 0};
    desc.speed = 3.0F;
    desc.size = 0.5F;
    desc.stretch = 0.5F;
    add_one(scene, desc);
    scene.update(1.0F);
    CHECK_NEAR(extent_of(picture()), glm::vec4(1.25F, -0.25F, 3.25F, 0.25F), one_pixel);
}

TEST_CASE_METHOD(Studio, "A trail follows a thrown particle's parabola, in the same draw") {
    EmitterDesc desc = squares();
    desc.direction = {3, 4, 0};
    desc.speed = 5.0F;
    desc.gravity = {0, -4, 0};
    desc.size = 0.5F;
    desc.trail = {.seconds = 1.5F, .segments = 12, .width = 1.0F};
    add_one(scene, desc, {.position = {-3, 0, 0}});
    scene.update(2.0F);
    const auto alpha_at = [&](float time, float above) {
        return color_at(3.0F * time - 3.0F, 4.0F * time - 2.0F * time * time + above).a;
    };
    for (const float time : {0.75F, 1.0F, 1.4F, 1.8F}) {
        CHECK(alpha_at(time, 0.0F) == Approx((time - 0.5F) / 1.5F).margin(0.03));
        CHECK(alpha_at(time, -0.6F) == 0.0F);
    }
    CHECK(alpha_at(0.4F, 0.0F) == 0.0F);
    CHECK(renderer.stats().draw_calls == 1);
}

TEST_CASE_METHOD(Studio, "Lit particles take the sun, lamps and shadows, and cast no shadow") {
    EmitterDesc desc = squares(glm::vec4(1.0F));
    desc.lit = true;
    const Node node = add_one(scene, desc);
    light({0, 0, -1}, 0.0F, 0.25F);
    CHECK_NEAR(color_at(0, 0), test::encoded(glm::vec3(0.25F)), 0.02F);
    light({-1, 0, 0}, 1.0F);
    CHECK(color_at(0.8F, 0).r > color_at(-0.8F, 0).r + 0.3F);

    light({0, 0, -1}, 0.0F);
    const Node lamp = scene.add_light({.color = {0, 1, 0}, .intensity = 36.0F, .range = 30.0F},
                                      {.position = {0, 0, 6}});
    CHECK(color_at(0, 0).g > 0.3F);
    scene.remove(lamp);

    scene.set_environment({.sun = {{0, -1, -1}, glm::vec3(1.0F), 1.0F}, .ambient = {{}, {}}});
    scene.set_casts_shadow(node, true);
    CHECK(color_at(0, 0).r > 0.3F);
    CHECK(renderer.stats().shadow_draw_calls == 0);
    add_card({}, {.position = {0, 3, 3}});
    CHECK((color_at(0, 0).r == 0.0F) == has_shaders());
}

TEST_CASE_METHOD(Studio, "A particle fades out as it comes to the near plane") {
    EmitterDesc desc = squares();
    desc.softness = 1.0F;
    add_one(scene, desc, {.position = {0, 0, 20.0F - camera.near_plane - 0.5F}});
    CHECK(color_at(0, 0).a == Approx(0.25F).margin(0.01));
}

TEST_CASE("A soft particle fades by its distance from the wall behind it", "[gl3]") {
    const int way = GENERATE(0, 1, 2);
    Studio studio(
        mingl::Window({.size = {128, 128}, .headless = true, .samples = way == 1 ? 4 : 1}));
    if (!studio.is_hdr()) {
        return;
    }
    if (way == 1) {
        studio.camera.projection = Projection::perspective;
    } else if (way == 2) {
        studio.view_options.transparency = Transparency::order_independent;
    }
    const MaterialDesc black{.color = {0, 0, 0, 1}, .shading = Shading::unlit};
    studio.add_card(black, {.position = {-2, 2, -0.05F}});
    studio.add_card(black, {.position = {2, 2, -1.0F}});
    studio.add_card(black, {.position = {-2, -2, -2.0F}});
    EmitterDesc desc = squares();
    desc.size = 8.0F;
    desc.softness = 0.25F;
    const Node node = add_one(studio.scene, desc);
    const auto share_at = [&](float x, float y) {
        return mingl::srgb_to_linear(studio.color_of({x, y, 0}).r);
    };
    CHECK(share_at(-2, 2) < 0.01F);
    CHECK(share_at(2, 2) == Approx(0.5F).margin(0.01));
    CHECK(share_at(-2, -2) == Approx(1.0F).margin(0.01));
    CHECK(share_at(2, -2) == Approx(1.0F).margin(0.01));
    desc.softness = 0.0F;
    studio.scene.set_emitter(node, desc);
    CHECK(share_at(-2, 2) == Approx(1.0F).margin(0.01));
}

TEST_CASE_METHOD(Studio, "The depth is copied only while a soft emitter is in view") {
    const auto draws = [&] {
        const std::uint64_t before = window.device().stats().draw_calls;
        renderer.draw(scene, camera);
        return window.device().stats().draw_calls - before;
    };
    const std::uint64_t without = draws();
    add_one(scene, squares());
    add_one(scene, {}, {.position = {50, 0, 0}});
    CHECK(draws() == without + 1);
    add_one(scene, {});
    CHECK(draws() == without + (is_hdr() ? 3 : 2));
}

TEST_CASE_METHOD(Studio, "Soft particles draw in viewports, view targets and a single pixel") {
    EmitterDesc desc = squares();
    desc.softness = 0.5F;
    add_one(scene, desc);
    renderer.draw(scene, camera);
    view_options = {.viewport = mingl::Rect{{100, 10}, {1, 1}}, .clear = false};
    CHECK_NEAR(picture().pixel({100, 10}), red, 0.01F);

    const ViewTarget target = scene.add_view_target({.size = {16, 16}});
    renderer.draw(scene, camera, {.target = target});
    add_card({.color_map = {.view_target = target}, .shading = Shading::unlit},
             {.position = {3, 3, 0}});
    view_options = {};
    CHECK_NEAR(color_at(3, 3), red, 0.01F);
}

TEST_CASE_METHOD(Studio, "An emitter that is scaled to nothing draws nothing") {
    const Node node = add_one(scene, squares());
    scene.set_scale(node, glm::vec3(0.0F));
    scene.burst(node, 1);
    CHECK(color_at(0, 0) == nothing);
}

// A curve of more than eight keys makes the CPU shape the quads, where a shader otherwise would.
TEST_CASE_METHOD(Studio, "Keys that do not bend a curve change nothing in the picture", "[gl3]") {
    EmitterDesc desc{.rate = 30.0F,
                     .prewarm = true,
                     .shape_size = glm::vec3(3.0F),
                     .size = {0.5F, 1.5F},
                     .size_over_life = {{0.2F, 0.5F}, {0.5F, 1.0F}, {0.5F, 1.4F}, {0.9F, 1.0F}},
                     .color = {3.0F, 1.0F, 0.2F, 0.7F},
                     .other_color = blue,
                     .angle = {-3.0F, 3.0F},
                     .spin = {-9.0F, 9.0F},
                     .sprite = Sprite::puff,
                     .seed = 4};
    const int kind = GENERATE(0, 1, 2);
    desc.additive = kind == 0;
    desc.lit = kind == 1;
    desc.flat = desc.local_space = kind == 2;
    const auto shoot = [&](const EmitterDesc& emitter) {
        const Node node = scene.add_emitter(
            emitter,
            {{0.5F, -1.0F, 0.0F}, glm::angleAxis(0.9F, glm::vec3(1, 0, 0)), {1.3F, 1.0F, 0.8F}});
        scene.update(0.1F);
        mingl::Image shown = picture();
        scene.remove(node);
        return shown;
    };
    const mingl::Image plain = shoot(desc);
    desc.size_over_life.resize(9, {1.0F, 1.0F});
    const mingl::Image padded = shoot(desc);
    CHECK(extent_of(plain).z - extent_of(plain).x > 2.0F);
    int largest_gap = 0;
    for (std::size_t index = 0; index < plain.pixels().size(); ++index) {
        largest_gap = std::max(largest_gap, std::abs(static_cast<int>(plain.pixels()[index]) -
                                                     static_cast<int>(padded.pixels()[index])));
    }
    CHECK(largest_gap <= 2);
}

TEST_CASE_METHOD(Studio, "A steady frame with particles allocates nothing") {
    EmitterDesc smoke = smoke_emitter();
    EmitterDesc sparks = spark_emitter();
    sparks.trail.seconds = 0.2F;
    sparks.softness = 0.0F;
    const Node blown = scene.add_emitter(smoke);
    const Node moved = scene.add_emitter(sparks);
    scene.add_emitter(fire_emitter());
    view_options.viewport = {.size = {16, 16}};
    const auto frames = [&] {
        for (int frame = 0; frame < 20; ++frame) {
            smoke.wind.x = static_cast<float>(frame) * 0.1F;
            scene.set_emitter(blown, smoke);
            scene.set_position(moved, smoke.wind);
            scene.update(0.3F);
            renderer.draw(scene, camera, view_options);
        }
    };
    frames();
    CHECK(test::count_allocations(frames) == 0);
    CHECK(renderer.stats().draw_calls == 3);
}
