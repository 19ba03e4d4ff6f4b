#pragma once

#include <xgfx/scene_types.hpp>

namespace xgfx {

/// A reflection probe, which photographs a room from its node and lights what is in the room with
/// that picture, in place of the sky and the ambient light. Reflections are projected onto a box
/// round the node, so they line up with the walls. The tiers below `gl3` go without.
struct ProbeDesc {
    glm::vec3 size{10.0F};  ///< The room from wall to wall, in metres before the node's scale.
    glm::vec3 eye{0.0F};    ///< Where the picture is taken, relative to the node.
    float fade = 0.5F;      ///< The metres outside the box over which its light fades away.
    /// Whether it gives diffuse light too. If not, it is seen only in reflections.
    bool diffuse = true;
    Layers layers = all_layers;  ///< Only nodes in one of these layers are in its picture.
};

}  // namespace xgfx
