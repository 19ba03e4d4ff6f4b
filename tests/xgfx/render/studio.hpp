#pragma once

#include "support/catch.hpp"
#include "support/drawing.hpp"
#include "xgfx/test_models.hpp"

namespace test {

/// A headless window and a scene on a clear background, seen from +Z with 16 pixels to the metre.
struct Studio {
    explicit Studio(mingl::Window given = headless({128, 128})) : window(std::move(given)) {
        scene.set_environment({.background = glm::vec4(0.0F)});
    }

    [[nodiscard]] mingl::Image picture() { return picture_of(scene); }
    [[nodiscard]] mingl::Image picture_of(const xgfx::Scene& shown) {
        renderer.draw(shown, camera);
        return window.device().read_pixels();
    }
    /// The pixel at a world X and Y, with the default camera.
    [[nodiscard]] glm::vec4 color_at(float x, float y) {
        return picture().pixel(glm::vec2(64.0F + 16.0F * x, 64.0F - 16.0F * y));
    }

    mingl::Window window;
    xgfx::Renderer renderer{window.device()};
    xgfx::Scene scene;
    xgfx::Camera camera{
        .position = {0, 0, 20}, .projection = xgfx::Projection::orthographic, .height = 8.0F};
};

/// A 2 m square that faces +Z.
[[nodiscard]] inline xgfx::Tile card() {
    return {.positions = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}},
            .indices = {0, 1, 2, 0, 2, 3},
            .uv0 = {{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
}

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
