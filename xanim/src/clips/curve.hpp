#pragma once

#include <xanim/channel.hpp>

namespace xanim::detail {

/// Which value counts at the very time of a jump.
enum class Side { before, after };

/// A channel's exact value. Rotations have unit length.
[[nodiscard]] glm::vec4 evaluate(const Channel& channel, double time, Side side);

/// What sampling gives between two neighbouring frames.
[[nodiscard]] glm::vec4 straight_line(Property property, const glm::vec4& from, const glm::vec4& to,
                                      float share);

/// `value`, or for a rotation whichever of its two quaternions is nearer to `reference`.
[[nodiscard]] glm::vec4 aligned_with(const glm::vec4& reference, Property property,
                                     const glm::vec4& value);

}  // namespace xanim::detail
