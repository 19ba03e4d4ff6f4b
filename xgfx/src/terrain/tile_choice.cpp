#include "terrain/tile_choice.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// In the order of `Edges`.
constexpr std::array sides{glm::ivec2(-1, 0), glm::ivec2(1, 0), glm::ivec2(0, -1),
                           glm::ivec2(0, 1)};

}  // namespace

void TileChoice::choose(const TileTree& tree, const PixelError& allowed,
                        std::span<const xcore::Sphere> lamps) {
    split_at_.resize(tree.count());
    ++choice_;
    refine(tree, allowed, lamps, tree.root());
}

std::span<const ChosenTile> TileChoice::in_view(const TileTree& tree,
                                                const xcore::Frustum& frustum) {
    chosen_.clear();
    gather(tree, frustum, tree.root());
    return chosen_;
}

void TileChoice::refine(const TileTree& tree, const PixelError& allowed,
                        std::span<const xcore::Sphere> lamps, const TileId& tile) {
    if (tile.level == 0 || !tree.has(tile)) {
        return;
    }
    const xcore::Aabb& bounds = tree[tile].bounds;
    const auto is_too_small = [&bounds](const xcore::Sphere& lamp) {
        return lamp.radius < std::max(bounds.half_size().x, bounds.half_size().z) &&
               xcore::overlaps(lamp, bounds);
    };
    if (allowed.allows(tree[tile].error, bounds) && std::ranges::none_of(lamps, is_too_small)) {
        return;
    }
    split(tree, tile);
    for (int corner = 0; corner < 4; ++corner) {
        refine(tree, allowed, lamps, tile.child(corner));
    }
}

// Its children may border on tiles of its own level, but on none coarser. So those must exist.
void TileChoice::split(const TileTree& tree, const TileId& tile) {
    if (std::exchange(split_at_[tree.index_of(tile)], choice_) == choice_) {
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
    Edges coarser = 0;
    for (std::size_t edge = 0; edge < sides.size(); ++edge) {
        const TileId neighbour{tile.level, tile.place + sides.at(edge)};
        if (tree.has(neighbour) && !is_split(tree, neighbour.parent())) {
            coarser |= 1U << edge;
        }
    }
    chosen_.push_back({tile, coarser});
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
