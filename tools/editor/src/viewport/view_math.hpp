#pragma once

#include <xcore/geometry/math.hpp>

#include <numbers>

namespace xeditor {

inline constexpr float half_circle = std::numbers::pi_v<float>;

/// Returns where a rotation takes the X, Y or Z axis. If that is along an axis of the world but for
/// rounding, it is exactly so, and moving along it leaves the other two numbers alone.
[[nodiscard]] inline glm::vec3 axis_of(const glm::quat& rotation, int index) {
    glm::vec3 axis(0.0F);
    axis[index] = 1.0F;
    axis = glm::normalize(rotation) * axis;
    for (int part = 0; part < 3; ++part) {
        axis[part] = std::abs(axis[part]) < 1e-6F ? 0.0F : axis[part];
    }
    return axis / glm::length(axis);
}

/// Returns a unit vector at right angles to a unit vector.
[[nodiscard]] inline glm::vec3 at_right_angles_to(const glm::vec3& normal) {
    return glm::normalize(
        glm::cross(normal, std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1)));
}

/// Rounds to a multiple of `step`, so that 3 steps of 0.1 are the float nearest to 0.3.
[[nodiscard]] inline float round_to_step(float value, float step) {
    const double exact_step = std::round(static_cast<double>(step) * 1e7) / 1e7;
    const double used = std::abs(exact_step - step) < 1e-7 * step ? exact_step : step;
    return static_cast<float>(std::round(value / used) * used) + 0.0F;
}

}  // namespace xeditor
