#include "xgfx/screen_space/stage.hpp"

using namespace xgfx;

namespace {

// A puppet that slides over a glossy floor, with every effect on.
struct Rink : test::Stage {
    Rink() {
        light({0, -1, 0}, 0.0F, 0.5F);
        add_floor({.metallic = 1.0F, .roughness = 0.3F});
        scene.animux(scene.add(Model(test::puppet()), {.position = {-2, -0.5F, 0}})).play("Reach");
        billboard = scene.add_reflection_billboard({.size = {4, 4}}, {.position = {0, 3, -3}});
        scene.set_effects(all);
        look(Projection::perspective, {0, 4, 9});
    }

    void frame() {
        camera.position.x += 0.05F;
        scene.update(0.01F);
        renderer.draw(scene, camera, view_options);
    }

    Effects all{.ambient_occlusion = AmbientOcclusion(),
                .reflections = Reflections(),
                .motion_blur = MotionBlur()};
    Node billboard;
};

}  // namespace

TEST_CASE("A screen-space setting that is out of range throws and is named") {
    Scene scene;
    for (const float bad : {NAN, INFINITY, -1.0F}) {
        CAPTURE(bad);
        CHECK_ERROR(scene.set_effects({.ambient_occlusion = AmbientOcclusion{.radius = bad}}),
                    invalid_argument, "radius");
        CHECK_ERROR(scene.set_effects({.ambient_occlusion = AmbientOcclusion{.strength = bad}}),
                    invalid_argument, "strength");
        CHECK_ERROR(scene.set_effects({.reflections = Reflections{.max_distance = bad}}),
                    invalid_argument, "max_distance");
        CHECK_ERROR(scene.set_effects({.reflections = Reflections{.thickness = bad}}),
                    invalid_argument, "thickness");
        CHECK_ERROR(scene.set_effects({.reflections = Reflections{.max_roughness = bad}}),
                    invalid_argument, "max_roughness");
        CHECK_ERROR(scene.set_effects({.motion_blur = MotionBlur{.shutter = bad}}),
                    invalid_argument, "shutter");
        CHECK_ERROR(scene.set_effects({.motion_blur = MotionBlur{.max_length = bad}}),
                    invalid_argument, "max_length");
        CHECK_ERROR(scene.add_reflection_billboard({.size = {1, bad}}), invalid_argument, "size");
        CHECK_ERROR(scene.add_reflection_billboard({.color = {1, bad, 1, 1}}), invalid_argument,
                    "color");
    }
    CHECK_FALSE(scene.effects().motion_blur);
}

TEST_CASE_METHOD(Rink,
                 "Screen-space effects allocate nothing in a steady frame, and are free when off") {
    const auto draws_in_a_frame = [&] {
        const std::uint64_t before = window.device().stats().draw_calls;
        frame();
        return window.device().stats().draw_calls - before;
    };
    for (int warming = 0; warming < 5; ++warming) {
        frame();
    }
    const std::size_t objects = window.device().stats().objects;
    CHECK(test::count_allocations([&] { frame(); }) == 0);
    CHECK(window.device().stats().objects == objects);

    // Without them there are only the surfaces and the tone map. Older drivers never have more.
    const std::uint64_t with_effects = draws_in_a_frame();
    scene.set_effects({});
    scene.set_visible(billboard, false);
    const std::uint64_t without = draws_in_a_frame();
    CHECK(without == renderer.stats().draw_calls + (is_hdr() ? 1 : 0));
    CHECK((with_effects > without) == is_hdr());
}

TEST_CASE_METHOD(Rink, "Screen-space effects work at any size, in a view target and over a picture",
                 "[gl3]") {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(3, 70), glm::ivec2(97, 65)}) {
        CAPTURE(size.x);
        window.resize(size);
        for (int count = 0; count < 3; ++count) {
            REQUIRE(window.next_frame());
            frame();
        }
        const glm::vec4 floor = test::light_at(window.device().read_pixels(), size - 1);
        CHECK(floor.a == 1.0F);
        CHECK(floor.g > 0.2F);
    }

    // Two views that have seen the same frames show the same.
    const ViewTarget target = scene.add_view_target({.size = {97, 65}});
    for (int count = 0; count < 2; ++count) {
        frame();
        renderer.draw(scene, camera, {.target = target});
    }
    const mingl::Image in_window = window.device().read_pixels();
    CHECK(test::largest_difference(
              in_window, renderer.render_target(scene, target).color().read_pixels()) <= 1);

    // Where nothing is drawn, a view that does not clear leaves what was there.
    look(Projection::perspective, {0, 1, 9}, {0, 1, 0});
    view_options.clear = false;
    for (int count = 0; count < 3; ++count) {
        frame();
    }
    CHECK(window.device().read_pixels().pixel({5, 20}) == in_window.pixel({5, 20}));
    CHECK(in_window.pixel({5, 20}).a == 1.0F);
}
