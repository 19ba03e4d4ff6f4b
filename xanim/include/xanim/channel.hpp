#pragma once

#include <xcore/geometry/math.hpp>

#include <vector>

namespace xanim {

/// What a channel moves.
enum class Property { position, rotation, scale, morph_weight };

/// The way from one key to the next, as in glTF.
enum class Interpolation {
    linear,  ///< Along the short arc, for rotations.
    step,
    cubic_spline,
};

struct Key {
    float time = 0.0F;           ///< Seconds.
    glm::vec4 value{0.0F};       ///< XYZ, a quaternion's XYZW, or a weight in X.
    glm::vec4 in_tangent{0.0F};  ///< Change a second, for `cubic_spline` only.
    glm::vec4 out_tangent{0.0F};
};

/// One property of one joint over time. Before its first key and after its last it stands still.
struct Channel {
    std::size_t joint = 0;
    Property property = Property::position;
    std::vector<Key> keys{};  ///< At least one, in order of time. Two at one time make a jump.
    Interpolation interpolation = Interpolation::linear;
    std::size_t morph = 0;  ///< Which of the joint's morph weights.
};

}  // namespace xanim
