#include "assets/junctions.hpp"
#include "assets/mesh_data.hpp"
#include "assets/surface_distance.hpp"
#include "assets/tile_arrays.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <optional>

namespace xgfx::detail {
namespace {

constexpr std::size_t least_triangles_to_simplify = 128;
constexpr std::size_t least_triangles_in_tile = 16;
// Between the points that are measured, a level may stray a little more.
constexpr float unmeasured_excess = 1.1F;

// Of the length of a new edge, for what is painted on the vertices or may be torn at a junction.
constexpr float error_of_paint = 0.25F;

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
        return error_of_paint;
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

/// Halves one tile again and again, in two ways: with its junctions as they are, which is true to
/// its seams but soon gets no further, and with them welded.
class Simplifier {
public:
    struct Result {
        Tile tile;
        float error;
    };

    /// Open edges that may meet another tile's must stay, or they would part.
    Simplifier(const Tile& tile, bool keep_border)
        : tile_(&tile),
          used_(cut_out({.positions = tile.positions}, tile.indices).positions),
          surface_(tile),
          junctions_(tile),
          options_(keep_border ? meshopt_SimplifyLockBorder : 0),
          error_per_length_(error_per_edge_length(tile)),
          exact_(tile.indices) {
        if (!junctions_.empty()) {
            welded_.emplace(junctions_.welded());
        }
    }

    /// Its error is no less than `at_least`.
    [[nodiscard]] Result halve(float at_least) {
        halve(exact_);
        Result exact = measured(exact_, exact_.indices, at_least);
        if (!welded_) {
            return exact;
        }
        halve(*welded_);
        const bool is_stuck = 4 * exact_.indices.size() > 5 * welded_->indices.size();
        if (!is_stuck && exact.error <= edge_error(*welded_)) {
            return exact;
        }
        Result welded = measured(*welded_, junctions_.unwelded(welded_->indices), at_least);
        return is_stuck || welded.error < exact.error ? std::move(welded) : std::move(exact);
    }

private:
    struct Chain {
        explicit Chain(std::vector<std::uint32_t> triangles) : indices(std::move(triangles)) {
            for_each_edge(indices, [this](Edge edge) { edges.push_back(edge); });
            std::ranges::sort(edges);
        }

        std::vector<std::uint32_t> indices;
        std::vector<Edge> edges;  // That it began with, sorted.
    };

    void halve(Chain& chain) const {
        const std::size_t wanted = std::max(chain.indices.size() / 6, least_triangles_in_tile) * 3;
        if (wanted >= chain.indices.size()) {
            return;
        }
        // The simplifier would take a vertex that no triangle uses for part of a seam.
        std::vector<std::uint32_t> vertices = chain.indices;
        std::ranges::sort(vertices);
        vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
        std::vector<glm::vec3> positions(vertices.size());
        std::ranges::transform(vertices, positions.begin(),
                               [this](std::uint32_t vertex) { return tile_->positions[vertex]; });
        std::vector<std::uint32_t> indices = chain.indices;
        for (std::uint32_t& index : indices) {
            index = static_cast<std::uint32_t>(std::ranges::lower_bound(vertices, index) -
                                               vertices.begin());
        }

        indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(),
                                        &positions[0].x, positions.size(), sizeof(glm::vec3),
                                        wanted, 0.25F, options_, nullptr));
        if (!indices.empty()) {
            chain.indices.resize(indices.size());
            std::ranges::transform(indices, chain.indices.begin(),
                                   [&vertices](std::uint32_t index) { return vertices[index]; });
        }
    }

    [[nodiscard]] float edge_error(const Chain& chain) const {
        float worst = 0.0F;
        for_each_edge(chain.indices, [&](Edge edge) {
            const bool may_tear =
                &chain != &exact_ && (junctions_.has(edge.first) || junctions_.has(edge.second));
            const float error =
                glm::distance(tile_->positions[edge.first], tile_->positions[edge.second]) *
                (may_tear ? error_of_paint : error_per_length_);
            if (error > worst && !std::ranges::binary_search(chain.edges, edge)) {
                worst = error;
            }
        });
        return worst;
    }

    // The simplifier's own figure is a mean by area, which all but misses the rim of a thin plate.
    [[nodiscard]] Result measured(const Chain& chain, std::span<const std::uint32_t> indices,
                                  float at_least) const {
        Tile tile = cut_out(*tile_, indices);
        at_least = std::max(at_least, edge_error(chain));
        float distance = surface_.farthest(middles_of(tile), at_least / unmeasured_excess);
        distance = SurfaceDistance(tile).farthest(used_, distance);
        return {std::move(tile), std::max(at_least, distance * unmeasured_excess)};
    }

    const Tile* tile_;
    std::vector<glm::vec3> used_;  // The positions that its triangles have.
    SurfaceDistance surface_;
    Junctions junctions_;
    unsigned options_;
    float error_per_length_;
    Chain exact_;
    std::optional<Chain> welded_;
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
            auto [tile, error] = simplifier.halve(level.error);
            level.tiles.push_back(std::move(tile));
            level.error = error;
        }
        if (4 * triangles_in(level) > 3 * triangles_in(mesh.levels.back())) {
            break;
        }
        mesh.levels.push_back(std::move(level));
    }
}

}  // namespace xgfx::detail
