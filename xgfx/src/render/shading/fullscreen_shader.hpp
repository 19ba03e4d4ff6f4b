#pragma once

#include <mingl/pass.hpp>

namespace xgfx::detail {

/// A fragment shader that is run for every pixel of a viewport. It gets `in vec2 v_uv`, which is
/// (0, 0) at the top left, and may include the files in shaders/. It is compiled when first drawn.
class FullscreenShader {
public:
    static constexpr mingl::RenderState overwrite{.depth_test = mingl::DepthTest::off,
                                                  .depth_write = false};

    /// `includes` are further texts for `#include` to find.
    explicit FullscreenShader(mingl::ShaderSource fragment, std::vector<std::string> defines = {},
                              std::vector<mingl::ShaderSource> includes = {})
        : desc_{{}, std::move(fragment), std::move(defines), std::move(includes)} {}

    /// Does ahead of time what the first `draw` would.
    void compile(mingl::Device& device) { compiled_for(device); }
    void draw(mingl::Device& device, mingl::Pass& pass,
              std::initializer_list<mingl::Uniform> uniforms,
              const mingl::RenderState& state = overwrite);

private:
    struct Compiled {
        mingl::Program program;
        mingl::Mesh triangle;
    };

    const Compiled& compiled_for(mingl::Device& device);

    mingl::ProgramDesc desc_;
    std::optional<Compiled> compiled_;
};

}  // namespace xgfx::detail
