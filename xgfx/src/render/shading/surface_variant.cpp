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
      cutout(surface.alpha_cutoff().has_value()),
      faded(surface.appearance.faded),
      extra_outputs(surface.bucket.extra_outputs) {
    const bool shades = purpose == Purpose::color || purpose == Purpose::weighted_color;
    if (shades || cutout || purpose == Purpose::coverage || vertex_function_hash != 0) {
        read_material(view, surface);
    }
    if (shades && surface.material.shading != Shading::unlit) {
        read_lighting(view, surface);
    }
    if (shades || purpose == Purpose::outline) {
        fog = view.scene.environment().fog.has_value();
        tone_curve = view.tone_maps_surfaces();
        lightmap = view.scene.lights.lightmap() != nullptr;
    }
}

void SurfaceVariant::read_material(const View& view, const Surface& surface) {
    const MaterialDesc& material = surface.material;
    const Tile& tile = surface.tile;
    function_hash = surface.entry.function_hash;
    function_maps = static_cast<std::uint8_t>(material.surface_function.maps.size());
    alpha_mode = material.alpha_mode;
    vertex_color = !tile.colors.empty();
    bool needs_uvs = function_hash != 0 || vertex_function_hash != 0;
    for (std::size_t map = 0; map < maps.size(); ++map) {
        if (const TextureSlot& slot = material.*material_maps.at(map).slot; is_filled(slot)) {
            maps.at(map) = uv_set_of(slot, tile) == 1 ? MapUse::second_uvs : MapUse::first_uvs;
            needs_uvs = true;
        }
    }
    uv0 = needs_uvs && !tile.uv0.empty();
    uv1 = needs_uvs && !tile.uv1.empty();
    normal_map = encoding_of(view, material.normal_map);
    // Skinning on the CPU leaves tangents behind.
    tangents = is_filled(material.normal_map) && !tile.tangents.empty() &&
               work.skin == surface.appearance.skinned;
}

void SurfaceVariant::read_lighting(const View& view, const Surface& surface) {
    const MaterialDesc& material = surface.material;
    shading = material.shading;
    lights = !view.scene.lights.lamps.all().empty();
    if (view.shadows.count > 0) {
        cascades = view.shadows.cascaded ? max_cascades : 1;
    }
    const bool glossy = material.metallic > 0.0F || material.roughness < 1.0F ||
                        is_filled(material.metallic_roughness_map) ||
                        surface.entry.function_sets_finish;
    if (shading == Shading::lit && glossy) {
        const std::optional<Sky>& sky = view.scene.environment().sky;
        reflection = Reflection::ambient;
        if (sky) {
            reflection = sky->cube_map ? Reflection::cube_map : Reflection::gradient;
        }
    }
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
    define_if(true, "NORMALS_IN_", name_of(normal_map, std::array{"RGB", "RG", "AG"}));
    define_if(function_hash != 0, "FUNCTION");
    define_if(vertex_function_hash != 0, "VERTEX_FUNCTION");
    define_if(
        true, "FROM_",
        name_of(work.source, std::array{"MESH", "PARTICLES", "TERRAIN", "DISPLACED_TERRAIN"}));
    define_if(true, "SOURCE_FLAGS ", int{work.source_flags});
    define_if(extra_outputs, "EXTRA_OUTPUTS");
    define_if(work.morph, "MORPHED");
    define_if(work.skin, "SKINNED");
    define_if(work.billboard, "BILLBOARD");
    define_if(vertex_color, "VERTEX_COLOR");
    define_if(uv0, "UV0");
    define_if(uv1, "UV1");
    define_if(tangents, "TANGENTS");
    define_if(cutout, "CUTOUT");
    define_if(faded, "FADED");
    define_if(cascades > 0, "CASCADES ", int{cascades});
    define_if(lights, "LIGHTS");
    define_if(fog, "FOG");
    define_if(lightmap, "LIGHTMAP");
    define_if(tone_curve, "TONE_CURVE");
    return texts;
}

}  // namespace xgfx::detail
