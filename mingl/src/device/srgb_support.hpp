#pragma once

#include <mingl/device.hpp>

#include "device/state_cache.hpp"

namespace mingl::detail {

/// Whether the hardware's sRGB encoding can be switched on and off. In OpenGL ES it is always on.
[[nodiscard]] bool has_srgb_switch(const Caps& caps);

/// Fills in `Feature::srgb_framebuffer` and `Feature::srgb_targets`. The back buffer keeps its
/// picture.
void find_srgb_features(const DeviceOptions& options, const BackBuffer& back_buffer,
                        StateCache& cache, Caps& caps);

/// Finds out whether a desktop window encodes sRGB, by writing one pixel and then putting it back.
/// It leaves OpenGL's state at its defaults.
[[nodiscard]] bool window_encodes_srgb(StateCache& cache, glm::ivec2 size);

}  // namespace mingl::detail
