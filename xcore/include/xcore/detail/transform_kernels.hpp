#pragma once

// SIMD loops over transforms, for the scene.

#include <xcore/geometry/transform.hpp>

#include <cstdint>

namespace xcore::detail {

/// Says whether `is_valid` holds for all the transforms.
[[nodiscard]] bool are_valid(std::span<const Transform> transforms);

/// Says whether any of the transforms has a scale below zero on any axis.
[[nodiscard]] bool any_negative_scale(std::span<const Transform> transforms);

/// How large some objects are, and how far away for their size. Both are squared.
struct ScaledDistances {
    static constexpr std::size_t capacity = 128;

    std::array<float, capacity> scales;     ///< Of the axis that is scaled most.
    std::array<float, capacity> distances;  ///< Divided by that scale.
};

/// Measures the transforms at `indices` from `eye`. There are no more of those than fit.
void measure_distances(const Transform* transforms, std::span<const std::uint32_t> indices,
                       const glm::vec3& eye, ScaledDistances& result);

}  // namespace xcore::detail
