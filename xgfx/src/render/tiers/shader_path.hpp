#pragma once

#include "render/gpu/cpu_vertices.hpp"
#include "render/gpu/texel_arrays.hpp"
#include "render/shading/material_uniforms.hpp"
#include "render/shading/surface_programs.hpp"
#include "render/tiers/draw_path.hpp"

namespace xgfx::detail {

/// What the two tiers with shaders share: the surface program, and the uniforms of a view and of a
/// material.
class ShaderPath : public DrawPath {
protected:
    /// `defines` are for all variants of the program.
    ShaderPath(mingl::Device& owner, GpuTextures& textures, std::vector<std::string> defines);

    /// Starts `uniforms` anew. What is added before the first surface stays for the whole view.
    void set_view_uniforms(const View& view);
    /// Drops the last surface's uniforms, adds this one's and gives its program.
    [[nodiscard]] const mingl::Program& begin_surface(const View& view, const Surface& surface,
                                                      const GpuWork& work);

    mingl::Device* device;
    CpuGeometry cpu_geometry;
    std::vector<mingl::Uniform> uniforms;

private:
    void add_missing_lamp_inputs(const SurfaceInputs& inputs);

    GpuTextures* textures_;
    SurfacePrograms programs_;
    MaterialUniforms material_uniforms_;
    std::optional<std::size_t> view_uniform_count_;
    std::array<glm::vec4, 3 * max_cascades> cascades_{};
    std::optional<TexelList> no_grid_;
    std::optional<mingl::RenderTarget> no_lamp_atlas_;
};

}  // namespace xgfx::detail
