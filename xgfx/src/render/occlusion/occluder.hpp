#pragma once

#include "render/occlusion/planar_region.hpp"
#include "render/occlusion/welded_mesh.hpp"

namespace xgfx::detail {

// A plane here is a `glm::vec4` whose dot product with (point, 1) is positive in front of it.

/// A convex polygon in a mesh's space. A ray that passes through it from the front has met the
/// front of one of the mesh's triangles by the time that it reaches `backing`.
struct Facet {
    std::array<glm::vec3, most_corners> corners{};  ///< Counter-clockwise from the front.
    std::size_t corner_count = 0;
    glm::vec4 plane{};
    glm::vec4 backing{};  ///< The same plane, or one behind it.
    float area = 0.0F;
    bool double_sided = false;
    /// A bit for each of the occluder's sections that stands for this flat face too.
    unsigned sections = 0;
};

/// The highest edge of an opening in the side of a mesh. An eye on that side can look in under it.
struct Lip {
    glm::vec3 from;
    glm::vec3 to;
    glm::vec4 side;  ///< The plane of the opening.
};

/// A cross-section, which stands for all of the mesh that is in front of it. That holds only while
/// the mesh is clear of the near plane, and only for rays that pass over its lips.
struct Section {
    std::vector<Facet> facets;
    std::vector<Lip> lips;
    float area = 0.0F;
};

/// A few polygons that hide no more than a mesh does, from wherever they are seen.
struct Occluder {
    Occluder() = default;
    explicit Occluder(std::span<const OpaqueTriangle> triangles);

    xcore::Aabb bounds;
    std::vector<Section> sections;  ///< At most six, the largest first.
    std::vector<Facet> faces;       ///< The mesh's own flat faces, the largest first.
};

/// Finds the largest cross-section that faces along an axis, or against it if `sign` is -1.
[[nodiscard]] Section find_section(const WeldedMesh& mesh, int axis, float sign);

}  // namespace xgfx::detail
