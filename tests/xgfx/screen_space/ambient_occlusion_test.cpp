#include "xgfx/screen_space/stage.hpp"

using namespace xgfx;

namespace {

// A floor, and along X a wall of 1 m whose face is at Z = 0, in even light from all round.
struct Crease : test::Stage {
    explicit Crease(int samples = 1) : Stage(samples) {
        light({0, -1, 0}, 0.0F, 0.8F);
        add_floor({});
        wall =
            scene.add(box_mesh({60, 1, 1}), scene.add_material({}), {.position = {0, 0.5F, -0.5F}});
        look(Projection::orthographic, {0, 7, 7});
    }

    Node wall;
    Effects occluded{.ambient_occlusion = AmbientOcclusion{.radius = 4.0F}};
};

}  // namespace

TEST_CASE_METHOD(Crease, "A floor loses the ambient light that a wall hides, without noise",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    for (const Projection projection : test::projections) {
        camera.projection = projection;
        const mingl::Image open = picture_with({});
        const mingl::Image shaded = picture_with(occluded);
        for (const float distance : {0.5F, 1.0F, 1.5F}) {
            CAPTURE(projection, distance);
            // The view factor from a point to an endless strip at right angles to it.
            const float hidden = 0.5F * (1.0F - distance / std::hypot(distance, 1.0F));
            const glm::vec3 point(0, 0, distance);
            CHECK(light_of(shaded, point).g / light_of(open, point).g ==
                  Approx(1.0F - hidden).margin(0.05));

            const glm::ivec2 middle = pixel_of(point);
            float largest_step = 0.0F;
            for (int x = 48; x < 80; ++x) {
                const float step =
                    shaded.pixel({x, middle.y}).g - shaded.pixel({x + 1, middle.y}).g;
                largest_step = std::max(largest_step, std::abs(step));
            }
            CHECK(largest_step < 1.5F / 255);
        }
    }

    // Strength is an exponent.
    const auto left_at = [&](float strength) {
        const AmbientOcclusion occlusion{.radius = 4.0F, .strength = strength};
        return light_of(picture_with({.ambient_occlusion = occlusion}), {0, 0, 0.5F}).g;
    };
    const float whole = light_of(picture_with({}), {0, 0, 0.5F}).g;
    CHECK(left_at(0.0F) == whole);
    CHECK(left_at(2.0F) / whole == Approx(std::pow(left_at(1.0F) / whole, 2.0F)).margin(0.02));
}

TEST_CASE_METHOD(Crease,
                 "A crease that only the sun, a lamp and its own glow light does not darken",
                 "[gl3]") {
    light({0, -1, -1}, 0.3F);
    scene.add_light({.intensity = 0.5F}, {.position = {1, 1, 1}});
    scene.set_material(wall, scene.add_material({.emissive = {0.2F, 0, 0}}));
    const mingl::Image plain = picture_with({});
    CHECK(light_of(plain, {0, 0, 0.2F}).g > 0.2F);
    CHECK(test::largest_difference(plain, picture_with(occluded)) == 0);
}

TEST_CASE_METHOD(Crease, "An open plane stays unoccluded, even behind what floats far over it",
                 "[gl3]") {
    scene.remove(wall);
    add_card({}, {.position = {0, 3, 0}, .scale = glm::vec3(0.5F)});
    for (const Projection projection : test::projections) {
        for (const glm::vec3 eye :
             {glm::vec3(2, 7, 7), glm::vec3(3, 3.5F, 12), glm::vec3(0, 9, 3)}) {
            CAPTURE(projection, eye.y);
            look(projection, eye, {0, 2, 0});
            const mingl::Image plain = picture_with({});
            CHECK(test::largest_difference(
                      plain, picture_with({.ambient_occlusion = AmbientOcclusion()})) <= 1);
        }
    }
}

TEST_CASE("Glass, ghosts and outlines go over an occluded crease, with MSAA too", "[gl3]") {
    Crease crease(GENERATE(1, 4));
    if (!crease.is_hdr()) {
        return;
    }
    Scene& scene = crease.scene;
    const glm::vec3 point(0, 0, 0.3F);
    const auto seen = [&] { return crease.light_of(crease.picture_with(crease.occluded), point); };
    const glm::vec4 dark = seen();
    REQUIRE(dark.g < 0.6F);
    const glm::vec4 tint(0.0F, 0.0F, 1.0F, 0.5F);
    const glm::vec4 tinted(glm::mix(glm::vec3(dark), glm::vec3(tint), tint.a), 1.0F);

    const Node glass = crease.add_card(
        {.color = tint, .shading = Shading::unlit, .alpha_mode = AlphaMode::blended},
        {.position = point + glm::vec3(0, 1, 1)});
    CHECK_NEAR(seen(), tinted, 0.015F);
    scene.remove(glass);

    const Node buried = crease.add_card({}, {.position = point - glm::vec3(0, 3, 3)});
    scene.set_ghost(buried, tint);
    CHECK_NEAR(seen(), tinted, 0.015F);
    scene.remove(buried);

    scene.add(sphere_mesh({.radius = 0.05F}),
              scene.add_material({.outline = {.width = 0.4F, .color = glm::vec3(0.5F)}}),
              {.position = point + glm::vec3(0.25F, 0.5F, 0.5F)});
    CHECK_NEAR(seen(), glm::vec4(0.5F, 0.5F, 0.5F, 1.0F), 0.01F);
}
