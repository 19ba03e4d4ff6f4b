#pragma once

// The pieces of the glTF writer. Each takes a description that `Model` accepts, and mends what the
// engine allows but the standard does not.

#include "export/gltf_output.hpp"

#include <optional>

namespace xgfx::exporting {

/// The materials keep their numbers.
void write_materials(const ModelSource& source, GltfOutput& file);

/// What has become of a mesh.
struct WrittenMesh {
    std::optional<std::size_t> index{};  ///< A mesh without triangles is left out.
    std::size_t morph_count = 0;
    bool is_skinned = false;
};

/// Call it after `write_materials`.
[[nodiscard]] std::vector<WrittenMesh> write_meshes(const ModelSource& source, GltfOutput& file);

/// Writes the nodes, which keep their numbers, with their skins, cameras and lights, and the scene.
void write_nodes(const ModelSource& source, std::span<const WrittenMesh> meshes, GltfOutput& file);

void write_clips(const ModelSource& source, std::span<const WrittenMesh> meshes, GltfOutput& file);

/// Returns the factor that gives a vector unit length. That is exactly 1 if it is within
/// `tolerance` of that, so that saving a file again does not round it again.
[[nodiscard]] inline double unit_factor(const glm::dvec4& vector, double tolerance) {
    const double length = glm::length(vector);
    return length == 0.0 || std::abs(length - 1.0) <= tolerance ? 1.0 : 1.0 / length;
}

/// Multiplies by a factor that may be too large for a float.
template <glm::length_t Length>
[[nodiscard]] glm::vec<Length, float> scaled(const glm::vec<Length, float>& vector, double factor) {
    return glm::vec<Length, double>(vector) * factor;
}

}  // namespace xgfx::exporting
