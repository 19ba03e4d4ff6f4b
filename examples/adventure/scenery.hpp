#pragma once

#include <xgfx/scene.hpp>

#include "adventure/level.hpp"

namespace adventure {

/// What is in this layer fades when it hides the hero.
inline constexpr xgfx::Layers fading_layer = 2;

/// Of each key, and of the banners at its gate.
inline constexpr std::array<std::uint32_t, key_count> key_colors{0xE8483C, 0x48D070, 0x4C9CFF};

/// Adds all that stands still: walls, trees, plants and the camp. `matt` is plain white.
void add_scenery(xgfx::Scene& scene, xgfx::Material matt, const Level& level);

}  // namespace adventure
