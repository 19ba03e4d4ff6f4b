#pragma once

#include "render/passes/render_pass.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {

/// Blurs along surfaces. It works on targets that have values and guides, as
/// bilateral_blur.frag.glsl describes them.
class BilateralBlur {
public:
    enum class Width : std::uint8_t {
        block,   ///< Takes the mean of the 16 interleaved samples.
        guided,  ///< Goes as far as each guide says.
    };

    /// A texel of its targets stands for a square of that many pixels a side.
    explicit BilateralBlur(int pixels_per_texel) : pixels_per_texel_(pixels_per_texel) {}

    [[nodiscard]] PassTarget acquire(const PassContext& context) const;
    /// Blurs the target in place. The pass must read "depth".
    void apply(PassContext& context, PassTarget& target, Width width);

private:
    int pixels_per_texel_;
    FullscreenShader shader_{shader_source("bilateral_blur.frag.glsl")};
};

}  // namespace xgfx::detail
