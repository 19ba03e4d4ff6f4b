#pragma once

// What all modes do with a character's nodes. Symmetry is across X = 0 of the model.

#include "character/node_pose.hpp"

#include <string>

namespace xeditor {

/// Returns an empty text if the object has no name.
[[nodiscard]] std::string node_name(const xgame::Objects& objects, xgame::Object object);
/// Returns the name, or if that is in use one like it: "Arm.L" becomes "Arm2.L".
[[nodiscard]] std::string unused_node_name(const xgame::Objects& objects, std::string_view name);

/// Makes a node whose name is not yet in use. The transform is relative to the parent.
xgame::Object add_node(xgame::Objects& objects, std::string_view name,
                       const xcore::Transform& transform = {}, xgame::Object parent = {});
/// Gives a node another parent, or none, and leaves it where it is at rest. Throws if either is
/// not a node, or if that would close a circle.
void set_node_parent(xgame::Objects& objects, xgame::Object node, xgame::Object parent);
/// Kills objects. The children and the weights of a node go to its parent.
void delete_nodes(xgame::Objects& objects, std::span<const xgame::Object> doomed);

/// Returns the name of the other side, as "Arm.R" for "Arm.L" and "b_RightHand" for "b_LeftHand",
/// or an empty text if the name has no side.
[[nodiscard]] std::string opposite_name(std::string_view name);
/// Returns the node of the other side, or the node itself if it has none. Where no node has the
/// opposite name, it takes the one with a side in its name that rests at the mirrored place.
[[nodiscard]] xgame::Object opposite_node(const xgame::Objects& objects, const NodePose& rest,
                                          xgame::Object node);
/// Returns for each of a skin's joints the place of its opposite, or its own.
[[nodiscard]] std::vector<std::uint16_t> opposite_joints(const xgame::Objects& objects,
                                                         const Skin& skin);

/// Returns the matrix that takes a mesh's vertices into the model while it is not deformed, which
/// is how the Model mode shows it. With a `Skin` that is not the node's own matrix.
[[nodiscard]] xcore::Affine mesh_matrix(const xgame::Objects& objects, const NodePose& rest,
                                        xgame::Object mesh);

/// Gives a `Bone` to each joint of a `Skin` that has none, with a tip that is guessed from its
/// children, or else from the vertices that it moves. An importer calls it last.
void add_missing_bones(xgame::Objects& objects);

}  // namespace xeditor
