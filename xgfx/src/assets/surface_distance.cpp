// Only the farthest point's distance matters, so for nearly all points any triangle that is near
// enough will do. One is found by walking across edges from the triangle of the point before, as in
// Devillers, Pion and Teillaud, "Walking in a Triangulation" (2002). A tree of boxes finds the
// nearest triangle where the walk fails.

#include "assets/surface_distance.hpp"

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

float square_of(const glm::vec3& way) {
    return glm::dot(way, way);
}

float square_to(const xcore::Aabb& box, const glm::vec3& point) {
    return square_of(point - glm::clamp(point, box.lower, box.upper));
}

float square_to(const std::array<glm::vec3, 3>& corners, const glm::vec3& point) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    float nearest = FLT_MAX;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const glm::vec3 edge = corners[(corner + 1) % 3] - corners[corner];
        const glm::vec3 way = point - corners[corner];
        if (glm::dot(normal, glm::cross(edge, way)) <= 0.0F) {
            const float share = glm::dot(way, edge) / std::max(square_of(edge), FLT_MIN);
            nearest = std::min(nearest, square_of(way - edge * std::clamp(share, 0.0F, 1.0F)));
        }
    }
    if (nearest < FLT_MAX) {
        return nearest;
    }
    const float height = glm::dot(point - corners[0], glm::normalize(normal));
    return height * height;
}

}  // namespace

SurfaceDistance::SurfaceDistance(const xcore::detail::IndexedTriangles& triangles)
    : triangles_(triangles),
      tree_(triangles),
      fans_(triangles.indices, triangles.positions.size()) {}

std::vector<std::uint32_t> SurfaceDistance::vertices() const {
    std::vector<std::uint32_t> vertices;
    std::vector<bool> seen(triangles_.positions.size());
    for (const std::size_t triangle : tree_.order()) {
        for (const std::uint32_t vertex : triangles_.indices.subspan(3 * triangle, 3)) {
            if (!seen[vertex]) {
                seen[vertex] = true;
                vertices.push_back(vertex);
            }
        }
    }
    return vertices;
}

std::vector<glm::vec3> SurfaceDistance::middles() const {
    std::vector<glm::vec3> middles;
    middles.reserve(triangles_.size());
    for (const std::size_t triangle : tree_.order()) {
        const auto [first, second, third] = triangles_[triangle];
        middles.push_back(first / 3.0F + second / 3.0F + third / 3.0F);
    }
    return middles;
}

// Moves `triangle` towards the one that the point is over. Gives the squared distance to the one at
// which it ends.
float SurfaceDistance::walk_to(const glm::vec3& point, std::size_t& triangle) const {
    constexpr int most_steps = 16;
    std::size_t before = triangle;
    for (int step = 0; step < most_steps; ++step) {
        const auto [first, second, third] = triangles_[triangle];
        const glm::vec3 normal = glm::cross(second - first, third - first);
        const auto within = [&](const glm::vec3& from, const glm::vec3& to) {
            return glm::dot(normal, glm::cross(to - from, point - from));
        };
        const std::array sides{within(first, second), within(second, third), within(third, first)};
        const auto edge = static_cast<std::size_t>(std::ranges::min_element(sides) - sides.begin());
        if (sides[edge] > 0.0F) {
            const float height = glm::dot(point - first, glm::normalize(normal));
            return height * height;
        }
        const std::uint32_t* corners = &triangles_.indices[3 * triangle];
        const auto next = fans_.with_edge(corners[edge], corners[(edge + 1) % 3], triangle);
        if (!next || *next == before) {
            break;
        }
        before = std::exchange(triangle, *next);
    }
    return square_to(triangles_[triangle], point);
}

// Distances are squared. The search for a point ends once it is known not to be the farthest.
float SurfaceDistance::farthest(std::span<const glm::vec3> points, float at_least) const {
    float most = at_least * at_least;
    std::size_t last = 0;  // The triangle that was nearest to the point before.
    for (const glm::vec3& point : points) {
        float nearest = walk_to(point, last);
        if (nearest <= most) {
            continue;
        }
        const auto to_box = [&point](const xcore::Aabb& box) { return square_to(box, point); };
        tree_.search(to_box, nearest, [&](std::size_t triangle) {
            if (const float square = square_to(triangles_[triangle], point); square < nearest) {
                nearest = square <= most ? -1.0F : square;
                last = triangle;
            }
        });
        most = std::max(most, nearest);
    }
    return std::max(at_least, std::sqrt(most));
}

}  // namespace xgfx::detail
