#pragma once

#include "fbx/fbx_document.hpp"

namespace xgfx::importing::fbx {

/// A node's geometric transform, which is applied to the vertices of its mesh.
class MeshOffset {
public:
    explicit MeshOffset(const xcore::Affine& matrix);

    [[nodiscard]] const xcore::Affine& matrix() const { return matrix_; }
    [[nodiscard]] bool mirrors() const { return mirrors_; }
    /// It keeps its length if the transform scales evenly.
    [[nodiscard]] glm::vec3 normal(const glm::vec3& stated) const { return cofactors_ * stated; }

private:
    xcore::Affine matrix_;
    bool mirrors_;
    glm::mat3 cofactors_{1.0F};
};

struct Faces {
    std::size_t point_count = 0;  ///< The geometry's control points.
    /// One for each of the node's material slots that has faces. Its material is that slot.
    std::vector<Tile> tiles{};
    std::vector<std::vector<std::uint32_t>> tile_points{};  ///< The point of each tile's vertices.
};

/// Reads a geometry without its deformers. A face whose slot is not below `slot_count` gets slot 0.
[[nodiscard]] Faces read_faces(const Document& document, const Object& geometry,
                               const MeshOffset& offset, std::size_t slot_count);

}  // namespace xgfx::importing::fbx
