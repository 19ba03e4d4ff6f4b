#pragma once

#include "support/catch.hpp"
#include "support/drawing.hpp"
#include "xgfx/test_models.hpp"

namespace test {

/// Two renderers that draw every frame of one scene, with occlusion culling and without.
struct Twins {
    explicit Twins(int samples = 1)
        : window({.size = {96, 64}, .headless = true, .samples = samples}) {
        scene.set_environment({.sun = {.shadows = false}});
        set_lod_error(1.0F);
    }

    void set_lod_error(float pixels) {
        xgfx::RendererOptions options{
            .lod_error = pixels, .shadow_map_size = 128, .lamp_atlas_size = 512};
        culling.set_options(options);
        options.occlusion_culling = false;
        plain.set_options(options);
    }

    /// Draws a frame with both, requires the same pixels, and gives the number of nodes left out.
    std::size_t occluded() {
        plain.draw(scene, camera, view_options);
        const mingl::Image expected = window.device().read_pixels();
        culling.draw(scene, camera, view_options);
        picture = window.device().read_pixels();
        const bool same_pixels =
            xcore::text_of(picture.pixels()) == xcore::text_of(expected.pixels());
        REQUIRE(same_pixels);
        REQUIRE(plain.stats().objects_occluded == 0);
        REQUIRE(culling.stats().objects_drawn + culling.stats().objects_occluded ==
                plain.stats().objects_drawn);
        return culling.stats().objects_occluded;
    }

    xgfx::Material unlit(const glm::vec3& color) {
        return scene.add_material({.color = {color, 1.0F}, .shading = xgfx::Shading::unlit});
    }

    mingl::Window window;
    xgfx::Renderer culling{window.device()};
    xgfx::Renderer plain{window.device()};
    xgfx::Scene scene;
    xgfx::Camera camera{.position = {0, 0, 6}};
    xgfx::ViewOptions view_options;
    mingl::Image picture;
};

/// Adds a box to a tile, without the faces that point along `open`.
inline void add_box(xgfx::Tile& tile, const xcore::Aabb& box, const glm::vec3& open = {}) {
    static const xgfx::Tile cube = box_tile();
    for (const std::uint32_t index : cube.indices) {
        if (glm::dot(cube.normals[index], open) <= 0.0F) {
            tile.positions.push_back(
                glm::mix(box.lower, box.upper, glm::greaterThan(cube.positions[index], {})));
        }
    }
}

/// A wall of 4 by 4 m with no underside, and bricks with no backs that stand out on both sides.
[[nodiscard]] inline xgfx::Tile brick_wall() {
    xgfx::Tile tile;
    add_box(tile, {{-2, 0, -0.1F}, {2, 4, 0.1F}}, {0, -1, 0});
    for (int brick = 0; brick < 6; ++brick) {
        const glm::vec2 corner =
            glm::vec2(brick % 2, brick / 2) * glm::vec2(1.9F, 1.2F) + glm::vec2(-1.8F, 0.3F);
        add_box(tile, {{corner, 0.05F}, {corner + glm::vec2(1.6F, 0.9F), 0.2F}}, {0, 0, -1});
        add_box(tile, {{corner, -0.2F}, {corner + glm::vec2(1.6F, 0.9F), -0.1F}}, {0, 0, 1});
    }
    return tile;
}

/// One side of a wall of 4 by 4 m, which faces +Z. Only its rim is flat, and that only if asked.
[[nodiscard]] inline xgfx::Tile bumpy_sheet(bool flat_rim = true, int cells = 6) {
    xgfx::Tile tile;
    Random random(3);
    for (int index = 0; index < (cells + 1) * (cells + 1); ++index) {
        const glm::ivec2 at(index % (cells + 1), index / (cells + 1));
        const bool is_rim = at.x % cells == 0 || at.y % cells == 0;
        tile.positions.emplace_back(glm::vec2(4 * at) / static_cast<float>(cells) - glm::vec2(2, 0),
                                    is_rim && flat_rim ? 0.0F : random.between(-0.2F, 0.2F));
        if (at.x < cells && at.y < cells) {
            for (const int step : {0, 1, cells + 2, 0, cells + 2, cells + 1}) {
                tile.indices.push_back(static_cast<std::uint32_t>(index + step));
            }
        }
    }
    return tile;
}

}  // namespace test
