#include "collision/shape_mesh.hpp"

#include <xgame/collision/triangle_mesh.hpp>

namespace examples {

xgfx::Mesh shape_mesh(const xgame::Shape& shape) {
    const xgame::TriangleMesh surface = xgame::triangulate(shape, 0.002F);
    const auto positions = surface.positions();
    const auto indices = surface.indices();

    std::vector<glm::vec3> areas;
    std::vector<std::vector<glm::vec3>> areas_round(positions.size());
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const glm::vec3 corner = positions[indices[first]];
        areas.push_back(glm::cross(positions[indices[first + 1]] - corner,
                                   positions[indices[first + 2]] - corner));
        for (const std::uint32_t vertex : indices.subspan(first, 3)) {
            areas_round[vertex].push_back(areas.back());
        }
    }

    // A corner's normal is the mean over the triangles there that are within 20 degrees of its own.
    xgfx::Tile tile;
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const glm::vec3 own = areas[corner / 3];
        glm::vec3 sum(0.0F);
        for (const glm::vec3& other : areas_round[indices[corner]]) {
            if (glm::dot(own, other) > 0.94F * glm::length(own) * glm::length(other)) {
                sum += other;
            }
        }
        tile.positions.push_back(positions[indices[corner]]);
        tile.normals.push_back(glm::length(sum) > 0.0F ? glm::normalize(sum) : sum);
    }
    return xgfx::Mesh({.tiles = {tile}});
}

}  // namespace examples
