#include "animation/clip.hpp"

#include <algorithm>

namespace xanim {

void describe(xcore::FieldTable<Property>& table) {
    table.values({"position", "rotation", "scale", "morph_weight"});
}

void describe(xcore::FieldTable<Interpolation>& table) {
    table.values({"linear", "step", "smooth"});
}

void describe(xcore::FieldTable<Key>& table) {
    table.field("time", &Key::time)
        .field("value", &Key::value)
        .field("in_tangent", &Key::in_tangent)
        .field("out_tangent", &Key::out_tangent);
}

void describe(xcore::FieldTable<Event>& table) {
    table.field("name", &Event::name).field("time", &Event::time, {.min = 0});
}

}  // namespace xanim

namespace xeditor {
namespace {

using xanim::Property;

glm::vec4 between(const Track& track, const xanim::Key& from, const xanim::Key& to, float time) {
    const float span = to.time - from.time;
    const float share = (time - from.time) / span;
    if (track.interpolation == xanim::Interpolation::step) {
        return from.value;
    }
    if (track.interpolation == xanim::Interpolation::cubic_spline) {
        const float rest = 1.0F - share;
        return glm::mix(from.value, to.value, share * share * (3.0F - 2.0F * share)) +
               (from.out_tangent * rest - to.in_tangent * share) * (span * share * rest);
    }
    if (track.property != Property::rotation) {
        return glm::mix(from.value, to.value, share);
    }
    const auto rotation_of = [](const glm::vec4& value) {
        return glm::normalize(glm::quat(value.w, glm::vec3(value)));
    };
    const glm::quat turned = glm::slerp(rotation_of(from.value), rotation_of(to.value), share);
    return {turned.x, turned.y, turned.z, turned.w};
}

void check_clip(const Clip& clip) {
    const auto is_sound = [](const Track& track) {
        return !track.keys.empty() && std::ranges::is_sorted(track.keys, {}, &xanim::Key::time);
    };
    if (!std::ranges::all_of(clip.tracks, is_sound)) {
        throw xcore::Error(xcore::ErrorCode::invalid_argument,
                           "a track needs at least one key, and its keys in order of time");
    }
    for (const xanim::Event& event : clip.events) {
        if (event.time > clip.duration) {
            throw xcore::Error(
                xcore::ErrorCode::invalid_argument,
                xcore::concat("the event '", event.name, "' is past the clip's end"));
        }
    }
}

}  // namespace

void describe(xcore::FieldTable<Track>& table) {
    table.field("node", &Track::node)
        .field("property", &Track::property)
        .field("morph", &Track::morph)
        .field("interpolation", &Track::interpolation)
        .field("keys", &Track::keys);
}

void describe(xcore::FieldTable<Clip>& table) {
    table.name("clip")
        .internal()
        .field("duration", &Clip::duration, {.min = 0})
        .field("tracks", &Clip::tracks)
        .field("events", &Clip::events)
        .check(check_clip);
}

std::vector<xgame::Object> clips_in(const xgame::Objects& objects) {
    std::vector<xgame::Object> clips = objects.all();
    std::erase_if(clips, [&](xgame::Object each) { return objects.find<Clip>(each) == nullptr; });
    return clips;
}

Clip to_clip(const xanim::ClipDesc& desc, std::span<const xgame::Object> nodes) {
    Clip clip{.duration = 0.0F};
    for (const xanim::Channel& channel : desc.channels) {
        if (channel.joint >= nodes.size() || channel.keys.empty()) {
            throw xcore::Error(xcore::ErrorCode::invalid_argument,
                               xcore::concat("a channel of '", desc.name, "' has no node or keys"));
        }
        clip.tracks.push_back({nodes[channel.joint], channel.property,
                               static_cast<std::uint32_t>(channel.morph), channel.interpolation,
                               channel.keys});
        clip.duration = std::max(clip.duration, channel.keys.back().time);
    }
    clip.duration = desc.duration.value_or(clip.duration);
    for (const xanim::Event& event : desc.events) {
        clip.events.insert(
            std::ranges::upper_bound(clip.events, event.time, {}, &xanim::Event::time), event);
    }
    return clip;
}

xanim::ClipDesc to_clip_desc(
    const Clip& clip, std::string name,
    const std::function<std::optional<std::size_t>(const Track& track)>& joint_of) {
    xanim::ClipDesc desc{.name = std::move(name), .duration = clip.duration, .events = clip.events};
    for (const Track& track : clip.tracks) {
        if (const std::optional<std::size_t> joint = joint_of(track)) {
            desc.channels.push_back(
                {*joint, track.property, track.keys, track.interpolation, track.morph});
        }
    }
    return desc;
}

glm::vec4 value_at(const Track& track, float time) {
    const auto next = std::ranges::upper_bound(track.keys, time, {}, &xanim::Key::time);
    glm::vec4 value = track.keys.back().value;
    if (next != track.keys.end()) {
        value = next == track.keys.begin() ? next->value : between(track, *(next - 1), *next, time);
    }
    if (track.property != Property::rotation) {
        return value;
    }
    const float length = glm::length(value);
    return length > 1e-15F ? value / length : glm::vec4(0, 0, 0, 1);
}

glm::vec4 value_of(const xcore::Transform& transform, Property property) {
    if (property == Property::rotation) {
        const glm::quat unit = glm::normalize(transform.rotation);
        return {unit.x, unit.y, unit.z, unit.w};
    }
    return {property == Property::position ? transform.position : transform.scale, 0.0F};
}

void set_value(xcore::Transform& transform, Property property, const glm::vec4& value) {
    if (property == Property::position) {
        transform.position = value;
    } else if (property == Property::rotation) {
        transform.rotation = glm::quat(value.w, glm::vec3(value));
    } else if (property == Property::scale) {
        transform.scale = value;
    }
}

}  // namespace xeditor
