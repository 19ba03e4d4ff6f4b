#pragma once

// Draws and picks bones. They show through the meshes, and so are picked through them too.

#include "character/node_pose.hpp"
#include "viewport/sketch.hpp"

namespace xeditor {

class Document;

/// Where a bone is in the model.
struct BoneShape {
    xgame::Object object{};
    glm::vec3 head{0.0F};
    glm::vec3 tip{0.0F};
    glm::vec3 side{1.0F, 0.0F, 0.0F};  ///< A unit vector across it, which shows its roll.
    xgame::Object parent{};            ///< The bone above it, or null.
};

/// Returns the bones that are not hidden, parents first.
[[nodiscard]] std::vector<BoneShape> bone_shapes(const xgame::Objects& objects,
                                                 const NodePose& pose);

/// Returns the bone at a pixel, or null.
[[nodiscard]] const BoneShape* pick_bone(std::span<const BoneShape> bones, const ViewCamera& view,
                                         glm::vec2 pixel);

/// Draws one as a shaded octahedron. The colour is 0xRRGGBB in sRGB.
void draw_bone(Sketch& sketch, const BoneShape& bone, std::uint32_t color, float alpha = 1.0F);
/// Draws all, with the selected ones in the selection's colours.
void draw_bones(Sketch& sketch, std::span<const BoneShape> bones, const Document& document);
/// Shows a few words beside the mouse, such as the name of what is under it.
void draw_pointer_label(glm::vec2 pixel, std::string_view text);

}  // namespace xeditor
