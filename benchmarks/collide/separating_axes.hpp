#pragma once

// The exact signed distance between two polytopes, by brute force. The benchmarks and the tests
// both judge GJK and EPA by it, so it shares no code and no method with them.

#include <xcore/geometry/transform.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cfloat>
#include <set>
#include <vector>

namespace bench {

/// How far apart two shapes are along an axis that points from the second to the first.
struct Separation {
    double distance = -DBL_MAX;
    glm::dvec3 axis{0.0, 1.0, 0.0};
};

[[nodiscard]] inline glm::dvec3 place(const xcore::Transform& pose, const glm::dvec3& point) {
    return glm::normalize(glm::dquat(pose.rotation)) * (glm::dvec3(pose.scale) * point) +
           glm::dvec3(pose.position);
}

struct Polytope {
    std::vector<glm::dvec3> points;
    std::vector<std::array<std::size_t, 3>> faces;
    std::vector<std::array<std::size_t, 2>> edges;

    /// A face is any three points with all others on one side.
    explicit Polytope(std::span<const glm::vec3> corners) : points(corners.begin(), corners.end()) {
        std::set<std::array<std::size_t, 2>> pairs;
        for (std::size_t a = 0; a < points.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                for (std::size_t c = 0; c < b; ++c) {
                    if (is_face({a, b, c})) {
                        faces.push_back({a, b, c});
                        pairs.insert({{a, b}, {b, c}, {a, c}});
                    }
                }
            }
        }
        if (points.size() == 2) {
            pairs.insert({0, 1});
        }
        edges.assign(pairs.begin(), pairs.end());
    }

    [[nodiscard]] Polytope posed(const xcore::Transform& pose) const {
        Polytope result = *this;
        for (glm::dvec3& point : result.points) {
            point = place(pose, point);
        }
        return result;
    }

    [[nodiscard]] glm::dvec3 normal(const std::array<std::size_t, 3>& face) const {
        return glm::cross(points[face[1]] - points[face[0]], points[face[2]] - points[face[0]]);
    }

    /// The least and the greatest dot product with `axis`.
    [[nodiscard]] std::array<double, 2> span_along(const glm::dvec3& axis) const {
        std::array<double, 2> span{DBL_MAX, -DBL_MAX};
        for (const glm::dvec3& point : points) {
            span = {std::min(span[0], dot(point, axis)), std::max(span[1], dot(point, axis))};
        }
        return span;
    }

    [[nodiscard]] bool is_face(const std::array<std::size_t, 3>& face) const {
        const auto [least, greatest] = span_along(normal(face));
        const double own = glm::dot(points[face[0]], normal(face));
        return own - least < 1e-12 || greatest - own < 1e-12;
    }
};

/// The signed distance is the greatest separation over all directions. For polytopes that direction
/// belongs to a face, two edges, a corner and an edge, or two corners, so all those are tried.
[[nodiscard]] inline Separation separate(const Polytope& first, const Polytope& second) {
    Separation best;
    const auto try_axis = [&](const glm::dvec3& direction) {
        if (glm::dot(direction, direction) > 0.0) {
            const glm::dvec3 axis = glm::normalize(direction);
            const auto one = first.span_along(axis);
            const auto other = second.span_along(axis);
            best = one[0] - other[1] > best.distance ? Separation{one[0] - other[1], axis} : best;
            best = other[0] - one[1] > best.distance ? Separation{other[0] - one[1], -axis} : best;
        }
    };
    const auto try_features = [&](const Polytope& owner, const Polytope& other) {
        for (const auto& face : owner.faces) {
            try_axis(owner.normal(face));
        }
        for (const auto [from, to] : owner.edges) {
            const glm::dvec3 edge = owner.points[to] - owner.points[from];
            try_axis(glm::cross(edge, {0.3, 0.5, 0.7}));  // For shapes that lie in one line.
            for (const glm::dvec3& point : other.points) {
                try_axis(glm::cross(edge, glm::cross(edge, point - owner.points[from])));
            }
        }
    };
    try_axis({0.0, 1.0, 0.0});  // For two points in one place.
    try_features(first, second);
    try_features(second, first);
    for (const auto [a, b] : first.edges) {
        for (const auto [c, d] : second.edges) {
            try_axis(cross(first.points[b] - first.points[a], second.points[d] - second.points[c]));
        }
    }
    for (const glm::dvec3& one : first.points) {
        for (const glm::dvec3& other : second.points) {
            try_axis(one - other);
        }
    }
    return best;
}

[[nodiscard]] inline std::vector<glm::vec3> box_corners(const glm::vec3& size) {
    std::vector<glm::vec3> corners(8);
    for (unsigned index = 0; index < 8; ++index) {
        corners[index] = size * (glm::vec3(index & 1U, index >> 1U & 1U, index >> 2U) - 0.5F);
    }
    return corners;
}

}  // namespace bench
