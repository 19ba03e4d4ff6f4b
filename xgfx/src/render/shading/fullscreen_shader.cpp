#include "render/shading/fullscreen_shader.hpp"

#include "render/shading/shader_sources.hpp"

#include <algorithm>
#include <iterator>

namespace xgfx::detail {

void FullscreenShader::compile(mingl::Device& device) {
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
}

void FullscreenShader::draw(mingl::Device& device, mingl::Pass& pass,
                            std::initializer_list<mingl::Uniform> uniforms,
                            const mingl::RenderState& state) {
    compile(device);
    pass.draw(compiled_->program, compiled_->triangle, {uniforms, state});
}

}  // namespace xgfx::detail
