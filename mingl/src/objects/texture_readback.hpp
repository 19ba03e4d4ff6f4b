#pragma once

#include "objects/texture_state.hpp"

namespace mingl::detail {

/// Returns one level of one face as `rgba32f`, with the numbers that are stored. It stands
/// in for `glGetTexImage`, which OpenGL ES lacks.
[[nodiscard]] Image read_by_drawing(DeviceState& device, TextureState& texture, int face,
                                    int level);

}  // namespace mingl::detail
