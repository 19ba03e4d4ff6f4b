#include <mingl/pass.hpp>

#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

// A card that gives four times as much light as white.
MaterialDesc lamp_of_four() {
    return flat({4, 4, 4, 1});
}

}  // namespace

TEST_CASE_METHOD(Studio, "A bright lamp keeps its strength behind glass") {
    add_card(lamp_of_four());
    add_card(glass(black), {.position = {0, 0, 1}});
    view_options.transparency = GENERATE(Transparency::sorted, Transparency::order_independent);
    const glm::vec4 clipped_first = blend_of(glm::vec3(0.5F));
    CHECK_NEAR(color_at(0, 0), is_hdr() ? white : clipped_first, rounding);

    add_card(glass(black, 0.75F), {.position = {0, 0, 2}});
    CHECK_NEAR(color_at(0, 0), is_hdr() ? grey(0.5F) : blend_of(glm::vec3(0.125F)), rounding);
}

TEST_CASE_METHOD(Studio, "Bright glass gives its share of its light", "[shaders]") {
    scene.set_environment({.background = black});
    add_card(glass(glm::vec3(4.0F), 0.125F));
    view_options.transparency = GENERATE(Transparency::sorted, Transparency::order_independent);
    CHECK_NEAR(color_at(0, 0), is_hdr() ? grey(0.5F) : blend_of(glm::vec3(0.125F)), rounding);
}

TEST_CASE_METHOD(Studio, "The tone curve is applied once, to the sum of all layers", "[shaders]") {
    scene.set_environment({.background = black, .exposure = 2.0F, .tone_curve = true});
    MaterialDesc flame = glass(glm::vec3(0.25F), 1.0F);
    flame.alpha_mode = AlphaMode::additive;
    add_card(flame);
    add_card(flame, {.position = {0, 0, 1}});
    // The curve leaves each layer's 0.5 as it is, and takes their sum to 1 - 0.4 * 0.4 / 0.8.
    CHECK_NEAR(color_at(0, 0), is_hdr() ? grey(0.8F) : white, rounding);
}

TEST_CASE_METHOD(Studio, "Light in any units survives until it is exposed", "[shaders]") {
    const float scale = GENERATE(1e-8F, 1e8F);
    scene.set_environment({.background = black, .exposure = 1.0F / scale});
    add_card(flat({glm::vec3(0.25F * scale), 1.0F}));
    CHECK_NEAR(color_at(0, 0), grey(0.25F), rounding);
}

TEST_CASE_METHOD(Studio, "Light beyond a half float's range is white, and what covers it shows") {
    scene.set_environment({.background = black, .tone_curve = GENERATE(false, true)});
    MaterialDesc blaze = glass(glm::vec3(1e9F), 1.0F);
    blaze.alpha_mode = AlphaMode::additive;
    for (const float z : {0.0F, 1.0F, 2.0F}) {
        add_card(blaze, {.position = {0, 0, z}, .scale = glm::vec3(3.0F)});
    }
    add_card(glass({0.25F, 0, 0}, 1.0F), {.position = {0, 0, 3}});
    CHECK_NEAR(color_at(2, 2), white, rounding);
    CHECK_NEAR(color_at(0, 0), test::encoded({0.25F, 0, 0}), rounding);
}

TEST_CASE_METHOD(Studio, "A view goes over what the game has drawn, in its viewport only") {
    add_card(flat(red), {.position = {-2, 0, 0}});
    add_card(glass(green), {.position = {2, 0, 0}});
    const mingl::Pass game(window.device(), {.clear_color = blue});
    renderer.draw(scene, camera, {.viewport = mingl::Rect{{64, 0}, {64, 64}}, .clear = false});
    const mingl::Image seen = window.device().read_pixels();
    CHECK(std::array{seen.pixel({80, 32}), seen.pixel({96, 8}), seen.pixel({32, 96})} ==
          std::array{red, blue, blue});
    const bool linear = caps().is_native(mingl::Feature::srgb_framebuffer);
    const glm::vec3 half_each(0, 0.5F, 0.5F);
    CHECK_NEAR(seen.pixel({112, 32}), linear ? test::encoded(half_each) : glm::vec4(half_each, 1),
               rounding);
}

TEST_CASE_METHOD(Studio, "A transparent background has the coverage of what is on it") {
    add_card(glass(red), {.position = {-2, 0, 0}});
    add_card({}, {.position = {2, 0, 0}});
    CHECK(color_at(-2, 0).a == Approx(0.5F).margin(rounding));
    CHECK(color_at(2, 0).a == 1.0F);
    CHECK(color_at(0, 0) == clear);
}

TEST_CASE("A view leaves its depth for what is drawn afterwards") {
    Studio studio(mingl::Window({.size = {128, 128}, .headless = true, .samples = GENERATE(1, 4)}));
    studio.add_card(flat(red), {.position = {0, 2, 0}});
    const mingl::Rect corner{{64, 0}, {64, 64}};
    studio.renderer.draw(studio.scene, studio.camera, {.viewport = corner});
    Overlay overlay(studio.window.device());
    overlay.world_line({-4, 2.5F, -1}, {4, 2.5F, -1}, {.color = green, .width = 4.0F});
    overlay.world_line({-4, 1.5F, 1}, {4, 1.5F, 1}, {.color = blue, .width = 4.0F});
    overlay.draw({.camera = studio.camera, .viewport = corner});
    const mingl::Image seen = studio.window.device().read_pixels();
    CHECK(std::array{seen.pixel({72, 12}), seen.pixel({96, 12}), seen.pixel({96, 20})} ==
          std::array{green, red, blue});
}

TEST_CASE("A viewport may be larger than any texture") {
    Studio studio(mingl::Window(
        {.size = {128, 128}, .headless = true, .device = {.max_texture_size = 1024}}));
    studio.add_card(flat(red), {.position = {-4, 4, 0}, .scale = glm::vec3(0.25F)});
    studio.view_options.viewport = mingl::Rect{.size = {2048, 2048}};
    const mingl::Image seen = studio.picture();
    CHECK(test::compare(seen, seen).covered == 64 * 64);
}

TEST_CASE_METHOD(Studio, "Resizing a view again and again leaves no targets behind") {
    add_card({});
    const auto objects_at = [&](int side) {
        scene.update(0.0F);
        renderer.draw(scene, camera, {.viewport = mingl::Rect{.size = glm::ivec2(side)}});
        return window.device().stats().objects;
    };
    const std::size_t objects = objects_at(128);
    for (const int side : {127, 90, 1, 64, 128}) {
        CHECK(objects_at(side) == objects);
    }
}
