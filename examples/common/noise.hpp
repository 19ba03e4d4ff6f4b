#pragma once

// Noise and random numbers that are the same with every standard library.

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <numbers>

namespace examples {

/// From 0 to 1, and unlike that of any number nearby.
[[nodiscard]] inline float scramble(std::uint32_t bits) {
    for (int round = 0; round < 3; ++round) {
        bits = (bits ^ (bits >> 15U)) * 0x9E37'79B1U + 0x7F4A'7C15U;
    }
    return static_cast<float>(bits >> 8U) / static_cast<float>(1U << 24U);
}

[[nodiscard]] inline float scramble(glm::ivec2 cell, std::uint32_t seed) {
    const glm::uvec2 bits(cell);
    return scramble(bits.x * 7919U + bits.y * 15'485'863U + seed * 0x85EB'CA6BU);
}

/// Smooth, from -1 to 1, with a bump in about every unit. It repeats after `period` units.
[[nodiscard]] inline float noise(glm::vec2 point, std::uint32_t seed, int period = 1024) {
    const glm::ivec2 cell(glm::floor(point));
    const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
    const auto corner = [&](int x, int y) {
        return scramble(((cell + glm::ivec2(x, y)) % period + period) % period, seed);
    };
    return 2.0F * glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x),
                           glm::mix(corner(0, 1), corner(1, 1), share.x), share.y) -
           1.0F;
}

class Random {
public:
    explicit Random(std::uint32_t seed) : count_(seed * 0x85EB'CA6BU) {}

    [[nodiscard]] float between(float least, float most) {
        return glm::mix(least, most, scramble(++count_));
    }
    [[nodiscard]] int below(int limit) {
        return static_cast<int>(between(0.0F, static_cast<float>(limit))) % limit;
    }
    [[nodiscard]] bool chance(float share) { return between(0.0F, 1.0F) < share; }
    [[nodiscard]] glm::vec2 in_disc(float radius) {
        const float angle = between(0.0F, 2.0F * std::numbers::pi_v<float>);
        return glm::vec2(std::sin(angle), std::cos(angle)) * radius *
               std::sqrt(between(0.0F, 1.0F));
    }

private:
    std::uint32_t count_;
};

}  // namespace examples
