#include "render/weighted_blending.hpp"

#include "render/shader_sources.hpp"

namespace xgfx::detail {
namespace {

mingl::Mesh covering_triangle(mingl::Device& device) {
    constexpr std::array corners{glm::vec2(-1, -1), glm::vec2(3, -1), glm::vec2(-1, 3)};
    mingl::VertexBuffer buffer(device);
    buffer.load(xcore::bytes_of(corners));
    return {device, {.streams = {{&buffer, {{mingl::Attribute::position, 2}}}}}};
}

}  // namespace

WeightedBlending::WeightedBlending(mingl::Device& device)
    : program_(device, {shader_source("weighted.vert.glsl"), shader_source("weighted.frag.glsl")}),
      triangle_(covering_triangle(device)) {}

const WeightedBlending::Targets& WeightedBlending::targets(mingl::Device& device, glm::ivec2 size) {
    const auto make = [&] {
        constexpr auto format = mingl::PixelFormat::rgba16f;
        return Targets{{device, {size, format, mingl::DepthStorage::texture}},
                       {device, {size, format, mingl::DepthStorage::none}}};
    };
    Targets& own = targets_.get(device.identity(), make);
    size = glm::max(size, own.colors.size());
    if (size != own.colors.size()) {
        own = make();
    }
    return own;
}

void WeightedBlending::compose(const Targets& targets, glm::ivec2 corner, mingl::Pass& pass) const {
    const std::array<mingl::Uniform, 3> uniforms{
        {{"u_colors", unfiltered(targets.colors.color())},
         {"u_coverage", unfiltered(targets.coverage.color())},
         {"u_corner", glm::vec2(corner)}}};
    pass.draw(program_, triangle_,
              {uniforms,
               {.depth_test = mingl::DepthTest::off,
                .depth_write = false,
                .blend = mingl::Blend::alpha}});
}

}  // namespace xgfx::detail
