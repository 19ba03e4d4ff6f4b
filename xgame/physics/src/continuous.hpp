#pragma once

#include "level_watch.hpp"

namespace xgame::detail {

/// Lowers the `fraction` of each body that is awake to the share of its `travel` that is clear.
void sweep_bodies(const BodySet& bodies, const LevelWatch& level, float seconds);

}  // namespace xgame::detail
