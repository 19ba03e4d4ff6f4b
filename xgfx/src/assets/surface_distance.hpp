#pragma once

#include <xgfx/mesh.hpp>

#include <array>

namespace xgfx::detail {

/// Measures how far points are from a tile's triangles, through a tree of boxes round those.
class SurfaceDistance {
public:
    /// The tile must have triangles.
    explicit SurfaceDistance(const Tile& tile);

    /// The distance of the farthest point, or `at_least` if that is more. It is quicker the higher
    /// that is, and if neighbours come together.
    [[nodiscard]] float farthest(std::span<const glm::vec3> points, float at_least) const;

private:
    using Corners = std::array<glm::vec3, 3>;

    /// Node `n` has the children `2n` and `2n + 1`, which each get half of its triangles.
    struct Branch {
        std::size_t node;
        std::size_t first;
        std::size_t count;

        [[nodiscard]] std::array<Branch, 2> halves() const {
            return {{{2 * node, first, count / 2},
                     {2 * node + 1, first + count / 2, count - count / 2}}};
        }
    };

    /// Distances are squared. It ends as soon as one is no more than `enough`.
    struct Search {
        glm::vec3 point;
        float enough;
        float nearest;
        std::size_t triangle;
    };

    void build(const Branch& branch);
    void descend(const Branch& branch, Search& search) const;

    std::vector<Corners> triangles_;
    std::vector<xcore::Aabb> boxes_;
};

}  // namespace xgfx::detail
