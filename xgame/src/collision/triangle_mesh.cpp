#include <xgame/collision/triangle_mesh.hpp>

#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "collision/world/mesh_data.hpp"

#include <numeric>

namespace xgame {
namespace {

TriangleMesh mesh_of(std::span<const std::array<glm::vec3, 3>> triangles) {
    std::vector<glm::vec3> positions;
    positions.reserve(3 * triangles.size());
    for (const auto& corners : triangles) {
        positions.insert(positions.end(), corners.begin(), corners.end());
    }
    std::vector<std::uint32_t> indices(positions.size());
    std::iota(indices.begin(), indices.end(), 0U);
    return {std::move(positions), std::move(indices)};
}

}  // namespace

TriangleMesh::TriangleMesh(std::span<const std::array<glm::vec3, 3>> triangles)
    : TriangleMesh(mesh_of(triangles)) {}

TriangleMesh::TriangleMesh(std::vector<glm::vec3> positions, std::vector<std::uint32_t> indices) {
    if (indices.empty() || indices.size() % 3 != 0) {
        xcore::reject("a mesh has ", indices.size(),
                      " indices, but needs three for each of one or more triangles");
    }
    detail::check_points(positions, "the mesh's position");
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        if (indices[corner] >= positions.size()) {
            xcore::reject("the mesh's index ", corner, " is ", indices[corner], ", but there are ",
                          positions.size(), " positions");
        }
    }
    xcore::detail::TriangleTree tree({positions, indices});
    data_ = std::make_shared<detail::MeshData>(
        detail::MeshData{std::move(positions), std::move(indices), std::move(tree)});
}

std::span<const glm::vec3> TriangleMesh::positions() const {
    return data_->positions;
}

std::span<const std::uint32_t> TriangleMesh::indices() const {
    return data_->indices;
}

xcore::Aabb TriangleMesh::bounds() const {
    return data_->tree.bounds();
}

}  // namespace xgame
