// The points are joined into triangles, shortest edges first. That needs no special case for a
// grid, whose squares have no best diagonal, nor for a line, which gets edges and no triangles.

#include <xanim/blend_space.hpp>

#include "checks.hpp"

#include <bitset>

namespace xanim {
namespace {

constexpr std::size_t most_points = 64;

using Places = std::vector<glm::dvec2>;
using Edge = std::array<std::size_t, 2>;
using Triangle = std::array<std::size_t, 3>;

// Twice the triangle's area, and negative if it winds clockwise.
double area(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// How far along the edge its nearest place to `place` is, from 0 to 1.
double share_along(const Places& places, const Edge& edge, const glm::dvec2& place) {
    const glm::dvec2 way = places[edge[1]] - places[edge[0]];
    return std::clamp(glm::dot(place - places[edge[0]], way) / glm::dot(way, way), 0.0, 1.0);
}

// Rounding can put a point just beside the line that it was meant to be on.
bool passes_a_point(const Places& places, const Edge& edge) {
    const glm::dvec2 way = places[edge[1]] - places[edge[0]];
    return std::ranges::any_of(places, [&](const glm::dvec2& place) {
        const double share = share_along(places, edge, place);
        return share > 0.0 && share < 1.0 &&
               std::abs(area(places[edge[0]], places[edge[1]], place)) < 1e-5 * glm::dot(way, way);
    });
}

bool cross(const Places& places, const Edge& first, const Edge& second) {
    const auto splits = [&](const Edge& line, const Edge& ends) {
        return area(places[line[0]], places[line[1]], places[ends[0]]) *
                   area(places[line[0]], places[line[1]], places[ends[1]]) <
               0.0;
    };
    const bool meet = std::ranges::find_first_of(first, second) != first.end();
    return !meet && splits(first, second) && splits(second, first);
}

std::vector<Edge> find_edges(const Places& places) {
    std::vector<std::pair<double, Edge>> by_length;
    for (std::size_t second = 0; second < places.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            by_length.push_back({glm::distance(places[first], places[second]), {first, second}});
        }
    }
    std::ranges::sort(by_length);
    std::vector<Edge> edges;
    for (const auto& candidate : by_length) {
        const auto crosses = [&](const Edge& edge) {
            return cross(places, edge, candidate.second);
        };
        if (!passes_a_point(places, candidate.second) && std::ranges::none_of(edges, crosses)) {
            edges.push_back(candidate.second);
        }
    }
    return edges;
}

glm::dvec3 corner_weights(const Places& places, const Triangle& triangle, const glm::dvec2& place) {
    const glm::dvec2& a = places[triangle[0]];
    const glm::dvec2& b = places[triangle[1]];
    const glm::dvec2& c = places[triangle[2]];
    return glm::dvec3(area(b, c, place), area(c, a, place), area(a, b, place)) / area(a, b, c);
}

bool is_inside(const glm::dvec3& weights) {
    return weights.x > 0.0 && weights.y > 0.0 && weights.z > 0.0;
}

std::vector<Triangle> find_triangles(const Places& places, std::span<const Edge> edges) {
    std::array<std::bitset<most_points>, most_points> joined{};
    for (const auto& [first, second] : edges) {
        joined[first][second] = true;
    }
    std::vector<Triangle> triangles;
    for (const auto& [first, second] : edges) {
        for (std::size_t third = second + 1; third < places.size(); ++third) {
            const Triangle triangle{first, second, third};
            const auto holds = [&](const glm::dvec2& place) {
                const auto point = static_cast<std::size_t>(&place - places.data());
                return std::ranges::count(triangle, point) == 0 &&
                       is_inside(corner_weights(places, triangle, place));
            };
            if (joined[first][third] && joined[second][third] &&
                std::ranges::none_of(places, holds)) {
                triangles.push_back(triangle);
            }
        }
    }
    return triangles;
}

}  // namespace

struct BlendSpace::Data {
    std::vector<BlendPoint> points;
    Places places;
    std::vector<Edge> edges;
    std::vector<Triangle> triangles;

    [[nodiscard]] std::array<BlendShare, 3> shares(const glm::dvec2& place) const {
        for (const Triangle& triangle : triangles) {
            if (const glm::dvec3 exact = corner_weights(places, triangle, place);
                is_inside(exact)) {
                const glm::vec3 weights(exact);
                return {
                    {{triangle[0], weights.x}, {triangle[1], weights.y}, {triangle[2], weights.z}}};
            }
        }
        std::array<BlendShare, 3> nearest{{{0, 1.0F}}};
        glm::dvec2 best = places[0];
        for (const Edge& edge : edges) {
            const double share = share_along(places, edge, place);
            const glm::dvec2 found = glm::mix(places[edge[0]], places[edge[1]], share);
            // Their distances would round to the same number if the place were far away.
            if (glm::dot(found - best, place - (found + best) / 2.0) > 0.0) {
                best = found;
                nearest = {{{edge[0], static_cast<float>(1.0 - share)},
                            {edge[1], static_cast<float>(share)}}};
            }
        }
        return nearest;
    }
};

BlendSpace::BlendSpace(std::vector<BlendPoint> points) {
    if (points.empty() || points.size() > most_points) {
        detail::reject("a blend space takes 1 to ", most_points, " points, not ", points.size());
    }
    auto data = std::make_shared<Data>();
    for (const auto& [clip, x, y] : points) {
        detail::require_skeleton(clip.skeleton(), points.front().clip.skeleton(), "clip '",
                                 clip.name(), "'");
        if (!std::isfinite(x) || !std::isfinite(y)) {
            detail::reject("the place of clip '", clip.name(), "' is not finite");
        }
        if (std::ranges::count(data->places, glm::dvec2(x, y)) != 0) {
            detail::reject("clip '", clip.name(), "' is at the same place as another");
        }
        data->places.emplace_back(x, y);
    }
    data->edges = find_edges(data->places);
    data->triangles = find_triangles(data->places, data->edges);
    data->points = std::move(points);
    data_ = std::move(data);
}

std::span<const BlendPoint> BlendSpace::points() const {
    return data_->points;
}

std::array<BlendShare, 3> BlendSpace::shares(float x, float y) const {
    detail::require_finite({x, y, 0.0F}, "blend parameter");
    std::array<BlendShare, 3> shares = data_->shares({x, y});
    std::ranges::sort(shares, [](const BlendShare& first, const BlendShare& second) {
        return std::pair(second.weight, first.point) < std::pair(first.weight, second.point);
    });
    return shares;
}

}  // namespace xanim
