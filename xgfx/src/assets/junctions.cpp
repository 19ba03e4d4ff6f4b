#include "assets/junctions.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace xgfx::detail {

Junctions::Junctions(const Tile& tile) : tile_(&tile), group_of_(tile.positions.size(), -1) {
    std::vector<std::uint32_t> order(tile.positions.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&tile](std::uint32_t vertex) {
        const glm::vec3& place = tile.positions[vertex];
        return std::tuple(place.x, place.y, place.z, vertex);
    });
    for (auto first = order.begin(); first != order.end();) {
        const auto end = std::find_if(first, order.end(), [&](std::uint32_t vertex) {
            return tile.positions[vertex] != tile.positions[*first];
        });
        if (end - first >= 3) {
            for (const std::uint32_t vertex : groups_.emplace_back(first, end)) {
                group_of_[vertex] = static_cast<int>(groups_.size() - 1);
            }
        }
        first = end;
    }
}

std::vector<std::uint32_t> Junctions::welded() const {
    std::vector<std::uint32_t> indices = tile_->indices;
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
