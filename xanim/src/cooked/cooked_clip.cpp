// A clip in a cooked model keeps the frames and the quantised keys of its tracks, so loading it is
// copying. The file counts in joints and weights, and says nothing of how a pose lies in memory.

#include <xanim/detail/cooked_clip.hpp>

#include "checks.hpp"
#include "clips/clip_curves.hpp"
#include "clips/clip_data.hpp"

#include <map>

namespace xanim::detail {
namespace {

using xcore::detail::RecordReader;
using xcore::detail::RecordWriter;

static_assert(lanes == 8, "a stored track has eight lanes");

/// A track as the file has it.
struct StoredTrack {
    Property property = Property::position;
    std::size_t first = 0;     ///< The joint or the weight in the first lane.
    std::size_t timeline = 0;  ///< Which of the clip's lists of times it has.
    std::vector<float> ranges{};
    std::vector<std::int16_t> keys{};
    std::vector<float> wide_keys{};
};

constexpr auto track_members = [](auto& record, auto& track) {
    record.choice("property", track.property, {"position", "rotation", "scale", "morph_weight"});
    record.field("first", track.first);
    record.field("timeline", track.timeline);
    record.array("ranges", track.ranges);
    record.array("keys", track.keys);
    record.array("wide_keys", track.wide_keys);
};

constexpr auto timeline_members = [](auto& record, auto& times) { record.array("times", times); };

std::size_t weight_count(const SkeletonData& skeleton) {
    return skeleton.joints.empty()
               ? 0
               : skeleton.weight_offsets.back() + skeleton.joints.back().morph_weights.size() -
                     skeleton.groups() * group_floats;
}

// Calls `visit(pose_offset, components)` for each property in the file's order: the position,
// rotation and scale of each joint, and then all morph weights.
template <typename Visit>
void for_each_property(const SkeletonData& skeleton, const Visit& visit) {
    for (std::size_t joint = 0; joint < skeleton.joints.size(); ++joint) {
        visit(joint_offset(joint), 3);
        visit(joint_offset(joint) + rotation_offset, 4);
        visit(joint_offset(joint) + scale_offset, 3);
    }
    for (std::size_t weight = 0, count = weight_count(skeleton); weight < count; ++weight) {
        visit(skeleton.groups() * group_floats + weight, 1);
    }
}

template <typename T>
std::vector<T> slice_of(const std::vector<T>& all, std::size_t first, std::size_t count) {
    const std::span<const T> part = std::span(all).subspan(first, count);
    return {part.begin(), part.end()};
}

StoredTrack stored_track(const ClipData& clip, const Track& track) {
    const std::size_t weights_start = Access::data(clip.skeleton).groups() * group_floats;
    const std::size_t row = track.components * lanes;
    StoredTrack stored{.ranges = slice_of(clip.floats, track.first_range, 2 * row)};
    if (track.pose_offset >= weights_start) {
        stored.property = Property::morph_weight;
        stored.first = track.pose_offset - weights_start;
    } else {
        stored.property = static_cast<Property>(track.pose_offset % group_floats / rotation_offset);
        stored.first = track.pose_offset / group_floats * lanes;
    }
    if (track.wide) {
        stored.wide_keys = slice_of(clip.floats, track.first_key, track.frame_count * row);
    } else {
        stored.keys = slice_of(clip.shorts, track.first_key, track.frame_count * row);
    }
    return stored;
}

bool all_finite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

bool is_near_unit(float squared_length) {
    return squared_length > 0.9F && squared_length < 1.1F;
}

// The kernels divide by the length of what lies between two rotations, so that may not be zero.
template <typename Key>
void check_rotation_keys(std::span<const Key> keys, std::span<const float> ranges) {
    constexpr std::size_t row = 4 * lanes;
    std::array<float, row> previous{};
    bool is_sound = true;
    for (std::size_t first = 0; first < keys.size(); first += row) {
        std::array<float, lanes> squares{};
        std::array<float, lanes> dots{};
        for (std::size_t start = 0; start < row; start += lanes) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const float value =
                    ranges[2 * start + lane] + static_cast<float>(keys[first + start + lane]) *
                                                   ranges[2 * start + lanes + lane];
                squares[lane] += value * value;
                dots[lane] += value * previous[start + lane];
                previous[start + lane] = value;
            }
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            is_sound &= is_near_unit(squares[lane]) && dots[lane] > -0.1F;
        }
    }
    if (!is_sound) {
        reject("its rotations are not unit quaternions that take the short way");
    }
}

void check_track_values(const StoredTrack& track) {
    float largest_key = 32768.0F;
    for (const float key : track.wide_keys) {
        largest_key = std::max(largest_key, std::abs(key));
    }
    bool is_sound = all_finite(track.wide_keys);
    for (std::size_t index = 0; index < track.ranges.size() / 2; ++index) {
        const float* bias = &track.ranges[index / lanes * 2 * lanes + index % lanes];
        is_sound &= std::isfinite(std::abs(bias[0]) + 2.0F * largest_key * std::abs(bias[lanes]));
    }
    if (!is_sound) {
        reject("its values are too large or not finite");
    }
    if (track.property == Property::rotation) {
        check_rotation_keys<std::int16_t>(track.keys, track.ranges);
        check_rotation_keys<float>(track.wide_keys, track.ranges);
    }
}

std::size_t pose_offset_of(const StoredTrack& track, const SkeletonData& skeleton) {
    const bool morphs = track.property == Property::morph_weight;
    if (track.first % lanes != 0 ||
        track.first >= (morphs ? weight_count(skeleton) : skeleton.joints.size())) {
        reject("it starts at ", track.first, ", which is no multiple of 8 within the skeleton");
    }
    return morphs ? skeleton.groups() * group_floats + track.first
                  : skeleton.offset_of(track.first, track.property, 0);
}

template <typename T>
std::uint32_t append_to(std::vector<T>& all, const std::vector<T>& more) {
    const auto first = static_cast<std::uint32_t>(all.size());
    all.insert(all.end(), more.begin(), more.end());
    return first;
}

// Each of `timelines` is a track that has only its times.
void add_track(const StoredTrack& stored, std::span<const Track> timelines, ClipData& clip) {
    if (stored.timeline >= timelines.size()) {
        reject("it has timeline ", stored.timeline, ", but there are ", timelines.size());
    }
    const SkeletonData& skeleton = Access::data(clip.skeleton);
    Track track = timelines[stored.timeline];
    track.pose_offset = static_cast<std::uint32_t>(pose_offset_of(stored, skeleton));
    track.components = components_of(stored.property);
    track.wide = stored.keys.empty();

    const std::size_t row = track.components * lanes;
    const std::size_t key_count = track.wide ? stored.wide_keys.size() : stored.keys.size();
    if (stored.ranges.size() != 2 * row || key_count != std::uint64_t{track.frame_count} * row ||
        key_count != stored.keys.size() + stored.wide_keys.size()) {
        reject("its ranges or keys do not fit its ", track.frame_count, " frames");
    }
    check_track_values(stored);
    std::uint32_t& slot = clip.slot_tracks[skeleton.cover_index(track.pose_offset) / lanes];
    if (slot != no_track) {
        reject("an earlier track moves the same joints");
    }
    slot = static_cast<std::uint32_t>(clip.tracks.size());
    track.first_range = append_to(clip.floats, stored.ranges);
    track.first_key =
        track.wide ? append_to(clip.floats, stored.wide_keys) : append_to(clip.shorts, stored.keys);
    clip.tracks.push_back(track);
}

void read_tracks(RecordReader& record, ClipData& clip) {
    std::vector<Track> timelines;
    record.each("timelines", sizeof(Track), [&](RecordReader& timeline) {
        std::vector<float> times;
        timeline_members(timeline, times);
        if (times.size() < 2 || !all_finite(times) || !std::ranges::is_sorted(times) ||
            times.front() != 0.0F || times.back() != clip.duration) {
            reject("its times do not rise from 0 to the clip's duration");
        }
        timelines.push_back({.first_time = append_to(clip.times, times),
                             .frame_count = static_cast<std::uint32_t>(times.size())});
    });
    clip.slot_tracks.assign(Access::data(clip.skeleton).slots(), no_track);
    record.each("tracks", sizeof(Track), [&](RecordReader& track) {
        StoredTrack stored;
        track_members(track, stored);
        add_track(stored, timelines, clip);
    });
    clip.times.shrink_to_fit();
    clip.floats.shrink_to_fit();
    clip.shorts.shrink_to_fit();
}

void read_still_pose(RecordReader& record, ClipData& clip) {
    const SkeletonData& skeleton = Access::data(clip.skeleton);
    std::vector<float> still;
    std::vector<std::uint8_t> animated;
    record.array("still", still);
    record.array("animated", animated);
    const std::size_t weights = weight_count(skeleton);
    if (still.size() != 10 * skeleton.joints.size() + weights ||
        animated.size() != 3 * skeleton.joints.size() + weights || !all_finite(still)) {
        reject("its still pose does not fit the skeleton, or is not finite");
    }
    clip.still_pose = skeleton.rest;
    clip.cover.resize(skeleton.slots() * lanes);
    auto value = still.begin();
    auto flag = animated.begin();
    for_each_property(skeleton, [&](std::size_t offset, std::size_t components) {
        clip.cover[skeleton.cover_index(offset)] = *flag++ != 0 ? 1.0F : 0.0F;
        float squared_length = 0.0F;
        for (std::size_t component = 0; component < components; ++component, ++value) {
            clip.still_pose[offset + component * lanes] = *value;
            squared_length += *value * *value;
        }
        if (components == 4 && !is_near_unit(squared_length)) {
            reject("a rotation of its still pose is not a unit quaternion");
        }
    });
}

}  // namespace

void write_clip(RecordWriter& record, const Clip& clip) {
    const ClipData& data = Access::data(clip);
    record.field("name", data.name);
    record.field("duration", data.duration);
    record.list("events", data.events, xcore::detail::event_members);

    const SkeletonData& skeleton = Access::data(data.skeleton);
    std::vector<float> still;
    std::vector<std::uint8_t> animated;
    for_each_property(skeleton, [&](std::size_t offset, std::size_t components) {
        animated.push_back(data.cover[skeleton.cover_index(offset)] > 0.0F ? 1 : 0);
        for (std::size_t component = 0; component < components; ++component) {
            still.push_back(data.still_pose[offset + component * lanes]);
        }
    });
    record.array("still", still);
    record.array("animated", animated);

    std::map<std::uint32_t, std::size_t> timeline_numbers;
    std::vector<std::vector<float>> timelines;
    std::vector<StoredTrack> tracks;
    for (const Track& track : data.tracks) {
        const auto [entry, is_new] =
            timeline_numbers.try_emplace(track.first_time, timelines.size());
        if (is_new) {
            timelines.push_back(slice_of(data.times, track.first_time, track.frame_count));
        }
        tracks.emplace_back(stored_track(data, track)).timeline = entry->second;
    }
    record.list("timelines", timelines, timeline_members);
    record.list("tracks", tracks, track_members);
}

Clip read_clip(RecordReader& record, const Skeleton& skeleton) {
    ClipData clip;
    clip.skeleton = skeleton;
    record.field("name", clip.name);
    record.field("duration", clip.duration);
    if (!std::isfinite(clip.duration) || clip.duration < 0.0F) {
        reject("the duration is ", clip.duration);
    }
    record.list("events", clip.events, xcore::detail::event_members);
    float earliest = 0.0F;
    for (const Event& event : clip.events) {
        if (std::isnan(event.time) || event.time < earliest || event.time > clip.duration) {
            reject("the event '", event.name, "' is out of order or outside the clip");
        }
        earliest = event.time;
    }
    read_still_pose(record, clip);
    read_tracks(record, clip);
    sample_into(clip, 0.0F, clip.reference);
    return Access::make_clip(std::move(clip));
}

ClipDesc unpack_clip(const Clip& clip) {
    return ClipCurves(Access::data(clip)).desc();
}

}  // namespace xanim::detail
