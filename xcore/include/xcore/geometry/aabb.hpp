#pragma once

#include <xcore/geometry/transform.hpp>

#include <cfloat>

namespace xcore {

/// A box along the axes, its faces included. A default box is empty.
struct Aabb {
    glm::vec3 lower{FLT_MAX};
    glm::vec3 upper{-FLT_MAX};

    [[nodiscard]] bool empty() const {
        return lower.x > upper.x || lower.y > upper.y || lower.z > upper.z;
    }
    [[nodiscard]] glm::vec3 center() const { return lower * 0.5F + upper * 0.5F; }
    [[nodiscard]] glm::vec3 half_size() const { return upper * 0.5F - lower * 0.5F; }

    /// Grows to hold `other`.
    void add(const Aabb& other) {
        lower = (glm::min)(lower, other.lower);
        upper = (glm::max)(upper, other.upper);
    }
    void add(const glm::vec3& point) { add(Aabb{point, point}); }

    [[nodiscard]] bool contains(const Aabb& other) const {
        return glm::all(glm::lessThanEqual(lower, other.lower)) &&
               glm::all(glm::lessThanEqual(other.upper, upper));
    }
    [[nodiscard]] bool contains(const glm::vec3& point) const {
        return contains(Aabb{point, point});
    }
};

[[nodiscard]] inline bool overlaps(const Aabb& first, const Aabb& second) {
    return glm::all(glm::lessThanEqual(first.lower, second.upper)) &&
           glm::all(glm::lessThanEqual(second.lower, first.upper));
}

/// The smallest box that holds `box` after `matrix`. An empty box stays empty.
[[nodiscard]] inline Aabb transform_box(const Affine& matrix, const Aabb& box) {
    if (box.empty()) {
        return box;
    }
    const glm::vec3 center = transform_point(matrix, box.center());
    const Affine absolute{
        {glm::abs(matrix.rows[0]), glm::abs(matrix.rows[1]), glm::abs(matrix.rows[2])}};
    const glm::vec3 half_size = transform_vector(absolute, box.half_size());
    return {center - half_size, center + half_size};
}

/// Replaces each box by `transform_box` of its matrix, with SIMD. Throws if the sizes differ.
void transform_boxes(std::span<const Affine> matrices, std::span<Aabb> boxes);

}  // namespace xcore
