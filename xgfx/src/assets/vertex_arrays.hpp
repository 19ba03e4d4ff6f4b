#pragma once

#include <xgfx/mesh.hpp>

#include <xcore/bytes.hpp>

namespace xgfx::detail {

inline constexpr std::size_t vertex_array_count = 7;
/// Those that a tile lacks are empty.
using VertexArrays = std::array<xcore::ByteView, vertex_array_count>;

[[nodiscard]] inline VertexArrays vertex_arrays(const Tile& tile) {
    using xcore::bytes_of;
    return {bytes_of(tile.positions), bytes_of(tile.normals), bytes_of(tile.colors),
            bytes_of(tile.uv0),       bytes_of(tile.uv1),     bytes_of(tile.tangents),
            bytes_of(tile.influences)};
}

/// Every tile that is drawn has positions and normals.
inline constexpr std::size_t layout_count = 1U << (vertex_array_count - 2);

/// A bit for each of the other arrays that the tile has.
[[nodiscard]] inline std::size_t layout_of(const Tile& tile) {
    const VertexArrays arrays = vertex_arrays(tile);
    std::size_t bits = 0;
    for (const xcore::ByteView array : std::span(arrays).subspan(2)) {
        bits = 2 * bits + (array.empty() ? 0 : 1);
    }
    return bits;
}

}  // namespace xgfx::detail
