#include "render/shading/fullscreen_shader.hpp"

#include "render/shading/shader_sources.hpp"

#include <algorithm>
#include <iterator>

namespace xgfx::detail {

const FullscreenShader::Compiled& FullscreenShader::compiled_for(mingl::Device& device) {
    if (!compiled_) {
        constexpr std::array corners{glm::vec2(-1, -1), glm::vec2(3, -1), glm::vec2(-1, 3)};
        mingl::VertexBuffer buffer(device);
        buffer.load(xcore::bytes_of(corners));
        mingl::ProgramDesc desc = desc_;
        desc.vertex = shader_source("fullscreen.vert.glsl");
        std::ranges::move(shader_includes(), std::back_inserter(desc.includes));
        compiled_ = {{device, desc},
                     {device, {.streams = {{&buffer, {{mingl::Attribute::position, 2}}}}}}};
    }
    return *compiled_;
}

void FullscreenShader::draw(mingl::Device& device, mingl::Pass& pass,
                            std::initializer_list<mingl::Uniform> uniforms,
                            const mingl::RenderState& state) {
    const Compiled& compiled = compiled_for(device);
    pass.draw(compiled.program, compiled.triangle, {uniforms, state});
}

}  // namespace xgfx::detail
