#include "xgfx/lighting/light_studio.hpp"

using namespace xgfx;
using namespace test::paints;

namespace {

// A wall that is white to the right of X = 0, behind a pane.
struct Window : test::DarkStudio {
    void show(MaterialDesc desc) {
        desc.transmission = 1.0F;
        scene.set_material_desc(scene.material(pane), desc);
    }
    [[nodiscard]] float edge() {
        const mingl::Image image = picture();
        float dark = 0.0F;
        for (int x = 32; x < 96; ++x) {
            dark += 1.0F -
                    test::decoded(image.pixel({x, 64})).g / test::decoded(image.pixel({95, 64})).g;
        }
        return dark / 16.0F - 2.0F;
    }

    Node wall = add_card(flat(white), {.position = {10, 0, -9}, .scale = glm::vec3(10.0F)});
    Node pane = add_card({}, {.scale = glm::vec3(4.0F)});
};

}  // namespace

TEST_CASE_METHOD(Window, "Thick glass bends light by Snell's law, and thin glass does not",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_rotation(pane, about_y(45.0F));
    show({.roughness = 0.0F});
    CHECK(edge() == Approx(0.0F).margin(0.03));
    for (const float ior : {1.33F, 2.0F}) {
        show({.roughness = 0.0F, .ior = ior, .thickness = 0.5F});
        const float bend = glm::radians(45.0F) - std::asin(std::sin(glm::radians(45.0F)) / ior);
        CHECK(edge() == Approx(0.5F * 4.0F * std::sin(bend)).margin(0.03));
    }
}

TEST_CASE_METHOD(Window,
                 "Glass tints what it does not reflect, absorbs by Beer's law, and blurs if rough",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    show({.color = {1.0F, 0.5F, 0.0F, 1.0F}, .roughness = 0.0F});
    CHECK_NEAR(light_at({1, 0, 0}), glm::vec3(0.96F, 0.48F, 0.0F), 0.01F);
    CHECK(color_at(-1, 0).a == Approx(1.0F - 0.48F).margin(0.01));
    show({.roughness = 0.0F, .thickness = 0.5F, .attenuation_color = {0.5F, 1, 1}});
    CHECK_NEAR(light_at({1, 0, 0}), glm::vec3(0.96F / 4.0F, 0.96F, 0.96F), 0.01F);
    show({.roughness = 0.6F});
    CHECK(light_at({-0.15F, 0, 0}).g > 0.2F);
    CHECK(light_at({0.15F, 0, 0}).g < 0.8F);
}

TEST_CASE_METHOD(Window, "Glass shows other glass, and a flame that is inside it", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    show({.color = {1.0F, 0.5F, 1.0F, 1.0F}, .roughness = 0.0F});
    scene.add(box_mesh(glm::vec3(4.0F)),
              scene.add_material({.roughness = 0.0F, .transmission = 1.0F}),
              {.position = {0, 0, 5}});
    add_card({.color = red, .shading = Shading::unlit, .alpha_mode = AlphaMode::additive},
             {.position = {-1.2F, 0, 5.5F}});
    for (const Transparency order : {Transparency::sorted, Transparency::order_independent}) {
        view_options.transparency = order;
        CHECK_NEAR(light_at({1, 0, 0}), glm::vec3(1.0F, 0.5F, 1.0F) * 0.96F * 0.96F, 0.015F);
        CHECK_NEAR(light_at({-1, 0, 0}), glm::vec3(0.96F, 0, 0), 0.015F);
    }
    CHECK(test::count_allocations([&] { renderer.draw(scene, camera, view_options); }) == 0);
}

TEST_CASE_METHOD(Window, "Frosted glass does not blur what is blended in front of it", "[gl3]") {
    show({});
    add_card(glass(green), {.position = {-2, 0, 3}});
    const mingl::Image sorted = picture();
    view_options.transparency = Transparency::order_independent;
    CHECK(count_differences(sorted, picture()) == 0);
}

TEST_CASE_METHOD(Window, "Depth of field sees through a clear pane", "[gl3]") {
    camera = {.position = {0, 0, 2}};
    show({.roughness = 0.0F});
    const glm::vec3 sharp = light_at({0.15F, 0, -9});
    scene.set_effects({.depth_of_field = DepthOfField{
                           .focus_distance = 11.0F, .aperture = 0.1F, .max_blur = 0.2F}});
    CHECK_NEAR(light_at({0.15F, 0, -9}), sharp, 0.03F);
}
