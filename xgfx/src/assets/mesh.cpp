#include <xgfx/mesh.hpp>

#include "access.hpp"
#include "assets/mesh_data.hpp"
#include "assets/tile_arrays.hpp"

#include <algorithm>

namespace xgfx {

using detail::MeshData;
using xcore::reject;

namespace {

void check_levels(const std::vector<Lod>& levels) {
    if (levels.size() > detail::max_levels) {
        reject("it has ", levels.size() - 1, " LODs; the limit is ", detail::max_levels - 1);
    }
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const auto& [tiles, error] = levels[level];
        const std::string prefix = level == 0 ? "" : xcore::concat("LOD ", level - 1, ", ");
        if (tiles.size() != levels.front().tiles.size()) {
            reject(prefix, "with ", tiles.size(), " tiles, does not match the mesh's ",
                   levels.front().tiles.size());
        }
        if (level > 0 && !(std::isfinite(error) && error > levels[level - 1].error)) {
            reject(prefix, "with the error ", error, ", is not coarser than the one before");
        }
        for (std::size_t index = 0; index < tiles.size(); ++index) {
            xcore::with_context(xcore::concat(prefix, "tile ", index),
                                [&tile = tiles[index]] { detail::check_tile(tile); });
        }
    }
}

// The first level says which go, so it loses its own last.
void drop_empty_tiles(std::vector<Lod>& levels) {
    const std::vector<Tile>& full = levels.front().tiles;
    for (std::size_t level = levels.size(); level-- > 0;) {
        std::vector<Tile>& tiles = levels[level].tiles;
        std::size_t kept = 0;
        for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
            if (!full[tile].indices.empty()) {
                std::swap(tiles[kept++], tiles[tile]);
            }
        }
        tiles.resize(kept);
    }
}

void require_level(std::size_t level, std::size_t count) {
    if (level >= count) {
        reject("there is no level ", level, " in a mesh that has ", count);
    }
}

std::vector<glm::vec3> moves_to(std::span<const glm::vec3> wanted,
                                std::span<const glm::vec3> present, const char* name) {
    if (wanted.size() != present.size()) {
        reject("a keyframe has ", wanted.size(), " ", name, ", but its tile has ", present.size());
    }
    std::vector<glm::vec3> moves(wanted.size());
    std::ranges::transform(wanted, present, moves.begin(), std::minus());
    return moves;
}

}  // namespace

void MeshData::measure() {
    bounds = {};
    tile_bounds.clear();
    for (const Lod& level : levels) {
        for (const Tile& tile : level.tiles) {
            xcore::Aabb box;
            for (const std::uint32_t vertex : tile.indices) {
                box.add(tile.positions[vertex]);
            }
            bounds.add(box);
            if (&level == &levels.front()) {
                tile_bounds.push_back(box);
            }
        }
    }
}

detail::SharedMesh detail::share(const Mesh& mesh) {
    return Access::pointer(mesh) ? Access::pointer(mesh) : std::make_shared<MeshData>();
}

Mesh::Mesh(MeshDesc desc) {
    auto data = std::make_shared<MeshData>();
    data->billboard = desc.billboard;
    data->levels = std::move(desc.lods);
    data->levels.insert(data->levels.begin(), {std::move(desc.tiles)});
    check_levels(data->levels);

    const bool skinned = std::ranges::any_of(
        data->tiles(), [](const Tile& tile) { return !tile.influences.empty(); });
    for (Lod& level : data->levels) {
        for (Tile& tile : level.tiles) {
            detail::list_triangles(tile);
            detail::complete_tile(tile, skinned);
        }
    }
    drop_empty_tiles(data->levels);
    data->measure();
    if (desc.generate_lods && data->levels.size() == 1) {
        generate_lods(*data);
    }
    data_ = std::move(data);
}

std::span<const Tile> Mesh::tiles(std::size_t level) const {
    require_level(level, levels());
    return data_ ? std::span(data_->levels[level].tiles) : std::span<const Tile>();
}

std::size_t Mesh::levels() const {
    return data_ ? data_->levels.size() : 1;
}

float Mesh::error(std::size_t level) const {
    require_level(level, levels());
    return data_ ? data_->levels[level].error : 0.0F;
}

xcore::Aabb Mesh::bounds() const {
    return data_ ? data_->bounds : xcore::Aabb();
}

Tile with_keyframes(Tile tile, std::span<const MorphTarget> frames) {
    tile.morph_targets.clear();
    for (const MorphTarget& frame : frames) {
        MorphTarget& target = tile.morph_targets.emplace_back();
        target.name = frame.name;
        target.positions = moves_to(frame.positions, tile.positions, "positions");
        if (!frame.normals.empty()) {
            target.normals = moves_to(frame.normals, tile.normals, "normals");
        }
        if (!frame.tangents.empty()) {
            const std::vector<glm::vec3> present(tile.tangents.begin(), tile.tangents.end());
            target.tangents = moves_to(frame.tangents, present, "tangents");
        }
    }
    return tile;
}

}  // namespace xgfx
