#pragma once

#include <xgfx/emitter.hpp>

namespace xgfx::detail {

/// The emitter's own image, or else the one that is built in.
[[nodiscard]] const mingl::Image& sprite_image(const EmitterDesc& emitter);
/// How that image is divided.
[[nodiscard]] SpriteSheet sprite_sheet(const EmitterDesc& emitter);

}  // namespace xgfx::detail
