#pragma once

// Points and headings on the ground.

#include <xcore/geometry/math.hpp>
#include <xcore/random.hpp>

#include "common/noise.hpp"

#include <numbers>
#include <utility>

namespace adventure {

using examples::noise;
using examples::scramble;

inline constexpr float turn = 2.0F * std::numbers::pi_v<float>;

/// World X and Z.
[[nodiscard]] inline glm::vec2 flat(const glm::vec3& point) {
    return {point.x, point.z};
}

[[nodiscard]] inline glm::vec3 raised(glm::vec2 point, float height = 0.0F) {
    return {point.x, height, point.y};
}

[[nodiscard]] inline glm::vec3 up(float metres) {
    return {0.0F, metres, 0.0F};
}

/// Of unit length, or zero.
[[nodiscard]] inline glm::vec2 towards(glm::vec2 from, glm::vec2 to) {
    return (to - from) / std::max(glm::distance(from, to), 1e-4F);
}

/// A heading is the turn about Y that makes a model, which faces +Z, face that way.
[[nodiscard]] inline float heading_of(glm::vec2 way) {
    return std::atan2(way.x, way.y);
}

[[nodiscard]] inline glm::vec2 way_of(float heading) {
    return {std::sin(heading), std::cos(heading)};
}

[[nodiscard]] inline glm::quat facing(float heading) {
    return glm::angleAxis(heading, up(1.0F));
}

}  // namespace adventure
