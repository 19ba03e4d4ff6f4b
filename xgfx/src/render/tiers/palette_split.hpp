#pragma once

#include <xgfx/mesh.hpp>

namespace xgfx::detail {

/// Some of a skinned tile's triangles. Its influences count within `bones`.
struct PalettePiece {
    Tile tile;
    std::vector<std::uint16_t> bones;  ///< Places in the whole skin.
};

/// Cuts a skinned tile into pieces that each use at most `max_bones`, which is at least the twelve
/// that one triangle can have.
[[nodiscard]] std::vector<PalettePiece> split_by_palette(const Tile& tile, std::size_t max_bones);

}  // namespace xgfx::detail
