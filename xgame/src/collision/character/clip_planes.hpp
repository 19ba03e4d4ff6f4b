#pragma once

#include "collision/convex/cast.hpp"

#include <algorithm>

namespace xgame::detail {

/// The planes of the surfaces that are in the way of a move, each through the origin.
class ClipPlanes {
public:
    static constexpr std::size_t capacity = 12;

    /// `normal` has length 1. Those past the capacity are dropped.
    void add(const Vector& normal) {
        if (count_ < capacity) {
            normals_[count_++] = normal;
        }
    }
    [[nodiscard]] std::span<const Vector> normals() const { return {normals_.data(), count_}; }

    /// The move nearest to `wanted` that goes into none of them: itself, its slide along one plane
    /// or along the crease between two, or nothing.
    [[nodiscard]] Vector clip(const Vector& wanted) const {
        Vector best(0.0);
        const auto consider = [&](const Vector& move) {
            if (squared(move) > squared(best) && is_free(move)) {
                best = move;
            }
        };
        consider(wanted);
        for (std::size_t first = 0; first < count_; ++first) {
            consider(wanted - normals_[first] * glm::dot(wanted, normals_[first]));
            for (std::size_t second = 0; second < first; ++second) {
                const Vector crease = glm::cross(normals_[first], normals_[second]);
                if (squared(crease) > 1e-12) {
                    consider(crease * (glm::dot(wanted, crease) / squared(crease)));
                }
            }
        }
        return squared(best) > 1e-12 * squared(wanted) ? best : Vector(0.0);
    }

private:
    // Stricter than a sweep, which must not stop at what was allowed here.
    [[nodiscard]] bool is_free(const Vector& move) const {
        const double slack = -0.5 * grazing * glm::length(move);
        return std::ranges::all_of(
            normals(), [&](const Vector& normal) { return glm::dot(move, normal) >= slack; });
    }

    std::array<Vector, capacity> normals_{};
    std::size_t count_ = 0;
};

}  // namespace xgame::detail
