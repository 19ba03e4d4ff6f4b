#pragma once

// All meshes and pictures but the character are made by code. Each of the first four functions adds
// some as assets, by whose paths the prefabs know them.

#include <xworld/view.hpp>

#include "adventure/art/sculpt.hpp"
#include "adventure/rules/components.hpp"
#include "adventure/rules/island.hpp"

namespace adventure {

/// The sRGB colour of each key, and of the banners at its gate.
inline constexpr std::array<std::uint32_t, key_count> key_colors{0xE8483C, 0x48D070, 0x4C9CFF};
inline const std::array<std::string, key_count> key_names{"red", "green", "blue"};

/// What is in this layer of the scene does not fade when it hides the hero.
inline constexpr xgfx::Layers unfading_layer = 2;

/// Adds what is carried and worn. What is held has its grip at the origin, and points up.
void add_gear(xworld::View& view);
/// Adds walls, trees and furniture, and plants the island's grass and flowers.
void add_scenery(xworld::View& view, const Island& island);
/// Adds the pictures of particles and decals.
void add_stencils(xworld::View& view);
/// Adds the ground's pictures. Returns the nodes of the sea and of its glitter.
[[nodiscard]] std::array<xgfx::Node, 2> add_landscape(xworld::View& view, const Island& island);

/// Returns the blocks of a box, in pieces that are small enough for the lamps of the old tiers.
[[nodiscard]] std::vector<xgfx::Mesh> stonework_meshes(const Stonework& box);
/// Returns how much of a place is grass, from 0 to 1.
[[nodiscard]] float grassiness(const Island& island, const glm::vec3& position);

}  // namespace adventure
