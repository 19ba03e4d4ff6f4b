#include "xgfx/effects/darkroom.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

// The mean error in the light of the pixels that an edge through the middle crosses. The picture
// is white on the side that `normal` points to.
float coverage_error(const mingl::Image& seen, glm::vec2 normal) {
    float error = 0.0F;
    float count = 0.0F;
    for_each_pixel(seen, [&](glm::ivec2 place) {
        const glm::vec2 corner = glm::vec2(place) - 64.0F;
        if (std::abs(glm::dot(corner + 0.5F, normal)) > 1.0F || glm::length(corner) > 40.0F) {
            return;
        }
        float covered = 0.0F;
        for (int sample = 0; sample < 256; ++sample) {
            const glm::vec2 inside =
                (glm::vec2(glm::ivec2(sample % 16, sample / 16)) + 0.5F) / 16.0F;
            covered += glm::dot(corner + inside, normal) > 0.0F ? 1.0F / 256.0F : 0.0F;
        }
        error += std::abs(mingl::srgb_to_linear(seen.pixel(place).r) - covered);
        count += 1.0F;
    });
    return error / count;
}

}  // namespace

TEST_CASE_METHOD(Studio, "Antialiasing brings a cut-out's edge near its true coverage", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_environment({.background = black});
    MaterialDesc leaf = flat(white);
    leaf.color_map = right_half();
    leaf.alpha_mode = AlphaMode::cutout;
    const Node card = add_card(leaf, {.scale = glm::vec3(8.0F)});
    for (const float degrees : {4.0F, 20.0F, 40.0F, 100.0F, 245.0F}) {
        const float angle = glm::radians(degrees);
        scene.set_rotation(card, glm::angleAxis(angle, glm::vec3(0, 0, 1)));
        const glm::vec2 normal(std::cos(angle), -std::sin(angle));
        scene.set_effects({});
        const float jagged = coverage_error(picture(), normal);
        scene.set_effects({.antialiasing = true});
        CAPTURE(degrees);
        CHECK(coverage_error(picture(), normal) < 0.6F * jagged);
    }

    scene.set_rotation(card, xcore::no_rotation);
    const mingl::Image upright = picture();
    CHECK(std::array{upright.pixel({63, 64}), upright.pixel({64, 64})} == std::array{black, white});
}

TEST_CASE("With antialiasing a view goes over what is there, and leaves its depth") {
    Studio studio(mingl::Window({.size = {128, 128}, .headless = true, .samples = GENERATE(1, 4)}));
    studio.scene.set_effects({.antialiasing = true});
    studio.add_card(flat(red), {.position = {0, 2, 0}});
    const mingl::Rect corner{{64, 0}, {64, 64}};
    const mingl::Pass game(studio.window.device(), {.clear_color = white});
    studio.renderer.draw(studio.scene, studio.camera, {.viewport = corner, .clear = false});
    Overlay overlay(studio.window.device());
    overlay.world_line({-4, 2.5F, -1}, {4, 2.5F, -1}, {.color = green, .width = 4.0F});
    overlay.draw({.camera = studio.camera, .viewport = corner});
    const mingl::Image seen = studio.window.device().read_pixels();
    CHECK(std::array{seen.pixel({72, 12}), seen.pixel({96, 12}), seen.pixel({96, 50}),
                     seen.pixel({32, 32})} == std::array{green, red, white, white});
}
