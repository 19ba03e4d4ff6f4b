// Levels of detail. meshoptimizer collapses edges by the quadrics of Garland and Heckbert, "Surface
// Simplification Using Quadric Error Metrics" (1997). Each level's error is then measured as the
// distance between the two surfaces, both ways: from the level's triangles' middles to the mesh,
// and from the mesh's vertices to the level.

#include "assets/junctions.hpp"
#include "assets/mesh_data.hpp"
#include "assets/surface_distance.hpp"
#include "assets/tile_arrays.hpp"
#include "assets/triangle_fans.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <deque>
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

// By vertex: whether a triangle has it.
std::vector<bool> vertices_in(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
    std::vector<bool> used(vertex_count);
    for (const std::uint32_t vertex : indices) {
        used[vertex] = true;
    }
    return used;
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
          junctions_(tile),
          welded_indices_(junctions_.welded(tile.indices)),
          surface_({tile.positions, welded_indices_}),
          used_(surface_.vertices()),
          options_(keep_border ? meshopt_SimplifyLockBorder : 0),
          error_per_length_(error_per_edge_length(tile)),
          exact_(tile, tile.indices) {
        if (!junctions_.empty()) {
            welded_.emplace(tile, welded_indices_);
        }
    }

    /// Its error is no less than `at_least`.
    [[nodiscard]] Result halve(float at_least) {
        halve(exact_);
        if (!welded_) {
            return measured(exact_, at_least);
        }
        halve(*welded_);
        if (4 * exact_.indices.size() > 5 * welded_->indices.size()) {
            return measured(*welded_, at_least);  // The other way is stuck.
        }
        Result exact = measured(exact_, at_least);
        if (exact.error <= edge_error(*welded_)) {
            return exact;
        }
        Result welded = measured(*welded_, at_least);
        return welded.error < exact.error ? std::move(welded) : std::move(exact);
    }

private:
    struct Chain {
        /// `first` must outlive it.
        Chain(const Tile& tile, const std::vector<std::uint32_t>& first)
            : indices(first), original(first, tile.positions.size()) {}

        std::vector<std::uint32_t> indices;
        TriangleFans original;
        bool has_ended = false;
    };

    void halve(Chain& chain) const {
        const std::size_t wanted = std::max(chain.indices.size() / 6, least_triangles_in_tile) * 3;
        if (chain.has_ended || wanted >= chain.indices.size()) {
            return;
        }
        // The simplifier would take a vertex that no triangle uses for part of a seam.
        const std::vector<bool> used = vertices_in(chain.indices, tile_->positions.size());
        std::vector<std::uint32_t> vertices;
        std::vector<std::uint32_t> places(used.size());
        for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
            if (used[vertex]) {
                places[vertex] = static_cast<std::uint32_t>(vertices.size());
                vertices.push_back(vertex);
            }
        }
        const std::vector<glm::vec3> positions = gathered(tile_->positions, vertices);
        std::vector<std::uint32_t> indices = gathered(places, chain.indices);

        indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(),
                                        &positions[0].x, positions.size(), sizeof(glm::vec3),
                                        wanted, 0.25F, options_, nullptr));
        chain.has_ended = indices.empty() || indices.size() == chain.indices.size();
        if (!chain.has_ended) {
            chain.indices = gathered(vertices, indices);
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
            if (error > worst && !chain.original.with_edge(edge.first, edge.second)) {
                worst = error;
            }
        });
        return worst;
    }

    // The simplifier's own figure is a mean by area, which all but misses the rim of a thin plate.
    [[nodiscard]] Result measured(const Chain& chain, float at_least) const {
        const std::vector<std::uint32_t> indices = junctions_.welded(chain.indices);
        const std::vector<bool> kept = vertices_in(indices, tile_->positions.size());
        std::vector<glm::vec3> dropped;
        dropped.reserve(used_.size());
        for (const std::uint32_t vertex : used_) {
            if (!kept[vertex]) {
                dropped.push_back(tile_->positions[vertex]);
            }
        }
        const SurfaceDistance level({tile_->positions, indices});
        at_least = std::max(at_least, edge_error(chain));
        float distance = level.farthest(dropped, at_least / unmeasured_excess);
        distance = surface_.farthest(level.middles(), distance);
        return {&chain == &exact_ ? cut_out(*tile_, chain.indices)
                                  : cut_out(*tile_, junctions_.unwelded(chain.indices)),
                std::max(at_least, distance * unmeasured_excess)};
    }

    const Tile* tile_;
    Junctions junctions_;
    std::vector<std::uint32_t> welded_indices_;
    SurfaceDistance surface_;
    std::vector<std::uint32_t> used_;  // The vertices that its triangles have.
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
    std::deque<Simplifier> simplifiers;  // Each points into itself, so it must not move.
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
