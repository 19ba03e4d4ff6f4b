#pragma once

#include "render/cpu_vertices.hpp"
#include "render/draw_path.hpp"
#include "render/surface_variant.hpp"

#include <map>

namespace xgfx::detail {

/// What the two tiers with shaders share: the variants of the surface program, each compiled when
/// it is first needed, the uniforms of a picture and of a material, and the sky.
class ShaderPath : public DrawPath {
public:
    [[nodiscard]] glm::vec3 exposed(const Environment& environment, glm::vec3 color) const final;
    void draw_sky(const View& view, const Sky& sky, mingl::Pass& pass) final;

protected:
    /// `tier` picks the files instance_TIER.glsl and lights_TIER.glsl. `defines` are for all
    /// variants.
    ShaderPath(mingl::Device& owner, GpuTextures& textures, std::string tier,
               std::vector<std::string> defines);

    /// Starts `uniforms` anew. What is added before the first surface stays for the whole picture.
    void set_picture_uniforms(const View& view);
    /// Drops the last surface's uniforms, adds this one's and gives its program.
    [[nodiscard]] const mingl::Program& begin_surface(const View& view, const Surface& surface,
                                                      const GpuWork& work);

    mingl::Device* device;
    CpuGeometry cpu_geometry;
    std::vector<mingl::Uniform> uniforms;

private:
    void add_material_uniforms(const View& view, const Surface& surface);
    [[nodiscard]] mingl::Program compile(const SurfaceVariant& variant,
                                         const MaterialDesc& material) const;

    GpuTextures* textures_;
    std::string tier_;
    std::vector<std::string> defines_;
    std::map<SurfaceVariant, mingl::Program> programs_;
    std::optional<std::size_t> picture_uniforms_;
    std::array<glm::vec4, 3 * max_cascades> cascades_{};
    std::array<glm::vec4, max_surface_parameters> parameters_{};

    std::array<std::optional<mingl::Program>, 4> sky_programs_;  // By cube map and tone curve.
    Mesh dome_;
    GpuTile gpu_dome_;
};

}  // namespace xgfx::detail
