#pragma once

#include "support/catch.hpp"
#include "support/drawing.hpp"
#include "xgfx/test_models.hpp"

namespace test {

/// A 2 m square that faces +Z.
[[nodiscard]] inline xgfx::Tile card() {
    return {.positions = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}},
            .indices = {0, 1, 2, 0, 2, 3},
            .uv0 = {{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
}

/// A headless window and a scene on a clear background, seen from +Z with 16 pixels to the metre.
struct Studio {
    explicit Studio(mingl::Window given = headless({128, 128})) : window(std::move(given)) {
        scene.set_environment({.background = glm::vec4(0.0F)});
    }

    [[nodiscard]] const mingl::Caps& caps() { return window.device().caps(); }
    /// Whether views are lit and blended in a float target.
    [[nodiscard]] bool is_hdr() {
        return caps().tier == mingl::Tier::gl3 && caps().has(mingl::Feature::float_targets);
    }
    [[nodiscard]] bool has_shaders() { return caps().has(mingl::Feature::shaders); }

    xgfx::Node add_card(const xgfx::MaterialDesc& material, const xgfx::Placement& placement = {},
                        const xgfx::Tile& tile = card()) {
        return scene.add(xgfx::Mesh({{tile}}), scene.add_material(material), placement);
    }
    /// Leaves a white sun without shadows, and grey light from all round.
    void light(const glm::vec3& direction, float sun, float ambient = 0.0F) {
        scene.set_environment({.sun = {direction, glm::vec3(1.0F), sun, false},
                               .ambient = {glm::vec3(ambient), glm::vec3(ambient)},
                               .background = glm::vec4(0.0F)});
    }
    template <typename Edit>
    void edit_environment(const Edit& edit) {
        xgfx::Environment environment = scene.environment();
        edit(environment);
        scene.set_environment(environment);
    }

    [[nodiscard]] mingl::Image picture() { return picture_of(scene); }
    [[nodiscard]] mingl::Image picture_of(const xgfx::Scene& shown) {
        renderer.draw(shown, camera, view_options);
        return window.device().read_pixels();
    }
    /// The pixel at a world X and Y, with the default camera.
    [[nodiscard]] glm::vec4 color_at(float x, float y) {
        return picture().pixel(glm::vec2(64.0F + 16.0F * x, 64.0F - 16.0F * y));
    }
    /// The pixel at a point of the world, with any camera.
    [[nodiscard]] glm::vec4 color_of(const glm::vec3& point) {
        const glm::vec4 clip =
            camera.projection_matrix(1.0F) * (camera.view_matrix() * glm::vec4(point, 1.0F));
        const glm::vec2 share = glm::vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F;
        return picture().pixel(share * glm::vec2(window.device().size()));
    }
    /// What a blend of pure colours in these shares reads back as. The sRGB curve comes after the
    /// arithmetic on some drivers, and before it on others.
    [[nodiscard]] glm::vec4 blend_of(const glm::vec3& shares) {
        return is_hdr() || caps().is_native(mingl::Feature::srgb_framebuffer)
                   ? encoded(shares)
                   : glm::vec4(shares, 1.0F);
    }

    mingl::Window window;
    xgfx::Renderer renderer{window.device()};
    xgfx::Scene scene;
    xgfx::Camera camera{
        .position = {0, 0, 20}, .projection = xgfx::Projection::orthographic, .height = 8.0F};
    xgfx::ViewOptions view_options;
};

/// A scene that has `triangles` as one plain white mesh, shaded flat.
[[nodiscard]] inline xgfx::Scene frozen(const std::vector<xgfx::Triangle>& triangles,
                                        bool double_sided = false) {
    xgfx::Tile tile;
    for (const xgfx::Triangle& triangle : triangles) {
        tile.positions.insert(tile.positions.end(), triangle.begin(), triangle.end());
    }
    xgfx::Scene scene;
    scene.set_environment({.background = glm::vec4(0.0F)});
    scene.add(xgfx::Mesh({{tile}}), scene.add_material({.double_sided = double_sided}));
    return scene;
}

}  // namespace test
