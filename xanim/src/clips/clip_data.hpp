#pragma once

// A clip is a pose for all that stands still, and tracks for what moves. A track holds one
// property of eight neighbouring joints as frames, between which a straight line is right: steps
// become two frames at one time, and curves and wide arcs get as many frames as they need. So
// sampling is the same few SIMD instructions for every kind of key, and keeps no cursor.

#include "clips/root_path.hpp"
#include "poses/pose_layout.hpp"

#include <cstdint>

namespace xanim::detail {

struct Track {
    std::uint32_t pose_offset = 0;
    std::uint32_t components = 0;  // Four means a rotation.
    // In `times`. Tracks with equal times share them, and are neighbours.
    std::uint32_t first_time = 0;
    std::uint32_t frame_count = 0;  // At least two.
    // In `floats`: for each component, eight biases and eight steps.
    std::uint32_t first_range = 0;
    std::uint32_t first_key = 0;  // In `shorts`, or `floats` if wide: by frame, component and lane.
    bool wide = false;            // The values span too much for 16 bits.
};

/// Where a time falls in a track.
struct Moment {
    std::uint32_t frame = 0;
    float share = 0.0F;  // Of the way to the next frame.
};

inline constexpr std::uint32_t no_track = UINT32_MAX;

struct ClipData {
    std::string name;
    float duration = 0.0F;
    Skeleton skeleton;
    xcore::CArray<float> still_pose;
    std::vector<Track> tracks;
    std::vector<float> times;
    std::vector<float> floats;
    std::vector<std::int16_t> shorts;
    std::vector<std::uint32_t> slot_tracks;  // For each slot, a place in `tracks` or `no_track`.
    xcore::CArray<float> cover;              // 1 for all that had a channel, moving or not.
    xcore::CArray<float> reference;          // The pose that additive layers measure from.
    std::vector<Event> events;
    std::optional<RootPath> root_path;
};

/// Sets all of `pose`. `time` is within the clip, and `matrices` are as for `sample_tracks`.
void sample_into(const ClipData& clip, float time, xcore::CArray<float>& pose,
                 const xcore::Affine* matrices = nullptr);

/// Checks and packs a description.
[[nodiscard]] ClipData pack_clip(const Skeleton& skeleton, const ClipDesc& desc);

}  // namespace xanim::detail
