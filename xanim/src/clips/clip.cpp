#include <xanim/clip.hpp>

#include "checks.hpp"
#include "clips/track_builder.hpp"
#include "simd/kernels.hpp"

#include <algorithm>

namespace xanim {

using detail::Access;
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

}  // namespace

Clip::Clip(const Skeleton& skeleton, const ClipDesc& desc) {
    auto data = std::make_shared<detail::ClipData>();
    data->name = desc.name;
    data->skeleton = skeleton;
    data->still_pose = Access::data(skeleton).rest;
    xcore::with_context(xcore::concat("clip '", desc.name, "'"), [&] {
        data->duration = checked_duration(skeleton, desc);
        detail::build_tracks(desc.channels, *data);
    });
    data_ = std::move(data);
}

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
           bytes(data_->floats) + bytes(data_->shorts);
}

void sample(const Clip& clip, float time, Pose& pose) {
    const detail::ClipData& data = Access::data(clip);
    if (data.skeleton != pose.skeleton()) {
        reject("clip '", data.name, "' is for another skeleton");
    }
    detail::require_finite(time, "time");
    Access::values(pose) = data.still_pose;
    kernels::sample_tracks(data, std::clamp(time, 0.0F, data.duration),
                           Access::values(pose).data());
}

}  // namespace xanim
