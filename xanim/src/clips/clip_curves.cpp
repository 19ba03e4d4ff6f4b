#include "clips/clip_curves.hpp"

#include <algorithm>
#include <map>

namespace xanim::detail {
namespace {

// `offset` is where the property starts in a pose. What stands still gets one key.
std::vector<Key> unpack_keys(const ClipData& clip, std::size_t offset, int components) {
    const std::size_t lane = offset % lanes;
    const std::uint32_t number =
        clip.slot_tracks[Access::data(clip.skeleton).cover_index(offset) / lanes];
    if (number == no_track) {
        Key key;
        for (int component = 0; component < components; ++component) {
            key.value[component] = clip.still_pose[offset + component * lanes];
        }
        return {key};
    }

    const Track& track = clip.tracks[number];
    std::vector<Key> keys(track.frame_count);
    for (std::size_t frame = 0; frame < keys.size(); ++frame) {
        keys[frame].time = clip.times[track.first_time + frame];
        for (int component = 0; component < components; ++component) {
            const std::size_t at =
                track.first_key + (frame * components + component) * lanes + lane;
            const float* bias = &clip.floats[track.first_range + 2 * component * lanes + lane];
            const float stored = track.wide ? clip.floats[at] : static_cast<float>(clip.shorts[at]);
            keys[frame].value[component] = *bias + stored * bias[lanes];
        }
    }
    const auto is_as_first = [&](const Key& key) { return key.value == keys.front().value; };
    keys.resize(std::ranges::all_of(keys, is_as_first) ? 1 : keys.size());
    return keys;
}

}  // namespace

ClipCurves::ClipCurves(const ClipData& clip)
    : skeleton_(clip.skeleton),
      desc_{.name = clip.name, .duration = clip.duration, .events = clip.events} {
    const SkeletonData& layout = Access::data(skeleton_);
    const auto unpack = [&](std::size_t joint, Property property, std::size_t morph) {
        const std::size_t offset = layout.offset_of(joint, property, morph);
        if (clip.cover[layout.cover_index(offset)] == 0.0F) {
            return -1;
        }
        desc_.channels.push_back({.joint = joint,
                                  .property = property,
                                  .keys = unpack_keys(clip, offset, components_of(property)),
                                  .morph = morph});
        return static_cast<int>(desc_.channels.size()) - 1;
    };
    for (std::size_t joint = 0; joint < skeleton_.size(); ++joint) {
        channel_numbers_.push_back({unpack(joint, Property::position, 0),
                                    unpack(joint, Property::rotation, 0),
                                    unpack(joint, Property::scale, 0)});
        for (std::size_t morph = 0; morph < layout.joints[joint].morph_weights.size(); ++morph) {
            unpack(joint, Property::morph_weight, morph);
        }
    }
}

const Channel* ClipCurves::channel(std::size_t joint, Property property) const {
    const int number = channel_numbers_[joint][static_cast<std::size_t>(property)];
    return number < 0 ? nullptr : &desc_.channels[number];
}

xcore::Transform ClipCurves::transform(std::size_t joint, Instant instant) const {
    xcore::Transform result = skeleton_.joints()[joint].rest;
    if (const Channel* position = channel(joint, Property::position)) {
        result.position = evaluate(*position, instant.time, instant.side);
    }
    if (const Channel* rotation = channel(joint, Property::rotation)) {
        const glm::vec4 value = evaluate(*rotation, instant.time, instant.side);
        result.rotation = {value.w, glm::vec3(value)};
    }
    if (const Channel* scale = channel(joint, Property::scale)) {
        result.scale = evaluate(*scale, instant.time, instant.side);
    }
    return result;
}

glm::dmat4 ClipCurves::matrix(int joint, Instant instant) const {
    return chain_matrix(skeleton_, joint, -1,
                        [&](std::size_t link) { return transform(link, instant); });
}

std::vector<Instant> ClipCurves::instants(std::span<const std::size_t> joints, int parts) const {
    std::map<float, bool> jumps_at{{0.0F, false}, {desc_.duration.value_or(0.0F), false}};
    for (const Channel& channel : desc_.channels) {
        if (channel.property == Property::morph_weight ||
            std::ranges::count(joints, channel.joint) == 0) {
            continue;
        }
        for (float previous = -1.0F; const Key& key : channel.keys) {
            jumps_at[key.time] |= std::exchange(previous, key.time) == key.time;
        }
    }

    std::vector<Instant> found;
    for (const auto& [time, jumps] : jumps_at) {
        const float start = found.empty() ? time : found.back().time;
        for (int part = 1; part < parts; ++part) {
            const float between =
                glm::mix(start, time, static_cast<float>(part) / static_cast<float>(parts));
            if (!found.empty() && between > found.back().time && between < time) {
                found.push_back({between, Side::after});
            }
        }
        if (jumps) {
            found.push_back({time, Side::before});
        }
        found.push_back({time, Side::after});
    }
    return found;
}

std::vector<std::size_t> lineage(const Skeleton& skeleton, int joint) {
    std::vector<std::size_t> joints;
    for (; joint >= 0; joint = skeleton.joints()[joint].parent) {
        joints.push_back(joint);
    }
    return joints;
}

}  // namespace xanim::detail
