// The rest of Recast's pipeline: floors are split into regions, whose outlines are simplified and
// cut into convex polygons. See Mononen's Recast, whose monotone regions never overlap or have
// holes.

#include "bake/baked_tile.hpp"

#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "bake/voxels.hpp"

namespace xgame::detail {
namespace {

// These are in voxels.
constexpr int smallest_island = 9;
constexpr float outline_error = 0.9F;
constexpr float detail_spacing = 8.0F;
constexpr float detail_error = 1.0F;

constexpr std::size_t polygon_stride = 2 * std::size_t{max_polygon_corners};
constexpr std::uint16_t portal_flag = 0x8000;

struct FreeDetail {
    void operator()(rcPolyMeshDetail* detail) const { rcFreePolyMeshDetail(detail); }
};

BakedTile copy_out(const Voxels& voxels, const rcPolyMesh& mesh, const rcPolyMeshDetail& detail) {
    const auto copy = [](const auto* first, int count) {
        return std::vector(first, first + count);
    };
    BakedTile tile{voxels.base_steps,
                   copy(mesh.verts, 3 * mesh.nverts),
                   copy(mesh.polys, 2 * max_polygon_corners * mesh.npolys),
                   copy(mesh.areas, mesh.npolys),
                   copy(detail.meshes, 4 * detail.nmeshes),
                   copy(detail.verts, 3 * detail.nverts),
                   copy(detail.tris, 4 * detail.ntris)};
    for (std::uint8_t& area : tile.areas) {
        --area;
    }
    // Recast lifts the detail mesh by a step.
    const glm::vec3 shift = voxels.origin - glm::vec3(0.0F, voxels.settings.cell_height, 0.0F);
    for (std::size_t index = 0; index < tile.detail_vertices.size(); ++index) {
        tile.detail_vertices[index] += shift[static_cast<int>(index % 3)];
    }
    return tile;
}

void require(bool holds, const char* what) {
    if (!holds) {
        xcore::fail(xcore::ErrorCode::bad_data, "a tile has bad ", what);
    }
}

// Returns the number of corners.
std::size_t check_polygon(const BakedTile& tile, std::size_t index) {
    const auto polygon = std::span(tile.polygons).subspan(index * polygon_stride, polygon_stride);
    std::size_t count = 0;
    for (; count < max_polygon_corners && polygon[count] != RC_MESH_NULL_IDX; ++count) {
        const std::uint16_t neighbor = polygon[max_polygon_corners + count];
        const bool is_portal = neighbor >= portal_flag && neighbor < portal_flag + 4;
        require(polygon[count] < tile.vertices.size() / 3, "corners");
        require(neighbor < tile.areas.size() || neighbor == RC_MESH_NULL_IDX || is_portal,
                "neighbours");
    }
    require(count >= 3 && tile.areas[index] < nav_area_count, "polygons");
    return count;
}

}  // namespace

void BakedTile::check() const {
    require(areas.size() <= max_tile_polygons && polygons.size() == areas.size() * polygon_stride &&
                details.size() == areas.size() * 4 && vertices.size() % 3 == 0 &&
                vertices.size() <= 3 * polygons.size(),
            "sizes");
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        require(index % 3 == 1 || vertices[index] <= tile_cells, "vertices");
    }
    for (const float coordinate : detail_vertices) {
        require(std::abs(coordinate) < 2.0F * max_nav_extent, "heights");
    }
    std::size_t vertex_total = 0;
    std::size_t triangle_total = 0;
    for (std::size_t index = 0; index < areas.size(); ++index) {
        const auto detail = std::span(details).subspan(4 * index, 4);
        require(detail[0] == vertex_total && detail[1] >= check_polygon(*this, index) &&
                    detail[1] <= 255 && detail[2] == triangle_total && detail[3] <= 255,
                "details");
        vertex_total += detail[1];
        triangle_total += detail[3];
        require(4 * triangle_total <= detail_triangles.size(), "triangles");
        for (std::size_t at = 4 * std::size_t{detail[2]}; at < 4 * triangle_total; ++at) {
            require(at % 4 == 3 || detail_triangles[at] < detail[1], "triangles");
        }
    }
    require(
        3 * vertex_total == detail_vertices.size() && 4 * triangle_total == detail_triangles.size(),
        "details");
}

BakedTile bake_tile(const BakeSettings& settings, TileInput input) {
    const xcore::ProfileScope scope("Navigation baking");
    Voxels voxels(settings, input);
    if (voxels.floors.spanCount == 0) {
        return {};
    }
    erode(voxels, input);

    rcContext* const context = &voxels.context;
    rcContourSet outlines;
    rcPolyMesh mesh;
    const std::unique_ptr<rcPolyMeshDetail, FreeDetail> detail(rcAllocPolyMeshDetail());
    check_memory(detail != nullptr);
    const bool is_baked =
        rcBuildRegionsMonotone(context, voxels.floors, settings.border(), smallest_island,
                               tile_cells * tile_cells) &&
        rcBuildContours(context, voxels.floors, outline_error, 0, outlines) &&
        (outlines.nconts == 0 ||
         (rcBuildPolyMesh(context, outlines, max_polygon_corners, mesh) &&
          mesh.npolys <= max_tile_polygons &&
          rcBuildPolyMeshDetail(context, mesh, voxels.floors, detail_spacing * settings.cell,
                                detail_error * settings.cell, *detail)));
    if (!is_baked) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("the navigation tile at x = ", voxels.origin.x,
                                 ", z = ", voxels.origin.z, " is left empty, since it needs over ",
                                 max_tile_polygons, " polygons; try a smaller cell_size"));
    }
    return is_baked && mesh.npolys > 0 ? copy_out(voxels, mesh, *detail) : BakedTile{};
}

}  // namespace xgame::detail
