#pragma once

#include "bake/tile_store.hpp"
#include "mesh/level_geometry.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <atomic>
#include <unordered_map>

namespace xgame::detail {

/// A tile that Detour has been given, or that has no polygons.
struct LoadedTile {
    glm::ivec2 place{0};
    dtTileRef ref = 0;
    const dtMeshTile* data = nullptr;
    dtPolyRef first_polygon = 0;
    std::vector<xcore::Aabb> bounds{};  ///< Has one for each polygon.
    unsigned loaded_sides = 0;          ///< Has a bit for each side whose neighbour is loaded.

    // These are for a search: the last one that came here, and its node for each polygon.
    std::uint64_t search = 0;
    std::vector<int> nodes{};
};

/// A polygon of a loaded tile.
struct Polygon {
    [[nodiscard]] const dtPoly& data() const { return tile->data->polys[index]; }
    [[nodiscard]] dtPolyRef ref() const { return tile->first_polygon | index; }
    [[nodiscard]] int area() const { return data().getArea(); }
    [[nodiscard]] int corner_count() const { return data().vertCount; }
    /// The number after the last is the first again.
    [[nodiscard]] glm::vec3 corner(int number) const {
        const std::size_t vertex = data().verts[number == corner_count() ? 0 : number];
        const float* const at = tile->data->verts + 3 * vertex;
        return {at[0], at[1], at[2]};
    }
    friend bool operator==(const Polygon&, const Polygon&) = default;

    LoadedTile* tile = nullptr;
    unsigned index = 0;
};

/// Gets tiles from a cache, and bakes those that it lacks. Any thread may use it.
class TileBaker {
public:
    TileBaker(const BakeSettings& settings, std::shared_ptr<TileStore> store)
        : settings_(settings), store_(std::move(store)) {}

    /// Returns null for a tile without geometry.
    std::shared_ptr<const BakedTile> get(TileInput input);
    [[nodiscard]] bool lacks(TileInput input) const;
    [[nodiscard]] std::size_t baked() const { return baked_; }

private:
    const BakeSettings& settings_;
    std::shared_ptr<TileStore> store_;
    std::atomic<std::size_t> baked_ = 0;
};

/// The tiles of a mesh, which act as if all were always loaded.
class Tiles {
public:
    Tiles(const BakeSettings& bake_settings, LevelGeometry& geometry, TileBaker& baker);

    /// Unloads the tiles whose geometry has changed, or all if room is short. Any `Polygon` from
    /// before is then void.
    void update();
    /// Returns the tile, which it loads if need be.
    LoadedTile& at(glm::ivec2 place);
    /// Loads the tiles that the polygon borders on, and returns the first of its links.
    [[nodiscard]] const dtLink* first_link(Polygon polygon);
    [[nodiscard]] static const dtLink* next_link(Polygon polygon, const dtLink& link) {
        return link.next == DT_NULL_LINK ? nullptr : &polygon.tile->data->links[link.next];
    }
    [[nodiscard]] Polygon polygon(dtPolyRef ref) const {
        return {by_index_[mesh_.decodePolyIdTile(ref)], mesh_.decodePolyIdPoly(ref)};
    }
    /// Returns the point of the polygon that is under, over or nearest to `point`.
    [[nodiscard]] glm::vec3 closest_point(Polygon polygon, const glm::vec3& point) const;
    [[nodiscard]] const dtNavMeshQuery& query() const { return query_; }

    const BakeSettings& settings;

private:
    void load(LoadedTile& tile, const BakedTile& baked);
    void unload(glm::ivec2 place);
    void unload_within(const xcore::Aabb& box);
    void sort_links(const LoadedTile& tile) const;
    [[nodiscard]] LoadedTile* find(glm::ivec2 place);

    LevelGeometry& geometry_;
    TileBaker& baker_;
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    std::unordered_map<std::uint64_t, LoadedTile> tiles_;
    std::vector<LoadedTile*> by_index_;
};

/// Adds the polygons of a tile that touch the box.
void draw_tile(LoadedTile& tile, const xcore::Aabb& within, NavDrawing& drawing);

/// Calls `visit(triangle)` for the triangles that give a polygon's heights.
template <typename Visit>
void for_detail_triangles(Polygon polygon, const Visit& visit) {
    const dtMeshTile& tile = *polygon.tile->data;
    const dtPolyDetail& detail = tile.detailMeshes[polygon.index];
    const auto vertex = [&](int number) {
        if (number < polygon.corner_count()) {
            return polygon.corner(number);
        }
        const std::size_t index = detail.vertBase + number - polygon.corner_count();
        const float* const at = tile.detailVerts + 3 * index;
        return glm::vec3(at[0], at[1], at[2]);
    };
    for (std::size_t index = 0; index < detail.triCount; ++index) {
        const unsigned char* const corners = tile.detailTris + 4 * (detail.triBase + index);
        visit(Triangle{vertex(corners[0]), vertex(corners[1]), vertex(corners[2])});
    }
}

}  // namespace xgame::detail
