#pragma once

#include <xcore/containers/carray.hpp>

#include "camera/pixel_error.hpp"
#include "terrain/tile_tree.hpp"

#include <array>
#include <optional>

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
/// They do not depend on the frustum, so the picture and its shadows have the same. But they are
/// worked out only where some frustum looks.
class TileChoice {
public:
    void choose(const TileTree& tree, const TileDemands& demands);
    /// Takes the tree of the last `choose`, unchanged. The result is valid until the next call.
    [[nodiscard]] std::span<const ChosenTile> in_view(const TileTree& tree,
                                                      const xcore::Frustum& frustum);

private:
    /// What one choice has found out about a tile. An urgency is how many times too near it is.
    struct Findings {
        std::uint64_t choice = 0;
        float below = 0.0F;        // The urgency for the errors of its descendants.
        float floor = 0.0F;        // Its saturated urgency is at least this,
        float ceiling = INFINITY;  // and no more than the larger of the two.
        float urgency = 0.0F;      // Saturated, and from 1 to `morph_ratio`; 0 until it is known.
        bool is_forced = false;    // To split, by a lamp.
    };

    [[nodiscard]] Findings& findings_of(const TileTree& tree, const TileId& tile) {
        return findings_at(tree, tile.level, tree.index_of(tile));
    }
    [[nodiscard]] Findings& findings_at(const TileTree& tree, int level, std::size_t index) {
        if (findings_[index].choice != choice_) {
            findings_[index] = measure(tree[index], level);
        }
        return findings_[index];
    }
    [[nodiscard]] Findings measure(const TileTree::Entry& entry, int level) const;
    [[nodiscard]] float most_below_round(const TileTree& tree, const TileId& tile);
    [[nodiscard]] float saturated_urgency(const TileTree& tree, const TileId& tile, float least,
                                          float enough);
    /// Gives the coarseness of the tile's children, or nothing if it is not split.
    [[nodiscard]] std::optional<float> split_of(const TileTree& tree, const TileId& tile);
    void split_for_lamps(const TileTree& tree, std::span<const xcore::Sphere> lamps,
                         const TileId& tile);
    void force_split(const TileTree& tree, const TileId& tile);
    void gather(const TileTree& tree, const xcore::Frustum& frustum, const TileId& tile,
                float coarseness);
    [[nodiscard]] ChosenTile describe(const TileTree& tree, const TileId& tile, float coarseness);

    std::uint64_t choice_ = 0;
    PixelError allowed_{{}, 1, 0.0F};
    std::array<float, 32> full_detail_{};  // By level: within this distance a tile must split.
    std::vector<Findings> findings_;       // By tile.
    xcore::CArray<ChosenTile> chosen_;
};

/// The triangles of a tile whose `coarser` edges leave out every other vertex, so that they meet
/// their neighbours exactly. Vertices count row by row.
[[nodiscard]] std::vector<std::uint16_t> tile_triangles(int tile_size, Edges coarser);

}  // namespace xgfx::detail
