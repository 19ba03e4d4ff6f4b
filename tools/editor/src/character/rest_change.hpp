#pragma once

// What follows from a step that moves, parents or deletes nodes, however it was made.

#include "character/node_pose.hpp"

namespace xeditor {

/// Returns whether a bone that is in both poses has another transform or parent in the second.
[[nodiscard]] bool bones_have_moved(const xgame::Objects& objects, const NodePose& before,
                                    const NodePose& now);

/// Returns the nearest bone above a node, or null.
[[nodiscard]] xgame::Object bone_above(const xgame::Objects& objects, const NodePose& rest,
                                       xgame::Object node);

/// Restores a character's rules, given its rest pose before the step. Skinned meshes stay where
/// they are when bones move, keys keep their offset from the rest, and the weights of a deleted
/// bone go to its parent.
void follow_rest_change(xgame::Objects& objects, const NodePose& before);

}  // namespace xeditor
