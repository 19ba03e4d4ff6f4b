#pragma once

#include <xanim/clip.hpp>
#include <xcore/fields/field_table.hpp>
#include <xgame/objects.hpp>

#include <functional>

namespace xanim {
void describe(xcore::FieldTable<Property>& table);
void describe(xcore::FieldTable<Interpolation>& table);
void describe(xcore::FieldTable<Key>& table);
void describe(xcore::FieldTable<Event>& table);
}  // namespace xanim

namespace xeditor {

/// One property of one node over time. It is an `xanim::Channel` whose joint is an object.
struct Track {
    xgame::Object node{};  ///< A track whose node has been deleted counts for nothing.
    xanim::Property property = xanim::Property::position;
    std::uint32_t morph = 0;  ///< Which of the node's morph weights.
    xanim::Interpolation interpolation = xanim::Interpolation::linear;
    std::vector<xanim::Key> keys{};  ///< At least one, in order of time.
};

/// The component of an object that is an animation. The object has an `xworld::Name` too, and no
/// `Transform`.
struct Clip {
    float duration = 1.0F;  ///< In seconds. No event comes later.
    std::vector<Track> tracks{};
    std::vector<xanim::Event> events{};  ///< In order of time.
};

void describe(xcore::FieldTable<Track>& table);
void describe(xcore::FieldTable<Clip>& table);

/// Returns the objects that have a `Clip`, in the order of their ids.
[[nodiscard]] std::vector<xgame::Object> clips_in(const xgame::Objects& objects);

/// Converts an imported clip, and keeps every key as it is. A channel's `joint` is an index into
/// `nodes`. Throws if one is out of range.
[[nodiscard]] Clip to_clip(const xanim::ClipDesc& desc, std::span<const xgame::Object> nodes);

/// Converts a clip back. `joint_of` returns the number of a track's node, or nothing to leave the
/// track out, as it must for a dead node and for a morph weight that the node no longer has.
[[nodiscard]] xanim::ClipDesc to_clip_desc(
    const Clip& clip, std::string name,
    const std::function<std::optional<std::size_t>(const Track& track)>& joint_of);

/// Returns a track's exact value at a time, as glTF defines it. A rotation has unit length.
[[nodiscard]] glm::vec4 value_at(const Track& track, float time);

/// Returns a transform's position, rotation or scale as a key holds it.
[[nodiscard]] glm::vec4 value_of(const xcore::Transform& transform, xanim::Property property);
/// Sets a transform's position, rotation or scale from a key's value.
void set_value(xcore::Transform& transform, xanim::Property property, const glm::vec4& value);

}  // namespace xeditor
