#pragma once

#include <xcore/geometry/height_field.hpp>

namespace examples {

/// Smooth noise from -1 to 1 that changes once a unit, and repeats after `period`, a power of two.
[[nodiscard]] float noise(glm::vec2 point, int period = 1 << 20);

/// Mountains in a sea whose level is 0, with 1 m cells. A larger one has more and higher mountains,
/// and is as rough from close by.
[[nodiscard]] xcore::HeightField make_island(int samples);

}  // namespace examples
