#pragma once

// Edits of a clip's keys. An excerpt is a `Clip` that holds copies of some keys and events, and
// moving, stretching, reversing and mirroring all take one out, change it and put it back.

#include "animation/clip.hpp"

#include <set>

namespace xeditor {

/// The latest time of a key, in seconds.
inline constexpr float max_clip_seconds = 3600.0F;

/// Keys are told apart by their times in ticks, of which every usual frame has a whole number.
using KeyTick = std::int64_t;
inline constexpr KeyTick ticks_per_second = 6000;
[[nodiscard]] KeyTick to_tick(float seconds);
[[nodiscard]] float to_seconds(KeyTick tick);

/// Names the keys of a node's property at one time, or with a null node the events at that time.
/// glTF keys all of a node's morph weights together, so they count as one property.
struct KeyId {
    xgame::Object node{};
    xanim::Property property = xanim::Property::position;
    KeyTick tick = 0;

    friend auto operator<=>(const KeyId&, const KeyId&) = default;
};

using KeySet = std::set<KeyId>;

/// Returns all keys and events, without those of nodes that have been deleted.
[[nodiscard]] KeySet keys_of(const Clip& clip, const xgame::Objects& objects);
/// Returns the earliest and the latest tick, or zeros for no keys.
[[nodiscard]] std::pair<KeyTick, KeyTick> tick_range(const KeySet& keys);
/// Returns the time of the last key or event.
[[nodiscard]] float last_time(const Clip& clip);
/// Returns null if there is none.
[[nodiscard]] const Track* find_track(const Clip& clip, xgame::Object node,
                                      xanim::Property property, std::uint32_t morph = 0);

/// Returns an excerpt.
[[nodiscard]] Clip copy_keys(const Clip& clip, const KeySet& keys);
/// Takes each time t of an excerpt to t * `scale` + `offset`. A negative scale reverses it. Throws
/// if a key would come before 0 or after `max_clip_seconds`.
void retime(Clip& excerpt, float scale, float offset);
/// Removes some keys, and then adds an excerpt's in place of any that are at the same times. The
/// clip grows to hold them. Smooth tracks get new tangents, except those whose tangents came from
/// another program.
void replace_keys(Clip& clip, const KeySet& removed, const Clip& added);

/// Sets the interpolation of each track that has one of the keys.
void set_interpolation(Clip& clip, const KeySet& keys, xanim::Interpolation interpolation);
/// Returns an excerpt that repeats each track's start at the clip's end.
[[nodiscard]] Clip loop_keys(const Clip& clip);
/// Returns `preferred` if all keys lie on its frames, else a usual rate on whose frames they do,
/// and else `preferred` after all.
[[nodiscard]] int guess_frame_rate(const Clip& clip, int preferred);

}  // namespace xeditor
