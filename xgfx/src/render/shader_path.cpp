#include "render/shader_path.hpp"

#include <xcore/text.hpp>

#include "render/shader_sources.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

struct MapNames {
    std::string_view map;
    std::string_view uv_transform;
    bool is_data;
};

// In the order of `material_maps`.
constexpr std::array<MapNames, material_maps.size()> map_names{
    {{"u_color_map", "u_color_uv", false},
     {"u_emissive_map", "u_emissive_uv", false},
     {"u_metal_map", "u_metal_uv", true},
     {"u_occlusion_map", "u_occlusion_uv", true},
     {"u_normal_map", "u_normal_uv", true},
     {"u_baked_map", "u_baked_uv", false}}};

constexpr std::array<std::string_view, max_surface_maps> function_map_names{
    "u_map0", "u_map1", "u_map2", "u_map3", "u_map4",  "u_map5",
    "u_map6", "u_map7", "u_map8", "u_map9", "u_map10", "u_map11"};

}  // namespace

ShaderPath::ShaderPath(mingl::Device& owner, GpuTextures& textures, std::string tier,
                       std::vector<std::string> defines)
    : device(&owner),
      cpu_geometry(owner),
      textures_(&textures),
      tier_(std::move(tier)),
      defines_(std::move(defines)) {}

// As xe_exposed in environment.glsl.
glm::vec3 ShaderPath::exposed(const Environment& environment, glm::vec3 color) const {
    constexpr float knee = 0.6F;
    color *= environment.exposure;
    const float peak = std::max({color.r, color.g, color.b});
    if (!environment.tone_curve || peak <= knee) {
        return color;
    }
    const float shown = 1.0F - (1.0F - knee) * (1.0F - knee) / (peak + 1.0F - 2.0F * knee);
    return glm::mix(glm::vec3(shown), color * (shown / peak),
                    1.0F / (1.0F + 0.2F * (peak - shown)));
}

void ShaderPath::set_picture_uniforms(const View& view) {
    const SceneData& scene = *view.scene;
    const Environment& environment = scene.environment;
    const bool perspective = view.camera.projection == Projection::perspective;
    picture_uniforms_.reset();
    uniforms = {{"u_eye", view.camera.position},
                {"u_backward", glm::vec4(view.axes[2], perspective ? 1.0F : 0.0F)},
                {"u_time", static_cast<float>(scene.seconds)},
                {"u_exposure", environment.exposure},
                {"u_to_sun", -glm::normalize(environment.sun.direction)},
                {"u_sun", environment.sun.color * environment.sun.intensity},
                {"u_ambient_sky", environment.ambient.sky},
                {"u_ambient_ground", environment.ambient.ground}};
    if (const std::optional<Sky>& sky = environment.sky) {
        uniforms.insert(
            uniforms.end(),
            {{"u_zenith", sky->zenith}, {"u_horizon", sky->horizon}, {"u_nadir", sky->ground}});
        if (sky->cube_map) {
            const mingl::Sampler clamped{.wrap_u = mingl::Wrap::clamp,
                                         .wrap_v = mingl::Wrap::clamp};
            const auto levels = static_cast<float>(mingl::full_level_count(sky->cube_map.size()));
            uniforms.insert(
                uniforms.end(),
                {{"u_sky_map", mingl::Sampled{&textures_->texture(sky->cube_map), clamped}},
                 {"u_sky_levels", levels}});
        }
    }
    if (const std::optional<Fog>& fog = environment.fog) {
        uniforms.insert(uniforms.end(),
                        {{"u_fog_color", fog->color},
                         {"u_fog_range", glm::vec2(fog->start, 1.0F / (fog->end - fog->start))}});
    }
    if (scene.lightmap) {
        uniforms.insert(
            uniforms.end(),
            {{"u_lightmap", textures_->lightmap(scene.lightmap, LightmapForm::whole)},
             {"u_lightmap_place", place_in_lightmap(*scene.lightmap, view.camera.position)}});
    }
    if (const ShadowPlan& shadows = view.shadows; shadows.count > 0) {
        for (std::size_t index = 0; index < max_cascades; ++index) {
            const Cascade& cascade = shadows.cascades.at(index);
            cascades_.at(3 * index) = {cascade.scale, cascade.texel};
            cascades_.at(3 * index + 1) = {cascade.offset, 0.0F};
            cascades_.at(3 * index + 2) = shadows.place_in_map(cascade);
        }
        uniforms.insert(uniforms.end(),
                        {{"u_shadow_map", view.shadow_map},
                         {"u_shadow_turn", shadows.turn},
                         {"u_shadow_texel", 1.0F / static_cast<float>(shadows.map_size)},
                         {"u_cascades", cascades_}});
    }
}

void ShaderPath::draw_sky(const View& view, const Sky& sky, mingl::Pass& pass) {
    const bool tone_curve = view.scene->environment.tone_curve;
    std::optional<mingl::Program>& program =
        sky_programs_.at((sky.cube_map ? 1 : 0) + (tone_curve ? 2 : 0));
    if (!program) {
        program.emplace(*device,
                        mingl::ProgramDesc{shader_source("sky.vert.glsl"),
                                           shader_source("sky.frag.glsl"),
                                           {sky.cube_map ? "XE_SKY_CUBE" : "XE_SKY_GRADIENT",
                                            tone_curve ? "XE_TONE_CURVE" : "XE_LINEAR"},
                                           shader_includes()});
        dome_ = sky_dome();
    }
    picture_uniforms_ = picture_uniforms_.value_or(uniforms.size());
    uniforms.resize(*picture_uniforms_);
    uniforms.push_back({"u_to_clip", view.sky_projection() * view.turn});
    pass.draw(
        *program, *gpu_dome_.geometry(*device, dome_.tiles().front(), 0).mesh,
        {uniforms,
         {.depth_test = mingl::DepthTest::off, .depth_write = false, .cull = mingl::Cull::none}});
}

const mingl::Program& ShaderPath::begin_surface(const View& view, const Surface& surface,
                                                const GpuWork& work) {
    picture_uniforms_ = picture_uniforms_.value_or(uniforms.size());
    uniforms.resize(*picture_uniforms_);
    uniforms.push_back({"u_to_clip", view.projection * view.turn});
    add_material_uniforms(view, surface);

    const SurfaceVariant variant(view, surface, work);
    auto program = programs_.find(variant);
    if (program == programs_.end()) {
        program = programs_.emplace(variant, compile(variant, surface.material)).first;
    }
    return program->second;
}

void ShaderPath::add_material_uniforms(const View& view, const Surface& surface) {
    const MaterialDesc& material = surface.material;
    uniforms.insert(uniforms.end(),
                    {{"u_color", material.color},
                     {"u_emissive", material.emissive},
                     {"u_finish", glm::vec4(material.metallic, material.roughness,
                                            material.occlusion_strength, material.normal_scale)},
                     {"u_alpha_cutoff", surface.alpha_cutoff().value_or(0.0F)},
                     {"u_toon_steps", static_cast<float>(material.toon_bands - 1)},
                     {"u_flat_color", surface.flat_color()},
                     {"u_outline", material.outline.width}});
    for (std::size_t map = 0; map < map_names.size(); ++map) {
        const TextureSlot& slot = material.*material_maps.at(map);
        if (!is_filled(slot)) {
            continue;
        }
        const MapNames& names = map_names.at(map);
        if (&slot == &material.color_map) {
            uniforms.push_back({names.map, textures_->color_map(view, material)});
        } else {
            uniforms.push_back({names.map, names.is_data ? textures_->data_map(view, slot)
                                                         : textures_->map(view, slot)});
        }
        uniforms.push_back({names.uv_transform, slot.uv_transform});
    }

    const SurfaceFunction& function = material.surface_function;
    if (!function.source.empty()) {
        std::fill(std::ranges::copy(function.parameters, parameters_.begin()).out,
                  parameters_.end(), glm::vec4(0.0F));
        uniforms.push_back({"u_parameters", parameters_});
        for (std::size_t map = 0; map < function.maps.size(); ++map) {
            uniforms.push_back(
                {function_map_names.at(map), textures_->map(view, function.maps[map])});
        }
    }
}

mingl::Program ShaderPath::compile(const SurfaceVariant& variant,
                                   const MaterialDesc& material) const {
    mingl::ProgramDesc desc{shader_source("surface.vert.glsl"), shader_source("surface.frag.glsl"),
                            variant.defines(), shader_includes()};
    desc.defines.insert(desc.defines.end(), defines_.begin(), defines_.end());
    for (const std::string_view name : {"instance", "lights"}) {
        desc.includes.push_back({shader_source(xcore::concat(name, "_", tier_, ".glsl")).text,
                                 xcore::concat(name, ".glsl")});
    }
    desc.includes.push_back(
        {variant.function_hash != 0 ? material.surface_function.source : "\n", "surface function"});
    return xcore::with_context(xcore::concat("material '", material.name, "'"),
                               [&] { return mingl::Program(*device, desc); });
}

}  // namespace xgfx::detail
