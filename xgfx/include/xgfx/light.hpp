#pragma once

#include <xcore/geometry/math.hpp>

namespace xgfx {

enum class LightKind {
    point,
    spot,         ///< Shines down its node's -Z.
    directional,  ///< From infinitely far away, down its node's -Z. It has no range.
};

/// A light besides the sun. Its node's scale does not change it.
struct LightDesc {
    LightKind kind = LightKind::point;
    glm::vec3 color{1.0F};  ///< Linear.
    /// At 1 it shows a facing white surface 1 m away as white. It falls with the distance squared.
    float intensity = 1.0F;
    float range = 10.0F;       ///< Metres at which it has faded out. A short range is cheap.
    float inner_angle = 0.4F;  ///< Radians from a spot light's axis to where it starts to fade.
    float outer_angle = 0.6F;  ///< To where it ends; at most a right angle.
    /// Whether a point or spot light casts shadows. The tiers below `gl3` draw it without.
    bool shadows = false;
};

}  // namespace xgfx
