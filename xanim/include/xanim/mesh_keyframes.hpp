#pragma once

#include <xanim/clip.hpp>

namespace xanim {

/// A run of whole meshes, as in an MD2 model, where each frame is one morph target.
struct MeshKeyframes {
    std::string name{};
    std::vector<float> times{};   ///< Seconds at which each frame shows alone; rising, from 0 up.
    std::size_t joint = 0;        ///< That has the morph weights.
    std::size_t first_morph = 0;  ///< The target of the first frame. The others follow it.
    bool loops = true;            ///< Whether the last frame leads back into the first.
    /// Seconds. By default the last time, and in a loop as much more as brings the first frame
    /// round one mean interval later.
    std::optional<float> duration{};
};

/// A clip whose morph weights go from each frame to the next, and always add up to 1.
/// Throws if there are no times, they do not rise, or the duration ends before they do.
[[nodiscard]] ClipDesc keyframe_clip(const MeshKeyframes& frames);

}  // namespace xanim
