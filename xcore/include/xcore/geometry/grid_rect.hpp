#pragma once

#include <xcore/geometry/math.hpp>

namespace xcore {

/// The cells or samples of a grid from `lower` up to, but not including, `upper`.
struct GridRect {
    glm::ivec2 lower{0};
    glm::ivec2 upper{0};

    [[nodiscard]] bool empty() const { return lower.x >= upper.x || lower.y >= upper.y; }
    [[nodiscard]] glm::ivec2 size() const { return empty() ? glm::ivec2(0) : upper - lower; }
    /// How many cells it holds.
    [[nodiscard]] std::size_t area() const {
        return static_cast<std::size_t>(size().x) * static_cast<std::size_t>(size().y);
    }

    [[nodiscard]] bool contains(glm::ivec2 cell) const {
        return cell.x >= lower.x && cell.y >= lower.y && cell.x < upper.x && cell.y < upper.y;
    }

    /// With `margin` more cells on every side.
    [[nodiscard]] GridRect grown(int margin) const { return {lower - margin, upper + margin}; }

    /// Grows to hold `other`.
    void add(const GridRect& other) {
        if (empty()) {
            *this = other;
        } else if (!other.empty()) {
            lower = (glm::min)(lower, other.lower);
            upper = (glm::max)(upper, other.upper);
        }
    }

    friend bool operator==(const GridRect&, const GridRect&) = default;
};

/// The cells that are in both. It may be empty.
[[nodiscard]] inline GridRect intersection(const GridRect& first, const GridRect& second) {
    return {(glm::max)(first.lower, second.lower), (glm::min)(first.upper, second.upper)};
}

}  // namespace xcore
