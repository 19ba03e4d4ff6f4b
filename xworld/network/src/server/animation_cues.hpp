#pragma once

// A client advances animations itself, so one that simply runs on costs nothing. The server
// captures an `Animation` anew only at a cue: when it differs from what running on would have
// given.

#include <xworld/components/animation.hpp>

#include <xgame/change_tracker.hpp>

namespace xworld::detail {

/// Returns whether a change of an `Animation` over `seconds` is a cue. With `is_stale`, so is a
/// clip that runs towards its end, so that a late joiner does not see it from its start.
[[nodiscard]] bool needs_cue(const xgame::Objects& objects,
                             const xgame::AnyChangeTracker::Change& change, float seconds,
                             bool is_stale);

}  // namespace xworld::detail
