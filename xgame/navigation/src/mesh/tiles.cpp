#include "mesh/tiles.hpp"

#include <xcore/error.hpp>

#include "bake/voxels.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>

namespace xgame::detail {
namespace {

// Detour's sides 0, 2, 4 and 6.
constexpr std::array<glm::ivec2, 4> tile_sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

std::uint64_t key_of(glm::ivec2 place) {
    return std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32U |
           static_cast<std::uint32_t>(place.y);
}

bool has_nothing(const TileInput& input) {
    return input.sheets.empty() && input.convexes.empty();
}

// Returns memory that Detour must be made to free.
std::pair<unsigned char*, int> to_detour(const BakedTile& baked, glm::ivec2 place,
                                         const BakeSettings& settings) {
    // Detour looks for the nearest point outside a polygon on the edges that are flagged, and
    // crashes if there is none. The nearest of all edges is the same point.
    std::vector<std::uint8_t> triangles = baked.detail_triangles;
    for (std::size_t index = 3; index < triangles.size(); index += 4) {
        triangles[index] = 0b01'01'01;
    }
    const std::vector<std::uint16_t> flags(baked.areas.size(), 1);
    const glm::vec2 lower = glm::vec2(place * tile_cells) * settings.cell;
    const glm::vec2 upper = glm::vec2((place + 1) * tile_cells) * settings.cell;
    const float base = height_of_base(baked.base_steps, settings);

    dtNavMeshCreateParams params{};
    params.verts = baked.vertices.data();
    params.vertCount = static_cast<int>(baked.vertices.size() / 3);
    params.polys = baked.polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = baked.areas.data();
    params.polyCount = static_cast<int>(baked.areas.size());
    params.nvp = max_polygon_corners;
    params.detailMeshes = baked.details.data();
    params.detailVerts = baked.detail_vertices.data();
    params.detailVertsCount = static_cast<int>(baked.detail_vertices.size() / 3);
    params.detailTris = triangles.data();
    params.detailTriCount = static_cast<int>(triangles.size() / 4);
    params.tileX = place.x;
    params.tileY = place.y;
    std::ranges::copy(std::array{lower.x, base, lower.y}, params.bmin);
    std::ranges::copy(std::array{upper.x, max_nav_extent, upper.y}, params.bmax);
    params.walkableHeight = settings.height;
    params.walkableRadius = settings.radius;
    // Detour joins the edges of two tiles that are less than twice this apart in height.
    params.walkableClimb = 0.4F * settings.height;
    params.cs = settings.cell;
    params.ch = settings.cell_height;

    std::pair<unsigned char*, int> data{};
    check_memory(dtCreateNavMeshData(&params, &data.first, &data.second));
    return data;
}

}  // namespace

std::shared_ptr<const BakedTile> TileBaker::get(TileInput input) {
    if (has_nothing(input)) {
        return nullptr;
    }
    const TileStore::Key key{settings_.fingerprint(), input.place.x, input.place.y};
    const std::uint64_t fingerprint = input.prepare();
    std::shared_ptr<const BakedTile> tile = store_->find(key, fingerprint);
    if (!tile) {
        tile = std::make_shared<const BakedTile>(bake_tile(settings_, std::move(input)));
        store_->add(key, fingerprint, tile);
        ++baked_;
    }
    return tile;
}

bool TileBaker::lacks(TileInput input) const {
    const TileStore::Key key{settings_.fingerprint(), input.place.x, input.place.y};
    return !has_nothing(input) && !store_->find(key, input.prepare());
}

Tiles::Tiles(const BakeSettings& bake_settings, LevelGeometry& geometry, TileBaker& baker)
    : settings(bake_settings), geometry_(geometry), baker_(baker), by_index_(max_loaded_tiles) {
    dtNavMeshParams params{};
    params.tileWidth = settings.tile_size();
    params.tileHeight = settings.tile_size();
    params.maxTiles = max_loaded_tiles;
    params.maxPolys = max_tile_polygons;
    // Detour's own searches are not used, so they need no nodes.
    check_memory(dtStatusSucceed(mesh_.init(&params)) && dtStatusSucceed(query_.init(&mesh_, 16)));
}

void Tiles::update() {
    geometry_.update();
    for (const xcore::Aabb& box : geometry_.changes) {
        unload_within(box);
    }
    geometry_.changes.clear();
    if (tiles_.size() > max_loaded_tiles / 2) {
        unload_within(nav_everywhere);
    }
}

LoadedTile* Tiles::find(glm::ivec2 place) {
    const auto found = tiles_.find(key_of(place));
    return found != tiles_.end() ? &found->second : nullptr;
}

LoadedTile& Tiles::at(glm::ivec2 place) {
    if (LoadedTile* const loaded = find(place)) {
        return *loaded;
    }
    const std::shared_ptr<const BakedTile> baked = baker_.get(geometry_.gather(place));
    LoadedTile fresh{place};
    if (baked && !baked->areas.empty()) {
        load(fresh, *baked);
    }
    LoadedTile& tile = tiles_[key_of(place)] = std::move(fresh);
    if (tile.data != nullptr) {
        by_index_[mesh_.decodePolyIdTile(tile.ref)] = &tile;
        sort_links(tile);
        for (const glm::ivec2 side : tile_sides) {
            if (const LoadedTile* const neighbor = find(place + side)) {
                sort_links(*neighbor);
            }
        }
    }
    return tile;
}

void Tiles::load(LoadedTile& tile, const BakedTile& baked) {
    const auto [data, size] = to_detour(baked, tile.place, settings);
    if (dtStatusFailed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, &tile.ref))) {
        dtFree(data);
        xcore::fail(xcore::ErrorCode::too_large, "one query or one tick of a crowd needs over ",
                    max_loaded_tiles / 2, " navigation tiles");
    }
    tile.data = mesh_.getTileByRef(tile.ref);
    tile.first_polygon = mesh_.getPolyRefBase(tile.data);
    tile.nodes.resize(baked.areas.size());
    tile.bounds.resize(baked.areas.size());
    for (unsigned index = 0; index < tile.bounds.size(); ++index) {
        for_detail_triangles({&tile, index}, [&](const Triangle& triangle) {
            tile.bounds[index].add(bounds_of(triangle));
        });
    }
}

// Detour lists a polygon's links in the order in which the neighbouring tiles came.
void Tiles::sort_links(const LoadedTile& tile) const {
    std::vector<unsigned> order;
    for (std::size_t index = 0; index < tile.bounds.size(); ++index) {
        dtLink* const links = tile.data->links;
        unsigned* previous = &tile.data->polys[index].firstLink;
        order.clear();
        for (unsigned link = *previous; link != DT_NULL_LINK; link = links[link].next) {
            order.push_back(link);
        }
        std::ranges::sort(order, {}, [&](unsigned link) {
            return links[link].edge * max_tile_polygons + mesh_.decodePolyIdPoly(links[link].ref);
        });
        for (const unsigned link : order) {
            *std::exchange(previous, &links[link].next) = link;
        }
        *previous = DT_NULL_LINK;
    }
}

void Tiles::unload(glm::ivec2 place) {
    const LoadedTile* const tile = find(place);
    if (tile == nullptr) {
        return;
    }
    if (tile->data != nullptr) {
        mesh_.removeTile(tile->ref, nullptr, nullptr);
    }
    tiles_.erase(key_of(place));
    for (const glm::ivec2 side : tile_sides) {
        if (LoadedTile* const neighbor = find(place + side)) {
            neighbor->loaded_sides = 0;
        }
    }
}

void Tiles::unload_within(const xcore::Aabb& box) {
    const float margin = static_cast<float>(settings.border()) * settings.cell + 0.01F;
    const glm::ivec2 first = settings.place_of(box.lower - margin);
    const glm::ivec2 last = settings.place_of(box.upper + margin);
    for (auto next = tiles_.begin(); next != tiles_.end();) {
        const glm::ivec2 place = (next++)->second.place;
        if (box.contains(nav_everywhere) || glm::clamp(place, first, last) == place) {
            unload(place);
        }
    }
}

const dtLink* Tiles::first_link(Polygon polygon) {
    LoadedTile& tile = *polygon.tile;
    const dtPoly& data = polygon.data();
    for (int edge = 0; edge < data.vertCount; ++edge) {
        const unsigned side = (data.neis[edge] & 7U) / 2;
        if ((data.neis[edge] & DT_EXT_LINK) != 0 && (tile.loaded_sides >> side & 1U) == 0) {
            at(tile.place + tile_sides[side]);
            tile.loaded_sides |= 1U << side;
        }
    }
    return data.firstLink == DT_NULL_LINK ? nullptr : &tile.data->links[data.firstLink];
}

glm::vec3 Tiles::closest_point(Polygon polygon, const glm::vec3& point) const {
    glm::vec3 closest = polygon.corner(0);
    if (polygon.tile->data->detailMeshes[polygon.index].triCount > 0) {
        query_.closestPointOnPoly(polygon.ref(), &point.x, &closest.x, nullptr);
    }
    return closest;
}

}  // namespace xgame::detail
