#pragma once

#include <xcore/geometry/math.hpp>

#include <cstdint>

namespace mingl {

/// The linear colour for 0xRRGGBB as a paint program shows it.
[[nodiscard]] glm::vec4 srgb(std::uint32_t rgb, float alpha = 1.0F);

/// The sRGB curve for one channel between 0 and 1.
[[nodiscard]] float srgb_to_linear(float encoded);
[[nodiscard]] float linear_to_srgb(float linear);

}  // namespace mingl
