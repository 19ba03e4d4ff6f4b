#include "terrain/tile_choice.hpp"

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

// In the order of `Edges`.
constexpr std::array sides{glm::ivec2(-1, 0), glm::ivec2(1, 0), glm::ivec2(0, -1),
                           glm::ivec2(0, 1)};
// A tile's children and the tiles that border on them, counted from its first child.
constexpr std::array waiting_tiles{glm::ivec2(0, 0),  glm::ivec2(1, 0),  glm::ivec2(0, 1),
                                   glm::ivec2(1, 1),  glm::ivec2(0, -1), glm::ivec2(1, -1),
                                   glm::ivec2(0, 2),  glm::ivec2(1, 2),  glm::ivec2(-1, 0),
                                   glm::ivec2(-1, 1), glm::ivec2(2, 0),  glm::ivec2(2, 1)};

float distance_to_box(const PixelError& allowed, const xcore::Aabb& box) {
    const auto squared_gap = [&](int axis) {
        const float eye = allowed.eye[axis];
        const float gap = eye - std::min(std::max(eye, box.lower[axis]), box.upper[axis]);
        return gap * gap;
    };
    return allowed.perspective ? std::sqrt(squared_gap(0) + squared_gap(1) + squared_gap(2)) : 1.0F;
}

}  // namespace

float TileDemands::distance_to(const xcore::Aabb& box) const {
    return distance_to_box(allowed, box);
}

void TileChoice::choose(const TileTree& tree, const TileDemands& demands) {
    findings_.resize(tree.count());
    ++choice_;
    allowed_ = demands.allowed;
    float distance = demands.full_detail;
    for (float& of_level : full_detail_) {
        of_level = std::exchange(distance, distance * morph_ratio);
    }
    split_for_lamps(tree, demands.lamps, tree.root());
}

std::span<const ChosenTile> TileChoice::in_view(const TileTree& tree,
                                                const xcore::Frustum& frustum) {
    chosen_.clear();
    gather(tree, frustum, tree.root(), 0.0F);
    return chosen_;
}

[[gnu::flatten]] TileChoice::Findings TileChoice::measure(const TileTree::Entry& entry,
                                                          int level) const {
    const float distance = std::max(distance_to_box(allowed_, entry.bounds), FLT_MIN);
    const float below =
        std::max(entry.error_below * allowed_.reach, full_detail_[level]) / distance;
    return {choice_, below, std::max(entry.error * allowed_.reach / distance, below)};
}

// All the finer tiles that wait for a tile are below it or below the eight round it.
float TileChoice::most_below_round(const TileTree& tree, const TileId& tile) {
    const glm::ivec2 size = tree.size_of(tile.level);
    const int left = std::max(tile.place.x - 1, 0);
    const int columns = std::min(tile.place.x + 2, size.x) - left;
    float most = 0.0F;
    for (int y = std::max(tile.place.y - 1, 0); y < std::min(tile.place.y + 2, size.y); ++y) {
        const std::size_t first = tree.index_of({tile.level, {left, y}});
        for (std::size_t index = first; index < first + columns; ++index) {
            most = std::max(most, findings_at(tree, tile.level, index).below);
        }
    }
    return most;
}

// A tile splits where its urgency is above 1, and its children have morphed where that is
// `morph_ratio`. They and the tiles that border on them must wait for this before they split, so
// that a vertex only ever moves between two levels. So a tile is `morph_ratio` times as urgent as
// any of those, which also keeps neighbours within a level. This is error saturation, as in
// Lindstrom and Pascucci, "Terrain Simplification Simplified" (2002), but found by branch and
// bound. The result is exact between `least` and `enough`, and is never below `least`.
float TileChoice::saturated_urgency(const TileTree& tree, const TileId& tile, float least,
                                    float enough) {
    Findings& findings = findings_of(tree, tile);
    float most = std::max(least, findings.floor);
    if (tile.level == 1 || most >= enough || most >= findings.ceiling) {
        return most;
    }
    if (findings.ceiling == INFINITY) {
        findings.ceiling = most_below_round(tree, tile);
    }
    const float finer_enough = enough / morph_ratio;
    for (std::size_t index = 0; index < waiting_tiles.size() && most < findings.ceiling; ++index) {
        const TileId finer{tile.level - 1, tile.place * 2 + waiting_tiles[index]};
        const float finer_least = most / morph_ratio;
        const float found =
            tree.has(finer) ? saturated_urgency(tree, finer, finer_least, finer_enough) : 0.0F;
        if (found > finer_least) {
            most = findings.floor = found * morph_ratio;
            if (found >= finer_enough) {
                return enough;
            }
        }
    }
    findings.ceiling = most;
    return most;
}

std::optional<float> TileChoice::split_of(const TileTree& tree, const TileId& tile) {
    if (tile.level == 0) {
        return std::nullopt;
    }
    if (!allowed_.enabled) {
        return 0.0F;
    }
    Findings& findings = findings_of(tree, tile);
    if (findings.urgency == 0.0F) {
        findings.urgency = std::min(saturated_urgency(tree, tile, 1.0F, morph_ratio), morph_ratio);
    }
    if (findings.urgency <= 1.0F && !findings.is_forced) {
        return std::nullopt;
    }
    // It ends a little early, so that rounding cannot leave it unfinished at the next split.
    return std::max(1.0F - (findings.urgency - 1.0F) / (0.99F * (morph_ratio - 1.0F)), 0.0F);
}

void TileChoice::split_for_lamps(const TileTree& tree, std::span<const xcore::Sphere> lamps,
                                 const TileId& tile) {
    if (tile.level == 0 || !tree.has(tile)) {
        return;
    }
    const xcore::Aabb& bounds = tree[tile].bounds;
    const auto is_too_small = [&bounds](const xcore::Sphere& lamp) {
        return lamp.radius < std::max(bounds.half_size().x, bounds.half_size().z) &&
               xcore::overlaps(lamp, bounds);
    };
    if (std::ranges::any_of(lamps, is_too_small)) {
        force_split(tree, tile);
        for (int corner = 0; corner < 4; ++corner) {
            split_for_lamps(tree, lamps, tile.child(corner));
        }
    }
}

// Its children may border on tiles of its own level, but on none coarser. So those must exist.
void TileChoice::force_split(const TileTree& tree, const TileId& tile) {
    if (std::exchange(findings_of(tree, tile).is_forced, true)) {
        return;
    }
    for (const glm::ivec2 side : sides) {
        if (const TileId neighbour{tile.level, tile.place + side}; tree.has(neighbour)) {
            force_split(tree, neighbour.parent());
        }
    }
    if (tile.level < tree.root().level) {
        force_split(tree, tile.parent());
    }
}

void TileChoice::gather(const TileTree& tree, const xcore::Frustum& frustum, const TileId& tile,
                        float coarseness) {
    if (!tree.has(tile) || !xcore::overlaps(frustum, tree[tile].bounds)) {
        return;
    }
    if (const std::optional<float> of_children = split_of(tree, tile)) {
        for (int corner = 0; corner < 4; ++corner) {
            gather(tree, frustum, tile.child(corner), *of_children);
        }
    } else {
        chosen_.push_back(describe(tree, tile, coarseness));
    }
}

// An edge is as coarse as the coarser of the two tiles that share it.
ChosenTile TileChoice::describe(const TileTree& tree, const TileId& tile, float coarseness) {
    ChosenTile chosen{tile, 0, {coarseness, glm::vec4(coarseness)}};
    for (int edge = 0; edge < 4; ++edge) {
        const TileId neighbour{tile.level, tile.place + sides.at(edge)};
        if (neighbour.parent().place != tile.parent().place && tree.has(neighbour)) {
            const std::optional<float> beyond = split_of(tree, neighbour.parent());
            chosen.coarser |= beyond ? 0U : 1U << edge;
            chosen.coarseness.edges[edge] = std::max(coarseness, beyond.value_or(1.0F));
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
