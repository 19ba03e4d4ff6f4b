#pragma once

#include <xcore/containers/carray.hpp>

#include "camera/pixel_error.hpp"
#include "terrain/tile_tree.hpp"

namespace xgfx::detail {

/// A bit for each edge of a tile, from the lowest: -X, +X, -Z and +Z.
using Edges = unsigned;
inline constexpr std::size_t edge_sets = 16;

struct ChosenTile {
    TileId id;
    Edges coarser;  ///< Where the neighbour has only every other vertex.
};

/// The coarsest tiles that are good enough from one eye, and within a level of their neighbours.
/// They are chosen all round, so that the picture and its shadows have the same.
class TileChoice {
public:
    /// Tiles that one of `lamps` reaches are also cut down to its size.
    void choose(const TileTree& tree, const PixelError& allowed,
                std::span<const xcore::Sphere> lamps = {});
    /// Valid until the next call.
    [[nodiscard]] std::span<const ChosenTile> in_view(const TileTree& tree,
                                                      const xcore::Frustum& frustum);

private:
    void refine(const TileTree& tree, const PixelError& allowed,
                std::span<const xcore::Sphere> lamps, const TileId& tile);
    void split(const TileTree& tree, const TileId& tile);
    void gather(const TileTree& tree, const xcore::Frustum& frustum, const TileId& tile);
    [[nodiscard]] bool is_split(const TileTree& tree, const TileId& tile) const {
        return split_at_[tree.index_of(tile)] == choice_;
    }

    std::uint64_t choice_ = 0;
    xcore::CArray<std::uint64_t> split_at_;  // By tile: the last choice that split it.
    xcore::CArray<ChosenTile> chosen_;
};

/// The triangles of a tile whose `coarser` edges leave out every other vertex, so that they meet
/// their neighbours exactly. Vertices count row by row.
[[nodiscard]] std::vector<std::uint16_t> tile_triangles(int tile_size, Edges coarser);

}  // namespace xgfx::detail
