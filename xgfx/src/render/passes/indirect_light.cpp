#include "render/passes/indirect_light.hpp"

namespace xgfx::detail {

Bucket with_indirect_light(const PassContext& context, Bucket bucket) {
    bucket.extra_outputs = context.read_if_present("indirect light") != nullptr;
    return bucket;
}

PassTarget LightCorrector::acquire(const PassContext& context) {
    return context.acquire(
        {context.view.size, mingl::PixelFormat::rgba16f, mingl::DepthStorage::none});
}

void LightCorrector::add(PassContext& context, const PassTarget& correction) {
    mingl::RenderState sum = FullscreenShader::overwrite;
    sum.blend = mingl::Blend::sum;
    shader_.draw(context.device, context.draw_into("color"),
                 {{"u_correction", unfiltered(correction.pooled->color())}}, sum);
}

}  // namespace xgfx::detail
