#pragma once

// Plain measures of the triangles that a mesh is saved as, which use none of the editor's code.

#include "mesh/tiles.hpp"

#include <map>

namespace test {

struct Measures {
    double volume = 0.0;
    double area = 0.0;
    double least_area = 1e30;
    int open_edges = 0;  ///< Those, by position, that no triangle runs back along.
    std::size_t triangles = 0;
};

inline Measures measure(const xeditor::PolygonMesh& mesh) {
    Measures result;
    std::map<std::array<float, 6>, int> balance;
    for (const xgfx::Tile& tile : xeditor::to_tiles(mesh).tiles) {
        for (std::size_t first = 0; first < tile.indices.size(); first += 3, ++result.triangles) {
            const auto at = [&](std::size_t corner) {
                return tile.positions[tile.indices[first + corner % 3]];
            };
            const double area = glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2.0;
            result.volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6.0;
            result.area += area;
            result.least_area = std::min(result.least_area, area);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const glm::vec3 a = at(corner);
                const glm::vec3 b = at(corner + 1);
                ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
                --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
            }
        }
    }
    for (const auto& [edge, count] : balance) {
        result.open_edges += std::max(count, 0);
    }
    return result;
}

/// Says whether a mesh is valid and closed, and holds that volume.
inline bool is_solid(const xeditor::PolygonMesh& mesh, double volume) {
    if (!xeditor::mesh_fault(mesh).empty()) {
        return false;
    }
    const Measures measures = measure(mesh);
    return measures.open_edges == 0 && std::abs(measures.volume - volume) < 1e-4;
}

}  // namespace test
