#pragma once

#include <xgfx/camera_rig.hpp>

#include <algorithm>
#include <array>
#include <numbers>

// Both kinds of motion are formulas of time rather than steps, so frame rates make no difference.

namespace xgfx {

/// A critically damped spring: the quickest that does not overshoot.
template <typename T>
struct Spring {
    T value{};
    T velocity{};

    /// Follows a goal that goes steadily from `from` to `to`, and settles `lag` seconds behind it.
    void follow(const T& from, const T& to, float lag, float seconds) {
        if (lag < shortest_time) {
            velocity = seconds < shortest_time ? velocity : (to - from) / seconds;
            value = to;
            return;
        }
        if (seconds < shortest_time) {
            return;
        }
        const float rate = 2.0F / lag;
        const T goal_velocity = (to - from) / seconds;
        const T error = value - from + goal_velocity * lag;
        const T push = velocity - goal_velocity + error * rate;
        const float decay = std::exp(-rate * seconds);
        value = to + ((error * decay + push * (seconds * decay)) - goal_velocity * lag);
        velocity =
            goal_velocity + (velocity - goal_velocity) * decay - push * (rate * (seconds * decay));
    }

    static constexpr float shortest_time = 1e-6F;
};

/// The sum of the latest shakes.
class Shaker {
public:
    void add(const CameraShake& shake) {
        // Turning each by the golden angle keeps shakes in a row from looking alike.
        heading_ = std::fmod(heading_ + 2.39996F, full_turn);
        const auto weaker = [](const Wave& first, const Wave& second) {
            return first.shake.magnitude < second.shake.magnitude;
        };
        Wave& weakest = *std::min_element(waves_.begin(), waves_.end(), weaker);
        if (weakest.shake.magnitude < shake.magnitude) {
            weakest = {shake, {std::cos(heading_), std::sin(heading_)}};
        }
    }

    /// Returns metres to the right and up.
    glm::vec2 advance(float seconds) {
        glm::vec2 offset(0.0F);
        for (Wave& wave : waves_) {
            wave.shake.magnitude *= std::exp(-wave.shake.damping * seconds);
            // A second swing, across the first and at an unrelated speed, makes it irregular.
            const glm::dvec2 swings = glm::dvec2(1.0, 1.37) * double{wave.shake.speed};
            wave.phase = glm::fract(wave.phase + swings * double{seconds});
            const glm::vec2 swing = glm::sin(glm::vec2(wave.phase) * full_turn);
            const glm::vec2 across(-wave.direction.y, wave.direction.x);
            offset += (wave.direction * (0.8F * swing.x) + across * (0.6F * swing.y)) *
                      wave.shake.magnitude;
        }
        return offset;
    }

private:
    static constexpr float full_turn = 2.0F * std::numbers::pi_v<float>;

    struct Wave {
        CameraShake shake{.magnitude = 0.0F};
        glm::vec2 direction{1.0F, 0.0F};
        glm::dvec2 phase{0.0};  // In turns.
    };

    std::array<Wave, 8> waves_{};
    float heading_ = 0.0F;
};

}  // namespace xgfx
