#pragma once

#include "clips/clip_data.hpp"

namespace xanim::detail {

/// Adds `channels`, which have been checked, to a clip that has only its rest pose and duration.
void build_tracks(std::span<const Channel> channels, ClipData& clip);

}  // namespace xanim::detail
