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

}  // namespace xgfx
