#pragma once

#include <xgfx/xgfx.hpp>

#include "support/catch.hpp"

namespace test {

/// A field with 1 m cells whose first sample is at the origin.
template <typename Height>
[[nodiscard]] std::shared_ptr<xcore::HeightField> field_of(glm::ivec2 size, const Height& height) {
    std::vector<float> heights;
    for (int z = 0; z < size.y; ++z) {
        for (int x = 0; x < size.x; ++x) {
            heights.push_back(height(static_cast<float>(x), static_cast<float>(z)));
        }
    }
    return std::make_shared<xcore::HeightField>(size, std::move(heights));
}

[[nodiscard]] inline std::shared_ptr<xcore::HeightField> level_field(int size) {
    return field_of(glm::ivec2(size), [](float /*x*/, float /*z*/) { return 0.0F; });
}

/// Rolling ground, with a winding cliff 30 m high across it.
[[nodiscard]] inline std::shared_ptr<xcore::HeightField> cliffs(glm::ivec2 size) {
    return field_of(size, [](float x, float z) {
        const float edge = 0.6F * x - z + 30.0F + 9.0F * std::sin(0.11F * x);
        return 15.0F * std::tanh(0.7F * edge) + 2.0F * std::sin(0.13F * x) * std::cos(0.17F * z);
    });
}

/// Straight down at a point, with the lowest Z at the top of the picture.
[[nodiscard]] inline xgfx::Camera from_above(glm::vec2 point, float height) {
    return {.position = {point.x, 100.0F, point.y},
            .rotation = glm::angleAxis(glm::radians(-90.0F), glm::vec3(1, 0, 0)),
            .projection = xgfx::Projection::orthographic,
            .height = height};
}

}  // namespace test
