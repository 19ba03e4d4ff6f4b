#include "assets/mesh_data.hpp"
#include "assets/surface_distance.hpp"
#include "assets/tile_arrays.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t least_triangles_to_simplify = 128;
constexpr std::size_t least_triangles_in_tile = 16;
// Between the points that are measured, a level may stray a little more.
constexpr float unmeasured_excess = 1.1F;

using Edge = std::pair<std::uint32_t, std::uint32_t>;

template <typename Visit>
void for_each_edge(std::span<const std::uint32_t> indices, const Visit& visit) {
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const std::size_t next = corner % 3 == 2 ? corner - 2 : corner + 1;
        visit(Edge(std::minmax(indices[corner], indices[next])));
    }
}

// The simplifier sees only the shape at rest, so to it a straight limb or a painted floor needs no
// vertices. What else a tile carries is taken to stray by this share of the edges that it gets.
float error_per_edge_length(const Tile& tile) {
    const auto other_bones = [](const xanim::Influence& first, const xanim::Influence& second) {
        return first.bones != second.bones || first.weights != second.weights;
    };
    if (!tile.morph_targets.empty() ||
        std::ranges::adjacent_find(tile.colors, std::not_equal_to()) != tile.colors.end()) {
        return 0.25F;
    }
    const bool bends =
        std::ranges::adjacent_find(tile.influences, other_bones) != tile.influences.end();
    return bends ? 0.15F : 0.01F;
}

std::vector<glm::vec3> middles_of(const Tile& tile) {
    std::vector middles(tile.indices.size() / 3, glm::vec3(0.0F));
    for (std::size_t corner = 0; corner < tile.indices.size(); ++corner) {
        middles[corner / 3] += tile.positions[tile.indices[corner]] / 3.0F;
    }
    return middles;
}

/// Halves one tile again and again.
class Simplifier {
public:
    /// Open edges that may meet another tile's must stay, or they would part.
    Simplifier(const Tile& tile, bool keep_border)
        : tile_(&tile),
          used_(cut_out({.positions = tile.positions}, tile.indices).positions),
          surface_(tile),
          indices_(tile.indices),
          options_(keep_border ? meshopt_SimplifyLockBorder : 0),
          edge_error_(error_per_edge_length(tile)) {
        for_each_edge(indices_, [this](Edge edge) { edges_.push_back(edge); });
        std::ranges::sort(edges_);
    }

    void halve() {
        const std::size_t wanted = std::max(indices_.size() / 6, least_triangles_in_tile) * 3;
        if (wanted >= indices_.size()) {
            return;
        }
        std::vector<std::uint32_t> fewer(indices_.size());
        fewer.resize(meshopt_simplify(fewer.data(), indices_.data(), indices_.size(),
                                      &tile_->positions[0].x, tile_->positions.size(),
                                      sizeof(glm::vec3), wanted, 0.25F, options_, nullptr));
        if (!fewer.empty()) {
            indices_ = std::move(fewer);
        }
    }

    [[nodiscard]] Tile result() const { return cut_out(*tile_, indices_); }

    /// Of `result`, or `at_least` if that is more. The simplifier's own figure is a mean by area,
    /// which all but misses the rim of a thin plate.
    [[nodiscard]] float error(const Tile& result, float at_least) const {
        float longest = 0.0F;
        for_each_edge(indices_, [&](Edge edge) {
            const float length =
                glm::distance(tile_->positions[edge.first], tile_->positions[edge.second]);
            if (length > longest && !std::ranges::binary_search(edges_, edge)) {
                longest = length;
            }
        });
        at_least = std::max(at_least, longest * edge_error_);
        float measured = surface_.farthest(middles_of(result), at_least / unmeasured_excess);
        measured = SurfaceDistance(result).farthest(used_, measured);
        return std::max(at_least, measured * unmeasured_excess);
    }

private:
    const Tile* tile_;
    std::vector<glm::vec3> used_;  // The positions that its triangles have.
    SurfaceDistance surface_;
    std::vector<std::uint32_t> indices_;
    std::vector<Edge> edges_;  // Of the full tile, sorted.
    unsigned options_;
    float edge_error_;
};

std::size_t triangles_in(const Lod& level) {
    std::size_t corners = 0;
    for (const Tile& tile : level.tiles) {
        corners += tile.indices.size();
    }
    return corners / 3;
}

}  // namespace

void generate_lods(MeshData& mesh) {
    // Beyond this size, products of lengths overflow.
    constexpr float largest = 1e9F;
    if (triangles_in(mesh.levels.front()) < least_triangles_to_simplify ||
        glm::length(mesh.bounds.half_size()) > largest) {
        return;
    }
    std::vector<Simplifier> simplifiers;
    simplifiers.reserve(mesh.tiles().size());
    for (const Tile& tile : mesh.tiles()) {
        simplifiers.emplace_back(tile, mesh.tiles().size() > 1);
    }
    while (mesh.levels.size() < max_levels) {
        Lod level{.error = std::nextafter(mesh.levels.back().error, FLT_MAX)};
        for (Simplifier& simplifier : simplifiers) {
            simplifier.halve();
            level.tiles.push_back(simplifier.result());
            level.error = simplifier.error(level.tiles.back(), level.error);
        }
        if (4 * triangles_in(level) > 3 * triangles_in(mesh.levels.back())) {
            break;
        }
        mesh.levels.push_back(std::move(level));
    }
}

}  // namespace xgfx::detail
