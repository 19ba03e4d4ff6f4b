#include "assets/junctions.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace xgfx::detail {

Junctions::Junctions(const Tile& tile) : tile_(&tile), group_of_(tile.positions.size(), -1) {
    // Places are compared by their bytes, and adding 0 turns -0 into 0.
    std::vector<glm::vec3> positions = tile.positions;
    for (glm::vec3& position : positions) {
        position += 0.0F;
    }
    const std::size_t count = positions.size();
    std::vector<std::uint32_t> places(count);
    std::vector<std::uint32_t> vertices_at(meshopt_generateVertexRemap(
        places.data(), nullptr, count, positions.data(), count, sizeof(glm::vec3)));
    for (const std::uint32_t place : places) {
        ++vertices_at[place];
    }
    std::vector<int> group_at(vertices_at.size(), -1);
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        const std::uint32_t place = places[vertex];
        if (vertices_at[place] < 3) {
            continue;
        }
        if (group_at[place] < 0) {
            group_at[place] = static_cast<int>(groups_.size());
            groups_.emplace_back().reserve(vertices_at[place]);
        }
        group_of_[vertex] = group_at[place];
        groups_[group_at[place]].push_back(vertex);
    }
}

std::vector<std::uint32_t> Junctions::welded(std::vector<std::uint32_t> indices) const {
    if (empty()) {
        return indices;
    }
    for (std::uint32_t& vertex : indices) {
        vertex = group_of_[vertex] < 0 ? vertex : groups_[group_of_[vertex]].front();
    }
    return indices;
}

// The one that faces as the triangle does, and is near its settled corners in the texture.
std::vector<std::uint32_t> Junctions::unwelded(std::vector<std::uint32_t> indices) const {
    const Tile& tile = *tile_;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const std::span corners(&indices[first], 3);
        const glm::vec3& origin = tile.positions[corners[0]];
        const glm::vec3 face =
            glm::cross(tile.positions[corners[1]] - origin, tile.positions[corners[2]] - origin);
        const glm::vec3 facing = face / std::max(glm::length(face), FLT_MIN);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto misfit = [&](std::uint32_t vertex) {
                float sum = -glm::dot(tile.normals[vertex], facing);
                for (std::size_t other = 0; other < 3 && !tile.uv0.empty(); ++other) {
                    if (other < corner || group_of_[corners[other]] < 0) {
                        sum += 4.0F * glm::distance(tile.uv0[vertex], tile.uv0[corners[other]]);
                    }
                }
                return sum;
            };
            if (const int group = group_of_[corners[corner]]; group >= 0) {
                corners[corner] = std::ranges::min(groups_[group], {}, misfit);
            }
        }
    }
    return indices;
}

}  // namespace xgfx::detail
