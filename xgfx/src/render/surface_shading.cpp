#include "render/surface_shading.hpp"

#include <xcore/text.hpp>

namespace xgfx::detail {
namespace {

constexpr const char* affine_source =
#include "affine.glsl.inc"
    ;
constexpr const char* vertex_source =
#include "surface.vert.glsl.inc"
    ;
constexpr const char* fragment_source =
#include "surface.frag.glsl.inc"
    ;

}  // namespace

SurfaceShading::SurfaceShading(mingl::Device& device, mingl::ShaderSource instance_source,
                               std::string define)
    : device_(&device),
      instance_source_(std::move(instance_source)),
      define_(std::move(define)),
      textures_(device) {}

void SurfaceShading::begin_view(const View& view) {
    const Environment& environment = view.scene->environment;
    view_uniforms_.reset();
    uniforms = {{"u_view_projection", view.projection * view.turn},
                {"u_to_sun", -glm::normalize(environment.sun.direction)},
                {"u_sun", environment.sun.color * environment.sun.intensity},
                {"u_sky", environment.ambient.sky},
                {"u_ground", environment.ambient.ground}};
}

const mingl::Program& SurfaceShading::begin_surface(const Surface& surface, bool morph_in_shader) {
    const MaterialDesc& material = surface.material;
    view_uniforms_ = view_uniforms_.value_or(uniforms.size());
    uniforms.resize(*view_uniforms_);
    uniforms.insert(uniforms.end(), {{"u_color", material.color},
                                     {"u_color_map", textures_.color_map(material)},
                                     {"u_color_uv", material.color_map.uv_transform},
                                     {"u_emissive", material.emissive},
                                     {"u_emissive_map", textures_.emissive_map(material)},
                                     {"u_emissive_uv", material.emissive_map.uv_transform},
                                     {"u_alpha_cutoff", material.alpha_cutoff}});
    return program_for({.skinned = surface.appearance.skinned,
                        .morphed = morph_in_shader && surface.is_morphed(),
                        .vertex_color = !surface.tile.colors.empty(),
                        .lit = material.shading == Shading::lit,
                        .alpha_mode = material.alpha_mode,
                        .color_map = source_of(material.color_map, surface.tile),
                        .emissive_map = source_of(material.emissive_map, surface.tile)});
}

SurfaceShading::MapSource SurfaceShading::source_of(const TextureSlot& slot, const Tile& tile) {
    if (!slot.image) {
        return MapSource::no_map;
    }
    const std::optional<int> uv_set = uv_set_of(slot, tile);
    return uv_set ? static_cast<MapSource>(*uv_set) : MapSource::origin;
}

const mingl::Program& SurfaceShading::program_for(const Variant& variant) {
    if (const auto known = programs_.find(variant); known != programs_.end()) {
        return known->second;
    }
    const mingl::ProgramDesc desc{.vertex = {vertex_source, "surface.vert.glsl"},
                                  .fragment = {fragment_source, "surface.frag.glsl"},
                                  .defines = defines_for(variant),
                                  .includes = {{affine_source, "affine.glsl"}, instance_source_}};
    return programs_.try_emplace(variant, *device_, desc).first->second;
}

std::vector<std::string> SurfaceShading::defines_for(const Variant& variant) const {
    std::vector<std::string> defines{define_};
    const auto define_if = [&defines](bool wanted, std::string text) {
        if (wanted) {
            defines.push_back(std::move(text));
        }
    };
    const auto define_map = [&](MapSource source, const char* name) {
        constexpr std::array expressions{"a_uv0", "a_uv1", "vec2(0.0)", ""};
        define_if(source != MapSource::no_map,
                  xcore::concat(name, " ", expressions.at(static_cast<std::size_t>(source))));
    };
    define_if(variant.skinned, "SKINNED");
    define_if(variant.morphed, "MORPHED");
    define_if(variant.vertex_color, "VERTEX_COLOR");
    define_if(variant.lit, "LIT");
    define_if(variant.alpha_mode == AlphaMode::cutout, "CUTOUT");
    define_if(variant.alpha_mode == AlphaMode::blended, "BLENDED");
    define_if(variant.color_map == MapSource::uv0 || variant.emissive_map == MapSource::uv0, "UV0");
    define_if(variant.color_map == MapSource::uv1 || variant.emissive_map == MapSource::uv1, "UV1");
    define_map(variant.color_map, "COLOR_UV");
    define_map(variant.emissive_map, "EMISSIVE_UV");
    return defines;
}

}  // namespace xgfx::detail
