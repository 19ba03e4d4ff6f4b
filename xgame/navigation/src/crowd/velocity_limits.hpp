#pragma once

#include "bake/tile_input.hpp"

namespace xgame::detail {

/// Allows the velocities that have at least `least` along the unit vector `normal`.
struct VelocityLimit {
    glm::vec2 normal{0.0F};
    float least = 0.0F;
};

/// Returns the velocity nearest to `preferred` that is within `max_speed` and the limits. A limit
/// that contradicts those before it is eased until it does not.
[[nodiscard]] glm::vec2 nearest_allowed(glm::vec2 preferred, float max_speed,
                                        std::span<VelocityLimit> limits);

}  // namespace xgame::detail
