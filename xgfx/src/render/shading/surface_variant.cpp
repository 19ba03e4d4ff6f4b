#include "render/shading/surface_variant.hpp"

#include <xcore/text.hpp>

#include "render/gpu/gpu_textures.hpp"

namespace xgfx::detail {
namespace {

SurfaceVariant::NormalMap encoding_of(const View& view, const TextureSlot& slot) {
    using enum SurfaceVariant::NormalMap;
    if (slot.view_target || !is_filled(slot)) {
        return rgb;
    }
    const mingl::PixelFormat format =
        slot.dynamic_image ? view.scene.dynamic[slot.dynamic_image]->format : slot.image.format();
    if (format == mingl::PixelFormat::dxt5nm) {
        return alpha_green;
    }
    return format == mingl::PixelFormat::bc5 || format == mingl::PixelFormat::rg8 ? red_green : rgb;
}

template <typename Enum, std::size_t Count>
const char* name_of(Enum value, const std::array<const char*, Count>& names) {
    return names.at(static_cast<std::size_t>(value));
}

}  // namespace

SurfaceVariant::SurfaceVariant(const View& view, const Surface& surface, const GpuWork& gpu_work)
    : vertex_function_hash(surface.entry.vertex_function_hash),
      purpose(surface.purpose),
      work(gpu_work),
      // What is blended needs a cutoff once it fades.
      discards(surface.alpha_cutoff() || surface.appearance.dissolved ||
               (purpose == Purpose::color && is_transparent(surface.material))),
      extra_outputs(surface.bucket.extra_outputs) {
    if (surface.appearance.emitter) {
        work.source = surface.sprites != nullptr ? VertexSource::sprites : VertexSource::particles;
    }
    material_table = view.tier == mingl::Tier::gl3 && work.source == VertexSource::mesh &&
                     !surface.bucket.refracts;
    if (shades() && surface.material.shading != Shading::unlit) {
        read_lighting(view, surface);
    }
    if (shades() || discards || purpose == Purpose::coverage || vertex_function_hash != 0) {
        read_material(view, surface);
    }
    // A skinned surface would slide through its decals.
    decals = shades() && surface.bucket.inputs->decals && !surface.appearance.skinned &&
             !is_transparent(surface.material);
    if (shades() || purpose == Purpose::outline) {
        fog = view.scene.environment().fog.has_value();
        tone_curve = view.tone_maps_surfaces();
        // The lightmap multiplies a probe's light where that is used.
        lightmap = view.scene.lights.lightmap() != nullptr && !view.is_probe;
    }
}

void SurfaceVariant::read_material(const View& view, const Surface& surface) {
    const MaterialDesc& material = surface.material;
    const Tile& tile = surface.tile;
    function_hash = surface.entry.function_hash;
    function_maps = static_cast<std::uint8_t>(material.surface_function.maps.size());
    alpha_mode = is_transparent(material) ? material.alpha_mode : AlphaMode::opaque;
    vertex_color = !tile.colors.empty();
    bool needs_uvs = function_hash != 0 || vertex_function_hash != 0;
    const std::array is_read{true, ggx, clear_coat, refraction};  // By `MapReader`.
    for (std::size_t map = 0; map < maps.size(); ++map) {
        if (const TextureSlot& slot = material.*material_maps.at(map).slot;
            is_read.at(static_cast<std::size_t>(material_maps.at(map).reader)) && is_filled(slot)) {
            maps.at(map) = uv_set_of(slot, tile) == 1 ? MapUse::second_uvs : MapUse::first_uvs;
            needs_uvs = true;
        }
    }
    uv0 = needs_uvs && !tile.uv0.empty();
    uv1 = needs_uvs && !tile.uv1.empty();
    normal_map = encoding_of(view, material.normal_map);
    const bool bumpy_coat = clear_coat && is_filled(material.clear_coat_normal_map);
    if (bumpy_coat) {
        coat_normal_map = encoding_of(view, material.clear_coat_normal_map);
    }
    // Skinning on the CPU leaves tangents behind.
    tangents = (is_filled(material.normal_map) || bumpy_coat) && !tile.tangents.empty() &&
               work.skin == surface.appearance.skinned;
}

void SurfaceVariant::read_lighting(const View& view, const Surface& surface) {
    const MaterialDesc& material = surface.material;
    const SurfaceInputs& inputs = *surface.bucket.inputs;
    shading = material.shading == Shading::toon ? Shading::toon : Shading::lit;
    lights = !view.scene.lights.lamps.all().empty();
    lamp_shadows = inputs.lamp_shadows;
    sky_light = inputs.sky_light;
    probes = inputs.probes;
    if (view.shadows.count > 0) {
        cascades = view.shadows.cascaded ? max_cascades : 1;
    }

    const bool may_be_smooth = surface.entry.may_be_smooth();
    bool glossy = surface.entry.may_be_metal() || may_be_smooth;
    if (material.shading == Shading::lit && view.tier == mingl::Tier::gl3) {
        clear_coat = material.clear_coat > 0.0F;
        refraction = surface.bucket.refracts;
        ggx = surface.entry.is_specular() || refraction;
        glossy = ggx;
    }
    if (shading == Shading::lit && glossy) {
        const std::optional<Sky>& sky = view.scene.environment().sky;
        reflection = Reflection::ambient;
        // A wholly rough surface mirrors only the ambient light, which the cheap model makes use
        // of.
        if (sky && !sky_light && (ggx || may_be_smooth || inputs.decals)) {
            reflection = sky->cube_map ? Reflection::cube_map : Reflection::gradient;
        }
    }
}

SurfaceVariant SurfaceVariant::generalised(mingl::Tier tier) const {
    SurfaceVariant general = *this;
    general.lights = shading != Shading::unlit;
    general.lamp_shadows = general.lights && tier == mingl::Tier::gl3;
    general.fog = shades() || purpose == Purpose::outline;
    return general;
}

std::vector<std::string> SurfaceVariant::defines() const {
    std::vector<std::string> texts;
    const auto define_if = [&texts](bool wanted, const auto&... parts) {
        if (wanted) {
            texts.push_back(xcore::concat("XE_", parts...));
        }
    };
    define_if(true, "FOR_",
              name_of(purpose, std::array{"COLOR", "DEPTH", "OUTLINE", "GHOST", "WEIGHTED_COLOR",
                                          "COVERAGE", "MOTION"}));
    define_if(true, name_of(shading, std::array{"LIT", "UNLIT", "TOON"}));
    define_if(true, name_of(alpha_mode, std::array{"SOLID", "SOLID", "BLENDED", "ADDITIVE"}));
    define_if(true, name_of(reflection, std::array{"MATT", "NO_SKY", "SKY_GRADIENT", "SKY_CUBE"}));
    define_if(true, "NORMAL_ENCODING ", static_cast<int>(normal_map));
    define_if(true, "COAT_NORMAL_ENCODING ", static_cast<int>(coat_normal_map));
    define_if(ggx, "GGX");
    define_if(clear_coat, "CLEAR_COAT");
    define_if(refraction, "REFRACTION");
    define_if(function_hash != 0, "FUNCTION");
    define_if(vertex_function_hash != 0, "VERTEX_FUNCTION");
    define_if(true, "FROM_",
              name_of(work.source, std::array{"MESH", "PARTICLES", "PARTICLES", "TERRAIN",
                                              "DISPLACED_TERRAIN"}));
    define_if(true, "TERRAIN_LAYERS ", int{work.terrain_layers});
    define_if(extra_outputs, "EXTRA_OUTPUTS");
    define_if(work.morph, "MORPHED");
    define_if(work.skin, "SKINNED");
    define_if(work.billboard, "BILLBOARD");
    define_if(vertex_color, "VERTEX_COLOR");
    define_if(uv0, "UV0");
    define_if(uv1, "UV1");
    define_if(tangents, "TANGENTS");
    define_if(discards, "DISCARDS");
    define_if(cascades > 0, "CASCADES ", int{cascades});
    define_if(lights, "LIGHTS");
    define_if(lamp_shadows, "LAMP_SHADOWS");
    define_if(sky_light, "SKY_LIGHT");
    define_if(probes, "PROBES");
    define_if(decals, "DECALS");
    define_if(fog, "FOG");
    define_if(lightmap, "LIGHTMAP");
    define_if(tone_curve, "TONE_CURVE");
    return texts;
}

}  // namespace xgfx::detail
