#pragma once

#include <xcore/geometry/sphere.hpp>

#include "render/occlusion/screen_lens.hpp"

namespace xgfx::detail {

/// A coarse depth buffer over the whole picture. Each cell has the nearness of the farthest point
/// that can be seen in it, or within a pixel of it.
struct DepthCells {
    static constexpr int width = 128;
    static constexpr int height = 72;
    std::array<std::array<float, width>, height> rows;

    /// The same again for blocks of so many cells each way.
    static constexpr int block = 8;
    std::array<std::array<float, width / block>, height / block> blocks;
};

/// Gives each box of the world a rectangle round it, and the nearness of its nearest point.
void project_boxes(const ScreenLens& lens, std::span<const xcore::Aabb> boxes, ScreenBox* results);

/// Writes the index of each polygon whose bounds overlap `box` and reach behind it, and gives their
/// number. Those that are wholly outside one of the lines are left out. `bounds` are the polygons'.
std::size_t find_polygons_behind(std::span<const ScreenPolygon> polygons,
                                 const ScreenBoxGroup* bounds, const ScreenBox& box,
                                 std::span<const glm::vec3> lines, std::uint32_t* found);

/// Says whether any of those polygons may also reach behind all of the `fronts`, which are given by
/// their nearness.
[[nodiscard]] bool is_any_polygon_behind(std::span<const ScreenPolygon> polygons,
                                         const ScreenBoxGroup* bounds, const ScreenBox& box,
                                         std::span<const glm::vec3> lines,
                                         std::span<const glm::vec3> fronts);

/// Fills the cells from polygons that together cover the whole screen.
void fill_cells(const ScreenLens& lens, std::span<const ScreenPolygon> polygons, DepthCells& cells);

/// Sets each of `hidden` to whether that box of the world is wholly behind the cells.
void test_boxes(const ScreenLens& lens, const DepthCells& cells, std::span<const xcore::Aabb> boxes,
                bool* hidden);

/// Says whether a sphere, whose centre is relative to the eye, is wholly behind the cells.
[[nodiscard]] bool test_sphere(const ScreenLens& lens, const DepthCells& cells,
                               const xcore::Sphere& sphere);

}  // namespace xgfx::detail
