#include <xanim/clip.hpp>

#include "checks.hpp"
#include "clips/track_builder.hpp"
#include "simd/kernels.hpp"

#include <algorithm>

namespace xanim {

using detail::Access;
using detail::ClipData;
using detail::reject;

namespace {

const char* fault_in(const Channel& channel) {
    if (channel.keys.empty()) {
        return "has no keys";
    }
    for (const Key& key : channel.keys) {
        if (!std::isfinite(key.time) || !xcore::is_finite(key.value) ||
            !xcore::is_finite(key.in_tangent) || !xcore::is_finite(key.out_tangent)) {
            return "has a key that is not finite";
        }
        if (channel.property == Property::rotation && key.value == glm::vec4(0.0F)) {
            return "has a rotation of length zero";
        }
    }
    return std::ranges::is_sorted(channel.keys, {}, &Key::time) ? nullptr : "has keys out of order";
}

float checked_duration(const Skeleton& skeleton, const ClipDesc& desc) {
    float last_key = 0.0F;
    for (const Channel& channel : desc.channels) {
        const Joint& joint = Access::data(skeleton).at(channel.joint);
        if (const char* fault = fault_in(channel)) {
            reject("a channel of '", joint.name, "' ", fault);
        }
        last_key = std::max(last_key, channel.keys.back().time);
    }
    const float duration = desc.duration.value_or(last_key);
    if (!std::isfinite(duration) || duration < 0.0F) {
        reject("the duration is ", duration);
    }
    return duration;
}

// Of those at one time, the earlier to be added stays first.
void add_events(std::span<const Event> events, ClipData& clip) {
    for (const Event& event : events) {
        if (std::isnan(event.time) || event.time < 0.0F || event.time > clip.duration) {
            reject("clip '", clip.name, "' lasts ", clip.duration, " s, and its event '",
                   event.name, "' is at ", event.time);
        }
        clip.events.insert(std::ranges::upper_bound(clip.events, event.time, {}, &Event::time),
                           event);
    }
}

}  // namespace

void detail::sample_into(const ClipData& clip, float time, xcore::CArray<float>& pose,
                         const xcore::Affine* matrices) {
    pose = clip.still_pose;
    kernels::sample_tracks(clip, time, pose.data(), matrices);
}

ClipData detail::pack_clip(const Skeleton& skeleton, const ClipDesc& desc) {
    ClipData clip;
    clip.name = desc.name;
    clip.skeleton = skeleton;
    clip.still_pose = Access::data(skeleton).rest;
    xcore::with_context(xcore::concat("clip '", desc.name, "'"), [&] {
        clip.duration = checked_duration(skeleton, desc);
        build_tracks(desc.channels, clip);
    });
    add_events(desc.events, clip);
    sample_into(clip, 0.0F, clip.reference);
    return clip;
}

Clip Access::make_clip(ClipData data) {
    return Clip(std::move(data));
}

Clip::Clip(ClipData data) : data_(std::make_shared<const ClipData>(std::move(data))) {}

Clip::Clip(const Skeleton& skeleton, const ClipDesc& desc)
    : Clip(detail::pack_clip(skeleton, desc)) {}

const std::string& Clip::name() const {
    return data_->name;
}

float Clip::duration() const {
    return data_->duration;
}

const Skeleton& Clip::skeleton() const {
    return data_->skeleton;
}

std::size_t Clip::byte_size() const {
    const auto bytes = [](const auto& array) { return std::span(array).size_bytes(); };
    return bytes(data_->still_pose) + bytes(data_->tracks) + bytes(data_->times) +
           bytes(data_->floats) + bytes(data_->shorts) + bytes(data_->slot_tracks) +
           bytes(data_->cover) + bytes(data_->reference);
}

std::span<const Event> Clip::events() const {
    return data_->events;
}

Clip Clip::with_events(const std::vector<Event>& events) const {
    ClipData changed = *data_;
    add_events(events, changed);
    return Clip(std::move(changed));
}

Clip Clip::with_reference(const Pose& reference) const {
    detail::require_skeleton(reference.skeleton(), skeleton(), "the reference pose");
    ClipData changed = *data_;
    changed.reference = Access::values(reference);
    return Clip(std::move(changed));
}

void sample(const Clip& clip, float time, Pose& pose) {
    const ClipData& data = Access::data(clip);
    detail::require_skeleton(data.skeleton, pose.skeleton(), "clip '", data.name, "'");
    detail::require_finite(time, "time");
    detail::sample_into(data, std::clamp(time, 0.0F, data.duration), Access::values(pose));
}

}  // namespace xanim
