#pragma once

#include "collision/convex/convex.hpp"

namespace xgame::detail {

/// A point of the Minkowski difference of two cores.
struct Vertex {
    Vector point;
    Vector on_second;
};

[[nodiscard]] inline Vertex support(const ConvexShape& first, const ConvexShape& second,
                                    const Vector& direction) {
    const Vector on_second = second.support(-direction);
    return {first.support(direction) - on_second, on_second};
}

/// One to four vertices, and the point between them that is closest to the origin.
class Simplex {
public:
    explicit Simplex(const Vertex& vertex) : closest_(vertex.point) {
        vertices_[0] = vertex;
        weights_[0] = 1.0;
    }
    Simplex(const Vertex& first, const Vertex& second, const Vertex& third);

    /// Keeps only the vertices that the closest point needs: four if they hold the origin. If the
    /// new one brings it no closer, changes nothing and returns false.
    bool add(const Vertex& vertex);
    /// Follows a move of the first shape. There must be fewer than four vertices.
    void shift(const Vector& offset);

    [[nodiscard]] std::span<const Vertex> vertices() const { return {vertices_.data(), size_}; }
    [[nodiscard]] const Vector& closest() const { return closest_; }
    /// The point of the second core that gives `closest`, unless there are four vertices.
    [[nodiscard]] Vector on_second() const;

private:
    struct Feature;

    [[nodiscard]] Feature on_edge(unsigned from, unsigned to) const;
    [[nodiscard]] Feature on_triangle(unsigned first, unsigned second, unsigned third) const;
    [[nodiscard]] Feature on_tetrahedron() const;
    void keep(const Feature& feature);

    std::array<Vertex, 4> vertices_;
    std::array<double, 3> weights_;
    std::size_t size_ = 1;
    Vector closest_;
};

}  // namespace xgame::detail
