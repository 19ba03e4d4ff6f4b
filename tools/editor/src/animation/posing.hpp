#pragma once

// From clips to poses, and from poses to keys.

#include "animation/keys.hpp"
#include "character/node_pose.hpp"
#include "viewport/transform_delta.hpp"

namespace xeditor {

/// Returns how many morph weights a node has.
[[nodiscard]] std::size_t morph_count(const xgame::Objects& objects, xgame::Object node);

/// Sets what the clip animates to its value at a time. The pose then needs an `update`.
void sample_clip(const Clip& clip, float time, NodePose& pose);

/// Adds to an excerpt a key for one property of a posed node.
void add_key(Clip& excerpt, const xgame::Objects& objects, const PosedNode& node,
             xanim::Property property, float time);
/// Makes a clip show `wanted` at a time. It keys the properties that differ from what the clip
/// shows there now, and with `keys_every_track` all others that are animated.
void key_pose(Clip& clip, const xgame::Objects& objects, const NodePose& wanted, float time,
              bool keys_every_track = false);
/// Does as `replace_keys` does. A track that is new also gets the rest pose at time 0, so that the
/// clip's start stays as it was.
void insert_keys(Clip& clip, const xgame::Objects& objects, Clip excerpt);
/// Returns a pose's reflection across X = 0.
[[nodiscard]] NodePose mirrored_pose(const xgame::Objects& objects, const NodePose& pose);

/// What moving a node does.
struct Reach {
    enum Kind {
        none,      ///< It moves, as the hips and all that is not a bone do.
        aim,       ///< It turns to point its tip at the handle, as a head does.
        with_tip,  ///< It and its parent bend to bring its tip there, as a shin does.
        with_head  ///< Two bones above it bend, and it keeps facing as it did, as a foot does.
    };
    Kind kind = none;
    xgame::Object lower{};  ///< The lower of the two bones that bend.
};

/// Works out from the shape of the skeleton what inverse kinematics should do for a node.
[[nodiscard]] Reach reach_of(const xgame::Objects& objects, const NodePose& pose,
                             xgame::Object node);
/// Returns the point of a node that follows the handle, in the model's space.
[[nodiscard]] glm::vec3 handle_of(const xgame::Objects& objects, const NodePose& pose,
                                  xgame::Object node, const Reach& reach);
/// Moves a node, or rotates or scales it about its own origin, and updates the pose.
void pose_node(const xgame::Objects& objects, NodePose& pose, xgame::Object node,
               const TransformDelta& delta, const Reach& reach);

}  // namespace xeditor
