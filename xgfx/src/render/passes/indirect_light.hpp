#pragma once

// Ambient occlusion and reflections correct the light that solid surfaces got from their
// surroundings. While one of them is wanted, the scene's target also has the name "indirect light",
// and the three further textures that surface_outputs.glsl describes.

#include "render/passes/render_pass.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {

/// Makes the bucket fill the textures of "indirect light", if the view has that target.
[[nodiscard]] Bucket with_indirect_light(const PassContext& context, Bucket bucket);

/// Adds a signed correction to "color". That keeps the target's samples and its depth, for the
/// transparent surfaces that come later.
class LightCorrector {
public:
    /// Borrows a target for a correction.
    [[nodiscard]] static PassTarget acquire(const PassContext& context);
    void add(PassContext& context, const PassTarget& correction);

private:
    FullscreenShader shader_{shader_source("indirect_correction.frag.glsl")};
};

}  // namespace xgfx::detail
