#include "assets/surface_distance.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t leaf_size = 6;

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

SurfaceDistance::SurfaceDistance(const Tile& tile) : triangles_(tile.indices.size() / 3) {
    for (std::size_t corner = 0; corner < tile.indices.size(); ++corner) {
        triangles_[corner / 3][corner % 3] = tile.positions[tile.indices[corner]];
    }
    build({1, 0, triangles_.size()});
}

void SurfaceDistance::build(const Branch& branch) {
    const std::span own = std::span(triangles_).subspan(branch.first, branch.count);
    xcore::Aabb box;
    for (const auto& [first, second, third] : own) {
        box.add(
            {glm::min(glm::min(first, second), third), glm::max(glm::max(first, second), third)});
    }
    boxes_.resize(std::max(boxes_.size(), branch.node + 1));
    boxes_[branch.node] = box;
    if (branch.count <= leaf_size) {
        return;
    }
    const glm::vec3 size = box.half_size();
    const int wider = size.x > size.y ? 0 : 1;
    const int axis = size[wider] > size.z ? wider : 2;
    std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {},
                             [axis](const Corners& corners) {
                                 return corners[0][axis] + corners[1][axis] + corners[2][axis];
                             });
    for (const Branch& half : branch.halves()) {
        build(half);
    }
}

float SurfaceDistance::farthest(std::span<const glm::vec3> points, float at_least) const {
    Search search{{}, at_least * at_least, 0.0F, 0};
    for (const glm::vec3& point : points) {
        search.point = point;
        search.nearest = square_to(triangles_[search.triangle], point);
        descend({1, 0, triangles_.size()}, search);
        search.enough = std::max(search.enough, search.nearest);
    }
    return std::max(at_least, std::sqrt(search.enough));
}

void SurfaceDistance::descend(const Branch& branch, Search& search) const {
    if (search.nearest <= search.enough ||
        square_to(boxes_[branch.node], search.point) >= search.nearest) {
        return;
    }
    if (branch.count > leaf_size) {
        const std::array<Branch, 2> halves = branch.halves();
        const bool swap = square_to(boxes_[halves[1].node], search.point) <
                          square_to(boxes_[halves[0].node], search.point);
        descend(halves[swap ? 1 : 0], search);
        descend(halves[swap ? 0 : 1], search);
        return;
    }
    for (std::size_t index = branch.first; index < branch.first + branch.count; ++index) {
        if (const float square = square_to(triangles_[index], search.point);
            square < search.nearest) {
            search.nearest = square;
            search.triangle = index;
        }
    }
}

}  // namespace xgfx::detail
