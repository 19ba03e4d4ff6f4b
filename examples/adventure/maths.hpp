#pragma once

// Points on the ground, and random numbers that are the same with every standard library.

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <numbers>
#include <utility>

namespace adventure {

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
        const glm::vec2 way = way_of(between(0.0F, turn));
        return way * radius * std::sqrt(between(0.0F, 1.0F));
    }

private:
    std::uint32_t count_;
};

}  // namespace adventure
