#pragma once

#include <xgfx/material.hpp>
#include <xgfx/mesh.hpp>

namespace bench::kit {

/// Walls, floors and ceilings are this many metres wide, and walls are as high.
inline constexpr float module = 4.0F;
/// The metres from one floor to the next.
inline constexpr float storey = 4.4F;

/// A run of pieces that can stand in for each other.
struct Family {
    int first;
    int count;
};

// A piece's origin is on the floor, under its middle. Walls run along X, and props face +Z.
inline constexpr Family walls{0, 6};
inline constexpr Family doorways{6, 3};
inline constexpr Family floors{9, 5};
inline constexpr Family ceilings{14, 3};
inline constexpr Family pillars{17, 3};
inline constexpr Family stairs{20, 1};  ///< They climb a storey from X = -4 to X = 2.
inline constexpr Family railings{21, 1};
inline constexpr Family torches{22, 1};
inline constexpr Family flames{23, 1};
inline constexpr Family props{24, 16};

struct Kit {
    std::vector<xgfx::Mesh> pieces;  ///< Each has one tile, which names one of `materials`.
    std::vector<xgfx::MaterialDesc> materials;
};

/// Gives the 40 pieces from which the dungeon is built. They are made at the first call.
[[nodiscard]] const Kit& dungeon_kit();

}  // namespace bench::kit
