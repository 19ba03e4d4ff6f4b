#pragma once

// Makes and moves bones. Places are in the model's space, and a character's left is at +X.

#include "character/nodes.hpp"
#include "viewport/transform_delta.hpp"

namespace xeditor {

enum class BonePart { whole, head, tip };

/// Makes a bone whose Y axis points from its head to its tip. Throws if those are the same.
xgame::Object add_bone(xgame::Objects& objects, std::string_view name, const glm::vec3& head,
                       const glm::vec3& tip, xgame::Object parent = {});

/// Makes a bone's image across X = 0, or updates that if it is there, and returns it. A name
/// without a side gets ".L" or ".R". Returns null for a bone that lies in that plane.
xgame::Object mirror_bone(xgame::Objects& objects, xgame::Object bone);

/// Returns what moves that part of some bones. The ends of other bones that touch a moving end go
/// with it, and so do their images if `is_symmetric`. All other nodes stay where they are.
[[nodiscard]] TransformFunction start_moving_bones(xgame::Objects& objects,
                                                   std::span<const xgame::Object> bones,
                                                   BonePart part, bool is_symmetric);

}  // namespace xeditor
