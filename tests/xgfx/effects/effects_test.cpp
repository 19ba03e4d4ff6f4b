#include "xgfx/effects/darkroom.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

Effects every_post_effect() {
    Effects effects = Effects::cinematic();
    effects.ambient_occlusion.reset();
    effects.auto_exposure = AutoExposure();
    effects.depth_of_field = DepthOfField();
    effects.color_grading = ColorGrading();
    effects.passes = {{"vec4 shade_pixel(Pixel pixel) { return pixel.color; }", {white}}};
    return effects;
}

}  // namespace

TEST_CASE_METHOD(Studio, "All effects together keep an even picture even, at any size and place") {
    scene.set_environment({.background = {0.4F, 0.4F, 0.4F, 1.0F}});
    scene.set_effects(every_post_effect());
    // Exposure takes it to 0.18, which the filmic curve shows as 0.213.
    const glm::vec4 expected = grey(is_hdr() ? 0.213F : 0.4F);
    for (const glm::ivec2 size : {glm::ivec2(128), glm::ivec2(1), glm::ivec2(97, 3)}) {
        scene.update(0.1F);
        const mingl::Pass clearing(window.device());
        view_options.viewport = mingl::Rect{128 - size, size};
        const mingl::Image seen = picture();
        CHECK_NEAR(seen.pixel(128 - size), expected, rounding);
        CHECK_NEAR(seen.pixel({127, 127}), expected, rounding);
    }

    const ViewTarget target = scene.add_view_target({.size = {32, 16}});
    renderer.draw(scene, camera, {.target = target});
    CHECK_NEAR(renderer.render_target(scene, target).color().read_pixels().pixel({9, 9}), expected,
               rounding);

    mingl::Window other({.size = {16, 16}, .headless = true, .share_with = &window});
    renderer.draw(scene, camera, {.device = &other.device()});
    CHECK_NEAR(other.device().read_pixels().pixel({9, 9}), expected, rounding);
}

TEST_CASE_METHOD(Studio, "A steady frame with every effect allocates nothing") {
    const Effects effects = every_post_effect();
    const auto frame = [&] {
        scene.set_effects(effects);
        scene.update(0.01F);
        renderer.draw(scene, camera);
    };
    frame();
    frame();
    CHECK(test::count_allocations(frame) == 0);
}

TEST_CASE_METHOD(Studio, "Effects that are off or have nothing to do cost no draw") {
    const auto draws = [&] {
        const std::size_t before = window.device().stats().draw_calls;
        renderer.draw(scene, camera);
        return window.device().stats().draw_calls - before;
    };
    const std::size_t tone_maps = is_hdr() ? 1 : 0;
    CHECK(draws() == tone_maps);
    scene.set_effects(
        {.depth_of_field = DepthOfField{.aperture = 0.0F}, .bloom = Bloom{.strength = 0.0F}});
    CHECK(draws() == tone_maps);
}

TEST_CASE("A setting that is not finite or is out of range throws with its name") {
    Scene scene;
    const auto refuses = [&scene](const Effects& effects, const char* name) {
        CHECK_ERROR(scene.set_effects(effects), invalid_argument, name);
    };
    for (const float bad : {NAN, INFINITY, -2.0F}) {
        const glm::vec3 color(1.0F, 1.0F, bad);
        refuses({.bloom = Bloom{.strength = bad}}, "Bloom::strength");
        refuses({.bloom = Bloom{.radius = bad}}, "Bloom::radius");
        refuses({.bloom = Bloom{.threshold = bad}}, "Bloom::threshold");
        refuses({.bloom = Bloom{.limit = bad}}, "Bloom::limit");
        refuses({.auto_exposure = AutoExposure{.target = bad}}, "target");
        refuses({.auto_exposure = AutoExposure{.min_gain = bad}}, "min_gain");
        refuses({.auto_exposure = AutoExposure{.max_gain = bad}}, "max_gain");
        refuses({.auto_exposure = AutoExposure{.brighten_seconds = bad}}, "brighten_seconds");
        refuses({.auto_exposure = AutoExposure{.darken_seconds = bad}}, "darken_seconds");
        refuses({.depth_of_field = DepthOfField{.focus_distance = bad}}, "focus_distance");
        refuses({.depth_of_field = DepthOfField{.aperture = bad}}, "aperture");
        refuses({.depth_of_field = DepthOfField{.max_blur = bad}}, "max_blur");
        refuses({.color_grading = ColorGrading{.filter = color}}, "filter");
        refuses({.color_grading = ColorGrading{.contrast = bad}}, "contrast");
        refuses({.color_grading = ColorGrading{.saturation = bad}}, "saturation");
        refuses({.color_grading = ColorGrading{.lift = color}}, "lift");
        refuses({.color_grading = ColorGrading{.gamma = color}}, "gamma");
        refuses({.color_grading = ColorGrading{.gain = color}}, "gain");
    }
    refuses({.auto_exposure = AutoExposure{.min_gain = 2.0F, .max_gain = 1.0F}}, "max_gain");
    refuses({.color_grading = ColorGrading{.lookup_table = test::image_of({2, 2}, {0, 0, 0, 0})}},
            "lookup_table");
    refuses({.passes = {FullscreenPass()}}, "source");
    refuses({.passes = {{"source", {glm::vec4(NAN)}}}}, "parameters");
    refuses({.passes = {{"source", std::vector(17, white)}}}, "parameters");
    CHECK(!scene.effects().bloom);
}
