#pragma once

#include <xgfx/mesh.hpp>

namespace xgfx {

// Each is centred on the origin and has normals and UVs. A size that is not positive throws.

/// In X and Z, facing up.
[[nodiscard]] Mesh plane_mesh(glm::vec2 size = glm::vec2(1.0F));

/// Each face shows the whole texture.
[[nodiscard]] Mesh box_mesh(glm::vec3 size = glm::vec3(1.0F));

struct SphereOptions {
    float radius = 0.5F;
    int segments = 32;  ///< Round the equator; 3 to 4096.
    int rings = 16;     ///< From pole to pole; 2 to 4096.
};

[[nodiscard]] Mesh sphere_mesh(const SphereOptions& options = {});

struct CubeSphereOptions {
    float radius = 0.5F;
    int divisions = 12;  ///< Along each edge of a face; 1 to 1024.
};

/// A box blown up into a sphere, with grid lines evenly spaced in angle and so no crowded poles.
/// Each face shows the whole texture, as in `box_mesh`.
[[nodiscard]] Mesh cube_sphere_mesh(const CubeSphereOptions& options = {});

struct CylinderOptions {
    float radius = 0.5F;
    float height = 1.0F;
    int segments = 32;  ///< 3 to 4096.
};

/// Along Y and closed. The texture goes once round it, and lies flat on each end.
[[nodiscard]] Mesh cylinder_mesh(const CylinderOptions& options = {});

struct CapsuleOptions {
    float radius = 0.5F;
    float height = 2.0F;  ///< From tip to tip; at least twice the radius.
    int segments = 32;    ///< 3 to 4096.
    int rings = 8;        ///< In each end; 1 to 2048.
};

/// Along Y. The texture goes once round it, and evenly from tip to tip.
[[nodiscard]] Mesh capsule_mesh(const CapsuleOptions& options = {});

}  // namespace xgfx
