#include "render/passes/bilateral_blur.hpp"

namespace xgfx::detail {

PassTarget BilateralBlur::acquire(const PassContext& context) const {
    return context.acquire({.size = (context.view.size + pixels_per_texel_ - 1) / pixels_per_texel_,
                            .color = mingl::PixelFormat::rgba16f,
                            .depth = mingl::DepthStorage::none,
                            .extra_colors = {mingl::PixelFormat::rgba16f}});
}

void BilateralBlur::apply(PassContext& context, PassTarget& target, Width width) {
    const auto blur = [&](const PassTarget& from, PassTarget& to, glm::vec2 axis) {
        shader_.draw(context.device, to.pass,
                     {{"u_depth", unfiltered(context.read("depth").depth())},
                      {"u_projection", context.view.projection},
                      {"u_values", unfiltered(from.pooled->color(0))},
                      {"u_guides", unfiltered(from.pooled->color(1))},
                      {"u_pixels_per_texel", pixels_per_texel_},
                      {"u_axis", axis},
                      {"u_wide", width == Width::guided ? 1 : 0}});
    };
    PassTarget halfway = acquire(context);
    blur(target, halfway, {1.0F, 0.0F});
    blur(halfway, target, {0.0F, 1.0F});
}

}  // namespace xgfx::detail
