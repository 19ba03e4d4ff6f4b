#pragma once

#include "objects/texture_state.hpp"

namespace mingl::detail {

/// Returns the largest level of one face as `rgba32f`, with the numbers that are stored. It stands
/// in for `glGetTexImage`, which OpenGL ES lacks.
[[nodiscard]] Image read_by_drawing(DeviceState& device, TextureState& texture,
                                    const TextureStorage& storage, int face);

}  // namespace mingl::detail
