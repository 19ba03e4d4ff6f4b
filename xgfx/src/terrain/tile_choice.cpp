#include "terrain/tile_choice.hpp"

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

// In the order of `Edges`.
constexpr std::array sides{glm::ivec2(-1, 0), glm::ivec2(1, 0), glm::ivec2(0, -1),
                           glm::ivec2(0, 1)};

}  // namespace

TileChoice::Urgency& TileChoice::urgency_of(const TileTree& tree, const TileDemands& demands,
                                            const TileId& tile) {
    Urgency& urgency = urgencies_[tree.index_of(tile)];
    if (urgency.choice != choice_) {
        const TileTree::Entry& entry = tree[tile];
        const float least =
            demands.full_detail > 0.0F
                ? demands.full_detail * std::pow(morph_ratio, static_cast<float>(tile.level))
                : 0.0F;
        const float distance = std::max(demands.distance_to(entry.bounds), FLT_MIN);
        const float below = std::max(entry.error_below * demands.allowed.reach, least) / distance;
        urgency = {choice_, 0, std::max(entry.error * demands.allowed.reach / distance, below),
                   below};
    }
    return urgency;
}

// A tile splits where its urgency is above 1, and its children have morphed where that is
// `morph_ratio`. They and the tiles that border on them must wait for this before they split, so
// that a vertex only ever moves between two levels. So a tile is `morph_ratio` times as urgent as
// any of those. This is error saturation, as in Lindstrom and Pascucci, "Terrain Simplification
// Simplified" (2002), but found by branch and bound. It raises `most` to `scale` times the urgency.
void TileChoice::raise_urgency(const TileTree& tree, const TileDemands& demands, const TileId& tile,
                               float scale, float& most) {
    Urgency& urgency = urgency_of(tree, demands, tile);
    most = std::max(most, scale * urgency.own);
    if (tile.level == 1 || most >= morph_ratio ||
        std::exchange(urgency.search, search_) == search_) {
        return;
    }
    // All the finer tiles that wait for a tile are below it or below the eight round it.
    for (int index = urgency.bound < 0.0F ? 0 : 9; index < 9; ++index) {
        const TileId other{tile.level, tile.place + glm::ivec2(index % 3, index / 3) - 1};
        if (tree.has(other)) {
            urgency.bound = std::max(urgency.bound, urgency_of(tree, demands, other).below);
        }
    }
    const float bound = std::min(scale * urgency.bound, morph_ratio);
    for (int index = 0; index < 16 && most < bound; ++index) {
        const glm::ivec2 place(index % 4, index / 4);
        const bool is_diagonal = place.x % 3 == 0 && place.y % 3 == 0;
        if (const TileId finer{tile.level - 1, tile.place * 2 + place - 1};
            !is_diagonal && tree.has(finer)) {
            raise_urgency(tree, demands, finer, scale * morph_ratio, most);
        }
    }
}

float TileDemands::distance_to(const xcore::Aabb& box) const {
    return allowed.perspective
               ? glm::distance(allowed.eye, glm::clamp(allowed.eye, box.lower, box.upper))
               : 1.0F;
}

void TileChoice::choose(const TileTree& tree, const TileDemands& demands) {
    splits_.resize(tree.count());
    urgencies_.resize(tree.count());
    ++choice_;
    refine(tree, demands, tree.root());
}

std::span<const ChosenTile> TileChoice::in_view(const TileTree& tree,
                                                const xcore::Frustum& frustum) {
    chosen_.clear();
    gather(tree, frustum, tree.root());
    return chosen_;
}

void TileChoice::refine(const TileTree& tree, const TileDemands& demands, const TileId& tile) {
    if (tile.level == 0 || !tree.has(tile)) {
        return;
    }
    const xcore::Aabb& bounds = tree[tile].bounds;
    const auto is_too_small = [&bounds](const xcore::Sphere& lamp) {
        return lamp.radius < std::max(bounds.half_size().x, bounds.half_size().z) &&
               xcore::overlaps(lamp, bounds);
    };
    float urgency = morph_ratio;
    if (demands.allowed.enabled) {
        urgency = 1.0F;
        ++search_;
        raise_urgency(tree, demands, tile, 1.0F, urgency);
    }
    if (urgency <= 1.0F && std::ranges::none_of(demands.lamps, is_too_small)) {
        return;
    }
    split(tree, tile);
    // It ends a little early, so that rounding cannot leave it unfinished at the next split.
    splits_[tree.index_of(tile)].coarseness =
        std::clamp(1.0F - (urgency - 1.0F) / (0.99F * (morph_ratio - 1.0F)), 0.0F, 1.0F);
    for (int corner = 0; corner < 4; ++corner) {
        refine(tree, demands, tile.child(corner));
    }
}

// Its children may border on tiles of its own level, but on none coarser. So those must exist.
void TileChoice::split(const TileTree& tree, const TileId& tile) {
    if (std::exchange(splits_[tree.index_of(tile)].choice, choice_) == choice_) {
        return;
    }
    for (const glm::ivec2 side : sides) {
        if (const TileId neighbour{tile.level, tile.place + side}; tree.has(neighbour)) {
            split(tree, neighbour.parent());
        }
    }
    if (tile.level < tree.root().level) {
        split(tree, tile.parent());
    }
}

void TileChoice::gather(const TileTree& tree, const xcore::Frustum& frustum, const TileId& tile) {
    if (!tree.has(tile) || !xcore::overlaps(frustum, tree[tile].bounds)) {
        return;
    }
    if (is_split(tree, tile)) {
        for (int corner = 0; corner < 4; ++corner) {
            gather(tree, frustum, tile.child(corner));
        }
        return;
    }
    chosen_.push_back(describe(tree, tile));
}

// An edge is as coarse as the coarser of the two tiles that share it.
ChosenTile TileChoice::describe(const TileTree& tree, const TileId& tile) const {
    ChosenTile chosen{tile, 0, {}};
    if (tile.level == tree.root().level) {
        return chosen;
    }
    const auto coarseness_of = [&](const TileId& child) {
        return is_split(tree, child.parent()) ? splits_[tree.index_of(child.parent())].coarseness
                                              : 1.0F;
    };
    const float own = coarseness_of(tile);
    chosen.coarseness = {own, glm::vec4(own)};
    for (int edge = 0; edge < 4; ++edge) {
        if (const TileId neighbour{tile.level, tile.place + sides.at(edge)}; tree.has(neighbour)) {
            chosen.coarser |= is_split(tree, neighbour.parent()) ? 0U : 1U << edge;
            chosen.coarseness.edges[edge] = std::max(own, coarseness_of(neighbour));
        }
    }
    return chosen;
}

std::vector<std::uint16_t> tile_triangles(int tile_size, Edges coarser) {
    const auto vertex = [&](int x, int y) {
        const auto is_on = [coarser](bool at_edge, unsigned edge) {
            return at_edge && (coarser >> edge & 1U) != 0;
        };
        const int row = is_on(x == 0, 0) || is_on(x == tile_size, 1) ? y / 2 * 2 : y;
        const int column = is_on(y == 0, 2) || is_on(y == tile_size, 3) ? x / 2 * 2 : x;
        return static_cast<std::uint16_t>(row * (tile_size + 1) + column);
    };
    std::vector<std::uint16_t> indices;
    const auto add = [&indices](std::uint16_t first, std::uint16_t second, std::uint16_t third) {
        if (first != second && second != third && third != first) {
            indices.insert(indices.end(), {first, second, third});
        }
    };
    for (int y = 0; y < tile_size; ++y) {
        for (int x = 0; x < tile_size; ++x) {
            add(vertex(x, y), vertex(x, y + 1), vertex(x + 1, y + 1));
            add(vertex(x, y), vertex(x + 1, y + 1), vertex(x + 1, y));
        }
    }
    return indices;
}

}  // namespace xgfx::detail
