#include "render/surface_programs.hpp"

#include <xcore/text.hpp>

#include "render/texel_arrays.hpp"

namespace xgfx::detail {
namespace {

constexpr const char* vertex_source =
#include "surface.vert.glsl.inc"
    ;
constexpr const char* fragment_source =
#include "surface.frag.glsl.inc"
    ;

}  // namespace

const mingl::Program& SurfacePrograms::get(const Appearance& appearance, const Tile& tile,
                                           const MaterialDesc& material) {
    const Variant variant{.skinned = appearance.skinned,
                          .morphed = appearance.morphed && !tile.morph_targets.empty(),
                          .vertex_color = !tile.colors.empty(),
                          .lit = material.shading == Shading::lit,
                          .alpha_mode = material.alpha_mode,
                          .color_map = source_of(material.color_map, tile),
                          .emissive_map = source_of(material.emissive_map, tile)};
    if (const auto known = programs_.find(variant); known != programs_.end()) {
        return known->second;
    }
    const mingl::ProgramDesc desc{.vertex = {vertex_source, "surface.vert.glsl"},
                                  .fragment = {fragment_source, "surface.frag.glsl"},
                                  .defines = defines_for(variant)};
    return programs_.try_emplace(variant, *device_, desc).first->second;
}

SurfacePrograms::MapSource SurfacePrograms::source_of(const TextureSlot& slot, const Tile& tile) {
    if (!slot.image) {
        return MapSource::no_map;
    }
    if (slot.uv_set == 1 && !tile.uv1.empty()) {
        return MapSource::uv1;
    }
    return tile.uv0.empty() ? MapSource::origin : MapSource::uv0;
}

std::vector<std::string> SurfacePrograms::defines_for(const Variant& variant) const {
    std::vector<std::string> defines{xcore::concat("TEXELS_PER_LINE ", texels_per_line, "u")};
    const auto define_if = [&defines](bool wanted, std::string text) {
        if (wanted) {
            defines.push_back(std::move(text));
        }
    };
    const auto define_map = [&](MapSource source, const char* name) {
        constexpr std::array expressions{"", "a_uv0", "a_uv1", "vec2(0.0)"};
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
    define_if(!device_->caps().srgb_framebuffer, "ENCODE_SRGB");
    return defines;
}

}  // namespace xgfx::detail
