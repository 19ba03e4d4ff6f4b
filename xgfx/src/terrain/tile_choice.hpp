#pragma once

#include <xcore/containers/carray.hpp>

#include "camera/pixel_error.hpp"
#include "terrain/tile_tree.hpp"

namespace xgfx::detail {

/// A bit for each edge of a tile, from the lowest: -X, +X, -Z and +Z.
using Edges = unsigned;
inline constexpr std::size_t edge_sets = 16;

/// How far a tile's vertices still are from their own places: 1 where they lie on the next coarser
/// level, and 0 where they have arrived.
struct Coarseness {
    float inside = 0.0F;
    glm::vec4 edges{0.0F};  ///< In the order of `Edges`.
};

struct ChosenTile {
    TileId id;
    Edges coarser;  ///< Where the neighbour has only every other vertex.
    Coarseness coarseness;
};

/// What tiles must be fine enough for.
struct TileDemands {
    PixelError allowed;
    /// Up to this distance the ground has every sample, each in its own place.
    float full_detail = 0.0F;
    /// Tiles that one of these reaches are also cut down to its size. Such tiles cannot morph.
    std::span<const xcore::Sphere> lamps{};

    /// The distance from the eye, as `allowed` counts it.
    [[nodiscard]] float distance_to(const xcore::Aabb& box) const;
};

/// The coarsest tiles that are good enough from one eye, and within a level of their neighbours.
/// They are chosen all round, so that the picture and its shadows have the same.
class TileChoice {
public:
    void choose(const TileTree& tree, const TileDemands& demands);
    /// Valid until the next call.
    [[nodiscard]] std::span<const ChosenTile> in_view(const TileTree& tree,
                                                      const xcore::Frustum& frustum);

private:
    struct Split {
        std::uint64_t choice = 0;  // The last that split the tile.
        float coarseness = 0.0F;   // Of its children.
    };
    /// How many times too near a tile is, as far as that has been worked out for one choice.
    struct Urgency {
        std::uint64_t choice = 0;
        std::uint64_t search = 0;  // The last that came by the tile.
        float own = 0.0F;
        float below = 0.0F;   // For the errors of its descendants.
        float bound = -1.0F;  // The most of those round it, or negative if it is not known yet.
    };

    [[nodiscard]] Urgency& urgency_of(const TileTree& tree, const TileDemands& demands,
                                      const TileId& tile);
    void raise_urgency(const TileTree& tree, const TileDemands& demands, const TileId& tile,
                       float scale, float& most);
    void refine(const TileTree& tree, const TileDemands& demands, const TileId& tile);
    void split(const TileTree& tree, const TileId& tile);
    void gather(const TileTree& tree, const xcore::Frustum& frustum, const TileId& tile);
    [[nodiscard]] ChosenTile describe(const TileTree& tree, const TileId& tile) const;
    [[nodiscard]] bool is_split(const TileTree& tree, const TileId& tile) const {
        return splits_[tree.index_of(tile)].choice == choice_;
    }

    std::uint64_t choice_ = 0;
    std::uint64_t search_ = 0;
    std::vector<Split> splits_;  // Each is by tile.
    std::vector<Urgency> urgencies_;
    xcore::CArray<ChosenTile> chosen_;
};

/// The triangles of a tile whose `coarser` edges leave out every other vertex, so that they meet
/// their neighbours exactly. Vertices count row by row.
[[nodiscard]] std::vector<std::uint16_t> tile_triangles(int tile_size, Edges coarser);

}  // namespace xgfx::detail
