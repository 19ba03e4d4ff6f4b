#pragma once

// Samples and blends in one pass, a slot at a time, so that no pose is needed in between.

#include "clips/clip_data.hpp"

namespace xanim::kernels {

/// A trail has only the rotations of a pose: this many floats for each group.
inline constexpr std::size_t trail_group_floats = 4 * detail::lanes;

/// A pose, or a clip at a time.
struct BlendInput {
    const float* values = nullptr;  // The pose, or the clip's still pose.
    float weight = 0.0F;
    const float* cover = nullptr;      // Multiplies the weight, unless null.
    const float* reference = nullptr;  // To take the difference from, in an additive job.
    const detail::ClipData* clip = nullptr;
    float time = 0.0F;  // Within the clip.

    // Unless null, its rotations as they were last blended, whose signs it keeps so that no blend
    // changes its way round. They are zero where it had no weight, and is free to take the short
    // arc. Either all inputs of a job have a trail, or none.
    float* trail = nullptr;
    std::uint64_t voice = 0;  // Inputs of one voice find their short arcs to each other first.

    // The kernel's note of the last row of times that it searched.
    std::uint32_t located_for = UINT32_MAX;
    detail::Moment moment{};
};

/// Takes the weighted mean of the inputs, where `below` has what their weights lack of 1. If it is
/// additive, the mean is one of differences, and is added to `below`.
struct BlendJob {
    const detail::SkeletonData* skeleton = nullptr;
    std::span<BlendInput> inputs{};
    const float* below = nullptr;
    float* result = nullptr;      // May be `below` or an input.
    const float* mask = nullptr;  // A cover that multiplies every weight, unless null.
    bool additive = false;
    // Unless null, the inputs are only merged: their summed weights go here, and the result is
    // their mean with rotations left short, so that it can stand in for them in a later job.
    float* totals = nullptr;
    float* below_trail = nullptr;  // As an input's `trail`.
};

/// Says whether two rotations without trails were so far apart that they may soon pass 180 degrees.
bool blend(const BlendJob& job);

/// The same but quicker, for weights that add up to 1. Covers are ignored. It prefetches the
/// `matrices` that will be made of the result, unless that is null.
bool blend_whole(const detail::SkeletonData& skeleton, std::span<BlendInput> inputs, float* result,
                 const xcore::Affine* matrices = nullptr);

}  // namespace xanim::kernels
