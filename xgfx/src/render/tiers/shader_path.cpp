#include "render/tiers/shader_path.hpp"

#include "render/plan/light_grid.hpp"
#include "render/shading/environment_shading.hpp"

namespace xgfx::detail {

ShaderPath::ShaderPath(mingl::Device& owner, GpuTextures& textures,
                       std::vector<std::string> defines)
    : device(&owner),
      cpu_geometry(owner),
      textures_(&textures),
      programs_(owner, std::move(defines)) {}

void ShaderPath::set_view_uniforms(const View& view) {
    const Environment& environment = view.scene.environment();
    const bool perspective = view.camera.projection == Projection::perspective;
    view_uniform_count_.reset();
    uniforms = {{"u_eye", view.camera.position},
                {"u_backward", glm::vec4(view.axes[2], perspective ? 1.0F : 0.0F)},
                {"u_time", static_cast<float>(view.scene.seconds)},
                {"u_to_sun", -glm::normalize(environment.sun.direction)},
                {"u_sun", environment.sun.color * environment.sun.intensity},
                {"u_ambient_sky", environment.ambient.sky},
                {"u_ambient_ground", environment.ambient.ground}};
    add_environment_uniforms(environment, *textures_, uniforms);
    const std::optional<Fog>& fog = environment.fog;
    uniforms.insert(uniforms.end(),
                    {{"u_fog_color", fog ? fog->color : glm::vec3(0.0F)},
                     {"u_fog_range", fog ? glm::vec2(fog->start, 1.0F / (fog->end - fog->start))
                                         : glm::vec2(0.0F)}});
    if (const std::shared_ptr<Lightmap>& lightmap = view.scene.lights.lightmap()) {
        uniforms.insert(uniforms.end(),
                        {{"u_lightmap", textures_->lightmap(lightmap, LightmapForm::whole)},
                         {"u_lightmap_place", place_in_lightmap(*lightmap, view.camera.position)}});
    }
    if (const ShadowPlan& shadows = view.shadows; shadows.count > 0) {
        for (std::size_t index = 0; index < max_cascades; ++index) {
            const Cascade& cascade = shadows.cascades.at(index);
            cascades_.at(3 * index) = {cascade.scale, cascade.texel};
            cascades_.at(3 * index + 1) = {cascade.offset, 0.0F};
            cascades_.at(3 * index + 2) = shadows.place_in_map(cascade);
        }
        uniforms.insert(uniforms.end(),
                        {{"u_shadow_rotation", shadows.rotation},
                         {"u_shadow_texel", 1.0F / static_cast<float>(shadows.map_size)},
                         {"u_cascades", cascades_}});
    }
}

// Programs are made to read lamps and their shadows whether or not the scene has any.
void ShaderPath::add_missing_lamp_inputs(const SurfaceInputs& inputs) {
    if (!inputs.grid) {
        const TexelList& grid = no_grid_ ? *no_grid_ : no_grid_.emplace(*device);
        uniforms.insert(uniforms.end(),
                        {{"u_grid", grid.sampled()}, {"u_grid_depths", glm::vec2(0.0F)}});
    }
    if (!inputs.lamp_shadows) {
        const mingl::RenderTarget& atlas =
            no_lamp_atlas_ ? *no_lamp_atlas_
                           : no_lamp_atlas_.emplace(
                                 *device, mingl::RenderTargetDesc{glm::ivec2(1), std::nullopt,
                                                                  mingl::DepthStorage::texture});
        uniforms.insert(uniforms.end(),
                        {{"u_lamp_atlas", compared(atlas.depth())}, {"u_lamp_texel", 1.0F}});
    }
}

const mingl::Program& ShaderPath::begin_surface(const View& view, const Surface& surface,
                                                const GpuWork& work) {
    view_uniform_count_ = view_uniform_count_.value_or(uniforms.size());
    uniforms.resize(*view_uniform_count_);
    uniforms.insert(uniforms.end(), {{"u_to_clip", view.projection * view.rotation},
                                     {"u_shadow_map", surface.bucket.shadow_map}});
    uniforms.insert(uniforms.end(), surface.bucket.uniforms.begin(), surface.bucket.uniforms.end());
    if (const SurfaceInputs* inputs = surface.bucket.inputs) {
        uniforms.insert(uniforms.end(), inputs->uniforms.begin(), inputs->uniforms.end());
        if (view.tier == mingl::Tier::gl3) {
            add_missing_lamp_inputs(*inputs);
        }
    }
    const SurfaceVariant variant(view, surface, work);
    if (variant.decals) {
        uniforms.push_back({"u_node_layers", layers_as_floats(surface.appearance.layers)});
    }
    material_uniforms_.add(view, surface, variant, *textures_, uniforms);
    return programs_.get(variant, surface);
}

}  // namespace xgfx::detail
