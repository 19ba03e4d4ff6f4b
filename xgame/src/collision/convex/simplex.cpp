// GJK's distance subalgorithm, which finds the point of a simplex that is closest to the origin.
// The closest point comes from signed areas and volumes: where one is negative, the origin is
// beyond the side opposite that vertex, and the search goes on there. A triangle or tetrahedron too
// flat for its signs to be trusted is searched on every side.

#include "collision/convex/simplex.hpp"

namespace xgame::detail {

struct Simplex::Feature {
    Vector closest;
    double distance_squared;
    std::size_t size;
    std::array<unsigned, 3> indices;  // Ascending.
    std::array<double, 3> weights;

    void take_if_closer(const Feature& other) {
        if (other.distance_squared < distance_squared) {
            *this = other;
        }
    }
};

Simplex::Simplex(const Vertex& first, const Vertex& second, const Vertex& third) {
    vertices_[0] = first;
    vertices_[1] = second;
    vertices_[2] = third;
    keep(on_triangle(0, 1, 2));
}

inline Simplex::Feature Simplex::on_edge(unsigned from, unsigned to) const {
    const Vector& start = vertices_[from].point;
    const Vector& end = vertices_[to].point;
    const Vector edge = end - start;
    const double along = -glm::dot(start, edge);
    const double length_squared = squared(edge);
    if (along >= length_squared) {
        return {end, squared(end), 1, {to}, {1.0}};
    }
    if (along <= 0.0) {
        return {start, squared(start), 1, {from}, {1.0}};
    }
    const double share = along / length_squared;
    const Vector closest = start + edge * share;
    return {closest, squared(closest), 2, {from, to}, {1.0 - share, share}};
}

Simplex::Feature Simplex::on_triangle(unsigned first, unsigned second, unsigned third) const {
    const Vector& a = vertices_[first].point;
    const Vector& b = vertices_[second].point;
    const Vector& c = vertices_[third].point;
    const Vector ab = b - a;
    const Vector ac = c - a;
    const Vector normal = glm::cross(ab, ac);
    const double total = squared(normal);
    const bool flat = total <= 1e-20 * squared(ab) * squared(ac);

    const Vector across = glm::cross(normal, a);
    const double for_b = -glm::dot(across, ac);
    const double for_c = glm::dot(across, ab);
    const double for_a = total - for_b - for_c;
    if (!flat && for_a > 0.0 && for_b > 0.0 && for_c > 0.0) {
        const double scale = 1.0 / total;
        const Vector closest = normal * (glm::dot(normal, a) * scale);
        return {closest,
                squared(closest),
                3,
                {first, second, third},
                {for_a * scale, for_b * scale, for_c * scale}};
    }
    Feature best{c, squared(c), 1, {third}, {1.0}};
    if (flat || for_a <= 0.0) {
        best = on_edge(second, third);
    }
    if (flat || for_b <= 0.0) {
        best.take_if_closer(on_edge(first, third));
    }
    if (flat || for_c <= 0.0) {
        best.take_if_closer(on_edge(first, second));
    }
    return best;
}

// The face opposite the newest vertex held the last closest point, so it has nothing new to give.
Simplex::Feature Simplex::on_tetrahedron() const {
    const Vector& tip = vertices_[3].point;
    const Vector a = vertices_[0].point - tip;
    const Vector b = vertices_[1].point - tip;
    const Vector c = vertices_[2].point - tip;
    const Vector bc = glm::cross(b, c);
    const double volume = glm::dot(a, bc);
    const bool flat = volume * volume <= 1e-28 * squared(a) * squared(b) * squared(c);

    const double sign = -std::copysign(1.0, volume);
    const bool outside_a = flat || sign * glm::dot(tip, bc) < 0.0;
    const bool outside_b = flat || sign * glm::dot(tip, glm::cross(c, a)) < 0.0;
    const bool outside_c = flat || sign * glm::dot(tip, glm::cross(a, b)) < 0.0;
    if (!outside_a && !outside_b && !outside_c) {
        return {Vector(0.0), 0.0, 4, {}, {}};
    }
    Feature best{tip, squared(tip), 1, {3}, {1.0}};
    if (outside_a) {
        best = on_triangle(1, 2, 3);
    }
    if (outside_b) {
        best.take_if_closer(on_triangle(0, 2, 3));
    }
    if (outside_c) {
        best.take_if_closer(on_triangle(0, 1, 3));
    }
    return best;
}

inline void Simplex::keep(const Feature& feature) {
    closest_ = feature.closest;
    size_ = feature.size;
    weights_ = feature.weights;
    if (size_ < 4) {
        for (std::size_t index = 0; index < size_; ++index) {
            vertices_[index] = vertices_[feature.indices[index]];
        }
    }
}

bool Simplex::add(const Vertex& vertex) {
    vertices_[size_] = vertex;
    const Feature feature = size_ == 1   ? on_edge(0, 1)
                            : size_ == 2 ? on_triangle(0, 1, 2)
                                         : on_tetrahedron();
    if (feature.distance_squared >= squared(closest_)) {
        return false;
    }
    keep(feature);
    return true;
}

void Simplex::shift(const Vector& offset) {
    for (std::size_t index = 0; index < size_; ++index) {
        vertices_[index].point += offset;
    }
    if (size_ == 1) {
        closest_ = vertices_[0].point;
    } else {
        keep(size_ == 2 ? on_edge(0, 1) : on_triangle(0, 1, 2));
    }
}

Vector Simplex::on_second() const {
    Vector sum = vertices_[0].on_second;
    for (std::size_t index = 1; index < size_ && index < weights_.size(); ++index) {
        sum += (vertices_[index].on_second - vertices_[0].on_second) * weights_[index];
    }
    return sum;
}

}  // namespace xgame::detail
