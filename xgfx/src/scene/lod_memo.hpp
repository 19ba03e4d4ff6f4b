#pragma once

// A still node's level of detail cannot change until the camera has travelled a certain way. So a
// row remembers its level and how far that is, and most frames only compare two integers.

#include <xcore/geometry/math.hpp>

#include <algorithm>
#include <cstdint>

namespace xgfx::detail {

inline constexpr unsigned level_bits = 3;
inline constexpr std::uint32_t level_mask = (1U << level_bits) - 1;

/// A level in the lowest bits, and above them the odometer's reading at which it expires.
struct LodMemo {
    std::uint32_t bits = 0;

    [[nodiscard]] std::uint32_t level() const { return bits & level_mask; }
};

/// Counts how far the eye has gone. It may wrap round.
class Odometer {
public:
    /// The longest that a memo lasts.
    static constexpr float max_metres = 64.0F;

    /// `lens` stands for all else that levels depend on. When it changes, every memo expires.
    void move_to(const glm::vec3& eye, float lens) {
        const float way = lens == lens_ ? glm::distance(eye, eye_) : max_metres;
        const float steps = std::ceil(std::min(way, max_metres) * steps_per_metre);
        reading_ += static_cast<std::uint32_t>(steps) << level_bits;
        eye_ = eye;
        lens_ = lens;
    }

    [[nodiscard]] bool holds(LodMemo memo) const {
        return memo.bits - reading_ - one_step < max_steps * one_step;
    }
    [[nodiscard]] LodMemo lasting(std::uint32_t level, float metres) const {
        const float steps = metres > 0.0F ? std::min(metres, max_metres) * steps_per_metre : 0.0F;
        return {reading_ + static_cast<std::uint32_t>(steps) * one_step + level};
    }
    /// Keeps the level, which the next choice starts from.
    [[nodiscard]] LodMemo expired(LodMemo memo) const { return {reading_ + memo.level()}; }

private:
    static constexpr float steps_per_metre = 256.0F;
    static constexpr std::uint32_t one_step = 1U << level_bits;
    static constexpr auto max_steps = static_cast<std::uint32_t>(max_metres * steps_per_metre);

    std::uint32_t reading_ = 0;
    glm::vec3 eye_{0.0F};
    float lens_ = 0.0F;
};

}  // namespace xgfx::detail
