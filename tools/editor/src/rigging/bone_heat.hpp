#pragma once

#include "character/bone_shapes.hpp"
#include "mesh/polygon_mesh.hpp"

namespace xeditor {

/// Returns automatic weights for each position, as places in `bones`, of which there must be one at
/// least. The surface may be open or in many pieces, and of any size. Positions that coincide get
/// the same weights.
[[nodiscard]] std::vector<BoneWeights> heat_weights(std::span<const glm::vec3> positions,
                                                    std::span<const Triangle> triangles,
                                                    std::span<const BoneShape> bones);

}  // namespace xeditor
