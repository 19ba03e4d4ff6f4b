#include "terrain/island.hpp"

#include <algorithm>

namespace examples {
namespace {

glm::vec2 gradient_at(glm::uvec2 corner) {
    std::uint32_t bits = corner.x * 0x9E37'79B1U + corner.y * 0x85EB'CA6BU + 0x1234'567U;
    bits = (bits ^ bits >> 15U) * 0x2C1B'3C6DU;
    bits = (bits ^ bits >> 13U) * 0x297A'2D39U;
    return glm::vec2(bits >> 16U, (bits ^ bits >> 16U) & 0xFFFFU) / 32768.0F - 1.0F;
}

// Ridges upon ridges, each kind half as wide as the one before, and weaker in the valleys.
float mountains(glm::vec2 point, float widest) {
    float height = 0.0F;
    float strength = 1.0F;
    float weight = 1.0F;
    const int octaves = static_cast<int>(std::log2(widest)) - 1;
    for (int octave = 0; octave < octaves; ++octave) {
        const float ridge = 1.0F - std::min(std::abs(noise(point / widest + 17.3F)), 1.0F);
        height += ridge * ridge * strength * weight;
        weight = std::min(1.1F * ridge * weight, 1.0F);
        strength *= 0.45F;
        point = glm::mat2(1.6F, 1.2F, -1.2F, 1.6F) * point;
    }
    return height / 1.8F;
}

}  // namespace

float noise(glm::vec2 point, int period) {
    const glm::vec2 cell = glm::floor(point);
    const glm::vec2 inside = point - cell;
    const auto from = [&](int x, int y) {
        const glm::uvec2 corner =
            glm::uvec2(glm::ivec2(cell) + glm::ivec2(x, y)) & static_cast<unsigned>(period - 1);
        return glm::dot(gradient_at(corner), inside - glm::vec2(x, y));
    };
    const glm::vec2 eased = inside * inside * (3.0F - 2.0F * inside);
    return 1.6F * glm::mix(glm::mix(from(0, 0), from(1, 0), eased.x),
                           glm::mix(from(0, 1), from(1, 1), eased.x), eased.y);
}

xcore::HeightField make_island(int samples) {
    const auto width = static_cast<float>(samples - 1);
    const float widest = 6.0F * std::sqrt(width);
    std::vector<float> heights;
    heights.reserve(static_cast<std::size_t>(samples) * samples);
    for (int z = 0; z < samples; ++z) {
        for (int x = 0; x < samples; ++x) {
            const glm::vec2 point = glm::vec2(x, z) - width / 2.0F;
            const float out = glm::length(point) / (width / 2.0F);
            const float coast =
                0.2F * noise(point / (0.22F * width)) + 0.05F * noise(point / (0.06F * width));
            const float land =
                1.0F - glm::smoothstep(0.1F, 1.0F, out + coast * std::max(1.0F - out * out, 0.0F));
            const float relief = land > 0.0F ? mountains(point, widest) : 0.0F;
            heights.push_back(widest * (0.5F * land * land * relief + 0.11F * land - 0.035F));
        }
    }
    return {
        glm::ivec2(samples), std::move(heights), {.origin = {-width / 2.0F, 0.0F, -width / 2.0F}}};
}

}  // namespace examples
