#pragma once

#include <mingl/image.hpp>

#include "adventure/rules/world.hpp"

namespace adventure {

/// Paints a round chart of the island, or of the dungeon's floor that is below `ceiling`.
[[nodiscard]] mingl::Image make_chart(World& world, std::optional<float> ceiling);
/// Returns where a place is on it, from -1 to 1. It is turned as the isometric camera is.
[[nodiscard]] glm::vec2 to_chart(World& world, const glm::vec3& place);

}  // namespace adventure
