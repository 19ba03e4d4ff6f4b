#pragma once

#include "animation/clip.hpp"

namespace xeditor {

/// Reflects an excerpt across X = 0, and gives each track to the node on the other side. What is
/// reflected is each key's difference from the rest pose, so the two sides may have any axes.
void mirror_tracks(Clip& excerpt, const xgame::Objects& objects);

}  // namespace xeditor
