#pragma once

#include "collision/convex/simplex.hpp"

#include <cstdint>
#include <optional>

namespace xgame::detail {

/// A convex hull that grows a vertex at a time, without allocating.
template <std::size_t Capacity>
class Polytope {
public:
    struct Face {
        Vector normal;                         ///< Outwards.
        double offset;                         ///< Of its plane from the origin, along the normal.
        std::array<std::uint16_t, 3> corners;  ///< Counter-clockwise from outside.
    };

    /// Makes a tetrahedron of `seeds`, which are in general position, and of points from
    /// `support_of`. If the shape has no volume, returns instead a direction in which it is flat.
    template <typename Support>
    std::optional<Vector> start(std::span<const Vertex> seeds, const Support& support_of) {
        vertex_count_ = 0;
        face_count_ = 0;
        for (const Vertex& seed : seeds) {
            push_vertex(seed);
        }
        while (vertex_count_ < 4) {
            const Vector direction = new_direction();
            const Vertex front = support_of(direction);
            const Vertex back = support_of(-direction);
            const double ahead = glm::dot(front.point - vertices_[0].point, direction);
            const double behind = glm::dot(vertices_[0].point - back.point, direction);
            if ((glm::max)(ahead, behind) <= flatness) {
                return direction;
            }
            push_vertex(ahead > behind ? front : back);
        }
        if (glm::dot(area_of(0, 1, 2), vertices_[3].point - vertices_[0].point) > 0.0) {
            std::swap(vertices_[0], vertices_[1]);
        }
        push_face(0, 1, 2);
        push_face(1, 0, 3);
        push_face(2, 1, 3);
        push_face(0, 2, 3);
        return std::nullopt;
    }

    /// Replaces the faces that `vertex` is above by a fan round it. Returns false, and changes
    /// nothing, if there are none, if there is no room, or if rounding has left them in primitives.
    bool add(const Vertex& vertex) {
        if (vertex_count_ == Capacity) {
            return false;
        }
        std::size_t lit_count = 0;
        for (std::size_t index = 0; index < face_count_; ++index) {
            const Face& face = faces_[index];
            lit_[lit_count] = static_cast<std::uint16_t>(index);
            lit_count += glm::dot(face.normal, vertex.point) - face.offset > coplanar ? 1 : 0;
        }
        const std::size_t rim_count = find_rim(lit_count);
        if (rim_count < 3 || rim_count > lit_count + 2) {
            return false;
        }
        // Last first, so that the face which fills a gap is never one still to go.
        while (lit_count > 0) {
            faces_[lit_[--lit_count]] = faces_[--face_count_];
        }
        const auto tip = static_cast<std::uint16_t>(vertex_count_);
        push_vertex(vertex);
        for (std::size_t index = 0; index < rim_count; ++index) {
            push_face(rim_[index][0], rim_[index][1], tip);
        }
        return true;
    }

    [[nodiscard]] bool full() const { return vertex_count_ == Capacity; }
    [[nodiscard]] std::span<const Face> faces() const { return {faces_.data(), face_count_}; }
    [[nodiscard]] const Vertex& vertex(std::size_t index) const { return vertices_[index]; }

private:
    using Edge = std::array<std::uint16_t, 2>;

    static constexpr double flatness = 1e-7;
    static constexpr double coplanar = 1e-11;

    void push_vertex(const Vertex& vertex) {
        marks_[vertex_count_].fill(0);
        vertices_[vertex_count_++] = vertex;
    }

    [[nodiscard]] Vector area_of(std::size_t a, std::size_t b, std::size_t c) const {
        const Vector& corner = vertices_[c].point;
        return glm::cross(vertices_[a].point - corner, vertices_[b].point - corner);
    }

    void push_face(std::uint16_t a, std::uint16_t b, std::uint16_t c) {
        const Vector normal = unit_or(area_of(a, b, c), up);
        faces_[face_count_++] = {normal, glm::dot(normal, vertices_[c].point), {a, b, c}};
    }

    // At right angles to all that there is so far.
    [[nodiscard]] Vector new_direction() const {
        if (vertex_count_ == 1) {
            return up;
        }
        if (vertex_count_ == 3) {
            return unit_or(area_of(0, 1, 2), up);
        }
        const Vector line = unit_or(vertices_[1].point - vertices_[0].point, up);
        const Vector other = std::abs(line.y) < 0.9 ? up : Vector(1.0, 0.0, 0.0);
        return glm::normalize(other - line * glm::dot(line, other));
    }

    template <typename Visit>
    void for_each_lit_edge(std::size_t lit_count, const Visit& visit) const {
        for (std::size_t index = 0; index < lit_count; ++index) {
            const auto [a, b, c] = faces_[lit_[index]].corners;
            visit(a, b);
            visit(b, c);
            visit(c, a);
        }
    }

    // The rim is made of the lit faces' edges that no lit face has in reverse.
    std::size_t find_rim(std::size_t lit_count) {
        std::size_t count = 0;
        for_each_lit_edge(lit_count, [&](std::uint16_t from, std::uint16_t to) {
            marks_[from][to / 64] |= std::uint64_t{1} << (to % 64U);
        });
        for_each_lit_edge(lit_count, [&](std::uint16_t from, std::uint16_t to) {
            rim_[count] = {from, to};
            count += ~marks_[to][from / 64] >> (from % 64U) & 1U;
        });
        for_each_lit_edge(lit_count,
                          [&](std::uint16_t from, std::uint16_t to) { marks_[from][to / 64] = 0; });
        return count;
    }

    // Each vertex brings at most two more faces. Nothing is initialised before it is used.
    std::array<Vertex, Capacity> vertices_;
    std::array<Face, 2 * Capacity> faces_;
    std::array<std::uint16_t, 2 * Capacity> lit_;
    std::array<Edge, 6 * Capacity> rim_;
    std::array<std::array<std::uint64_t, Capacity / 64>, Capacity> marks_;
    std::size_t vertex_count_ = 0;
    std::size_t face_count_ = 0;
};

}  // namespace xgame::detail
