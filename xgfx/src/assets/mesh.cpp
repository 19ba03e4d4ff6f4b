#include <xgfx/mesh.hpp>

#include <xcore/error.hpp>

#include "assets/tile_arrays.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx {
namespace {

using xcore::reject;

using xcore::is_finite;

bool is_finite(const xanim::Influence& influence) {
    return is_finite(influence.weights);
}

void check_tile(Tile& tile) {
    const std::size_t vertices = tile.positions.size();
    detail::for_each_vertex_array(tile, [vertices](const auto& array, const char* name) {
        if (!array.empty() && array.size() != vertices) {
            reject("it has ", array.size(), " ", name, " for ", vertices, " vertices");
        }
        if (!std::ranges::all_of(array, [](const auto& value) { return is_finite(value); })) {
            reject("one of its ", name, " is not finite");
        }
    });
    if (tile.indices.empty()) {
        tile.indices.resize(vertices);
        std::iota(tile.indices.begin(), tile.indices.end(), 0U);
    }
    if (tile.indices.size() % 3 != 0) {
        reject("its ", tile.indices.size(), " corners do not make whole triangles");
    }
    if (!tile.indices.empty() && std::ranges::max(tile.indices) >= vertices) {
        reject("it has the index ", std::ranges::max(tile.indices), " but only ", vertices,
               " vertices");
    }
}

// A bone without weight becomes a copy of one with, so that only bones in use need to exist.
void normalise(xanim::Influence& influence) {
    const glm::dvec4 weights = glm::max(influence.weights, 0.0F);
    const double sum = weights.x + weights.y + weights.z + weights.w;
    influence.weights = sum > 0.0 ? glm::vec4(weights / sum) : glm::vec4(1, 0, 0, 0);
    int used = 0;
    while (influence.weights[used] == 0.0F) {
        ++used;
    }
    for (int slot = 0; slot < 4; ++slot) {
        if (influence.weights[slot] == 0.0F) {
            influence.bones[slot] = influence.bones[used];
        }
    }
}

glm::vec3 face_normal(const glm::dvec3& first, const glm::dvec3& second, const glm::dvec3& third) {
    const glm::dvec3 normal = glm::cross(second - first, third - first);
    return glm::length(normal) > 0.0 ? glm::vec3(glm::normalize(normal)) : glm::vec3(0, 1, 0);
}

// Gives each triangle vertices of its own, with its normal at rest and under each morph target.
void shade_flat(Tile& tile) {
    detail::keep_vertices(tile, tile.indices);
    std::iota(tile.indices.begin(), tile.indices.end(), 0U);

    for (MorphTarget& target : tile.morph_targets) {
        target.normals.clear();
    }
    for (std::size_t first = 0; first < tile.positions.size(); first += 3) {
        const glm::vec3* corners = &tile.positions[first];
        const glm::vec3 normal = face_normal(corners[0], corners[1], corners[2]);
        tile.normals.insert(tile.normals.end(), 3, normal);
        for (MorphTarget& target : tile.morph_targets) {
            if (!target.positions.empty()) {
                const glm::vec3* moves = &target.positions[first];
                const glm::vec3 moved = face_normal(corners[0] + moves[0], corners[1] + moves[1],
                                                    corners[2] + moves[2]);
                target.normals.insert(target.normals.end(), 3, moved - normal);
            }
        }
    }
}

}  // namespace

void detail::fill_in_normals(Tile& tile) {
    const glm::vec3 zero(0.0F);
    if (std::ranges::count(tile.normals, zero) == 0) {
        return;
    }
    std::vector sums(tile.normals.size(), zero);
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const std::span corners(&tile.indices[first], 3);
        const glm::vec3 normal = face_normal(tile.positions[corners[0]], tile.positions[corners[1]],
                                             tile.positions[corners[2]]);
        for (const std::uint32_t vertex : corners) {
            sums[vertex] += normal;
        }
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (tile.normals[vertex] == zero) {
            tile.normals[vertex] =
                sums[vertex] == zero ? glm::vec3(0, 1, 0) : glm::normalize(sums[vertex]);
        }
    }
}

struct Mesh::Data {
    std::vector<Tile> tiles;
    xcore::Aabb bounds;
};

Mesh::Mesh(MeshDesc desc) {
    auto data = std::make_shared<Data>();
    const bool skinned =
        std::ranges::any_of(desc.tiles, [](const Tile& tile) { return !tile.influences.empty(); });
    for (std::size_t index = 0; index < desc.tiles.size(); ++index) {
        Tile& tile = desc.tiles[index];
        xcore::with_context(xcore::concat("tile ", index), [&] { check_tile(tile); });
        if (tile.indices.empty()) {
            continue;
        }
        tile.influences.resize(skinned ? tile.positions.size()
                                       : 0);  // A tile without goes with the first bone.
        std::ranges::for_each(tile.influences, normalise);
        if (tile.normals.empty()) {
            shade_flat(tile);
        }
        detail::fill_in_normals(tile);
        for (const std::uint32_t vertex : tile.indices) {
            data->bounds.add(tile.positions[vertex]);
        }
        data->tiles.push_back(std::move(tile));
    }
    data_ = std::move(data);
}

std::span<const Tile> Mesh::tiles() const {
    return data_ ? std::span(data_->tiles) : std::span<const Tile>();
}

xcore::Aabb Mesh::bounds() const {
    return data_ ? data_->bounds : xcore::Aabb();
}

}  // namespace xgfx
