#include "xgfx/effects/darkroom.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Darkroom;
using test::Studio;

namespace {

FullscreenPass returning(const std::string& value) {
    return {.source = "vec4 shade_pixel(Pixel pixel) { return " + value + "; }"};
}

}  // namespace

TEST_CASE_METHOD(Darkroom, "A game's pass knows each pixel's depth and place in the world",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    add_card(flat(red), {.position = {0, 0, 2}, .scale = glm::vec3(50.0F)});
    scene.set_effects({.passes = {returning("vec4(pixel.position + 10.0, pixel.depth)")}});
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        camera = {.position = {3, 1, 9}, .projection = projection};
        camera.look_at({1, 0, 2});
        view_options.viewport = mingl::Rect{{8, 8}, {64, 32}};
        const xcore::Ray ray = camera.ray({10.5F, 5.5F}, {64, 32});
        const glm::vec3 hit = ray.origin + ray.direction * (2.0F - ray.origin.z) / ray.direction.z;
        const float depth = -(camera.view_matrix() * glm::vec4(hit, 1.0F)).z;
        CHECK_NEAR(develop().pixel({10, 5}), glm::vec4(hit + 10.0F, depth), 0.02F);
    }
}

TEST_CASE_METHOD(Studio, "A game's passes run in order, with their parameters, image and time") {
    add_card(flat(red), {.position = {-2, 2, 0}});
    FullscreenPass paint =
        returning("pixel.color * u_parameters[1] * pixel.time + texture(u_image, pixel.uv)");
    paint.parameters = {clear, {0.25F, 0, 0, 0}};
    paint.image = test::image_of({1, 1}, {0x0000FFFF});
    const FullscreenPass shift =
        returning("scene_color(pixel.uv - vec2(64, 32) * pixel.size).bgra");
    scene.set_effects({.passes = {paint, shift}});
    scene.update(2.0F);
    CHECK_NEAR(color_at(2, 0), is_hdr() ? test::encoded({1, 0, 0.5F}) : clear, rounding);
    CHECK(color_at(-2, 2) == red);
}

TEST_CASE_METHOD(Studio, "A broken pass throws with its name and line, and can be mended",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_effects({.passes = {{.source = "vec4 shade_pixel(Pixel pixel) {\n\n return oops;\n}",
                                   .name = "ripples"}}});
    CHECK_ERROR(picture(), graphics, "ripples");
    CHECK_ERROR(picture(), graphics, "source:3");
    scene.set_effects({.passes = {returning("texture(u_image, pixel.uv)")}});
    CHECK_ERROR(picture(), invalid_argument, "u_image");
    scene.set_effects({.passes = {returning("vec4(0, 1, 0, 1)")}});
    CHECK(color_at(0, 0) == green);
}
