#pragma once

// The C++ side of environment.glsl and tone_curve.glsl.

#include "render/gpu/gpu_textures.hpp"

namespace xgfx::detail {

/// The most that a channel of the float target is given. A half float holds little more.
inline constexpr float brightest_light = 60000.0F;

/// Appends the uniforms that environment.glsl reads.
void add_environment_uniforms(const Environment& environment, GpuTextures& textures,
                              std::vector<mingl::Uniform>& uniforms);

/// Takes a direction of the world to where the sky's cube map has it.
[[nodiscard]] glm::mat3 to_sky_cube(const Sky& sky);
[[nodiscard]] glm::vec3 tone_curve(const glm::vec3& color);

}  // namespace xgfx::detail
