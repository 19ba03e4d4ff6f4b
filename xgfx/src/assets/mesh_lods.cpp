#include "assets/mesh_data.hpp"
#include "assets/tile_arrays.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t least_triangles_to_simplify = 128;
constexpr std::size_t least_triangles_in_tile = 16;
// The simplifier reports a mean over the faces that a vertex has absorbed. The worst is larger.
constexpr float worst_to_mean = 2.0F;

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

/// Halves one tile again and again.
class Simplifier {
public:
    /// Open edges that may meet another tile's must stay, or they would part.
    Simplifier(const Tile& tile, bool keep_border)
        : tile_(&tile),
          indices_(tile.indices),
          options_(keep_border ? meshopt_SimplifyLockBorder : 0),
          scale_(meshopt_simplifyScale(&tile.positions[0].x, tile.positions.size(),
                                       sizeof(glm::vec3))),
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
        float step = 0.0F;
        fewer.resize(meshopt_simplify(fewer.data(), indices_.data(), indices_.size(),
                                      &tile_->positions[0].x, tile_->positions.size(),
                                      sizeof(glm::vec3), wanted, 0.25F, options_, &step));
        if (!fewer.empty()) {
            indices_ = std::move(fewer);
            shape_error_ += step * scale_ * worst_to_mean;
        }
    }

    [[nodiscard]] Tile result() const { return cut_out(*tile_, indices_); }

    [[nodiscard]] float error() const {
        float longest = 0.0F;
        for_each_edge(indices_, [&](Edge edge) {
            const float length =
                glm::distance(tile_->positions[edge.first], tile_->positions[edge.second]);
            if (length > longest && !std::ranges::binary_search(edges_, edge)) {
                longest = length;
            }
        });
        return std::max(shape_error_, longest * edge_error_);
    }

private:
    const Tile* tile_;
    std::vector<std::uint32_t> indices_;
    std::vector<Edge> edges_;  // Of the full tile, sorted.
    unsigned options_;
    float scale_;
    float edge_error_;
    float shape_error_ = 0.0F;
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
    // Beyond this size the simplifier's squares overflow.
    if (triangles_in(mesh.levels.front()) < least_triangles_to_simplify ||
        !std::isfinite(glm::dot(mesh.bounds.half_size(), mesh.bounds.half_size()))) {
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
            level.error = std::max(level.error, simplifier.error());
        }
        if (4 * triangles_in(level) > 3 * triangles_in(mesh.levels.back())) {
            break;
        }
        mesh.levels.push_back(std::move(level));
    }
}

}  // namespace xgfx::detail
