#include "character_file/material.hpp"

#include <mingl/image_files.hpp>

namespace mingl {

static void describe(xcore::FieldTable<Filter>& table) {
    table.values({"nearest", "linear"});
}

static void describe(xcore::FieldTable<Wrap>& table) {
    table.values({"repeat", "clamp", "mirror"});
}

static void describe(xcore::FieldTable<Sampler>& table) {
    table.field("magnify", &Sampler::magnify)
        .field("minify", &Sampler::minify)
        .field("mipmaps", &Sampler::mipmaps)
        .field("wrap_u", &Sampler::wrap_u)
        .field("wrap_v", &Sampler::wrap_v)
        .field("anisotropy", &Sampler::anisotropy, {.min = 1, .max = 16});
}

}  // namespace mingl

namespace xgfx {

// These two have only the values that glTF has.

static void describe(xcore::FieldTable<AlphaMode>& table) {
    table.values({"opaque", "cutout", "blended"});
}

static void describe(xcore::FieldTable<Shading>& table) {
    table.values({"lit", "unlit"});
}

}  // namespace xgfx

namespace xeditor {
namespace {

using xgfx::MaterialDesc;

// What each of `Material::maps` is. Those that hold colours come first.
constexpr std::array material_slots{
    &MaterialDesc::color_map,
    &MaterialDesc::emissive_map,
    &MaterialDesc::specular_color_map,
    &MaterialDesc::metallic_roughness_map,
    &MaterialDesc::normal_map,
    &MaterialDesc::occlusion_map,
    &MaterialDesc::transmission_map,
    &MaterialDesc::thickness_map,
    &MaterialDesc::specular_map,
    &MaterialDesc::clear_coat_map,
    &MaterialDesc::clear_coat_roughness_map,
    &MaterialDesc::clear_coat_normal_map,
};
constexpr std::size_t color_slot_count = 3;
static_assert(material_slots.size() == std::tuple_size_v<decltype(Material::maps)>);

}  // namespace

void describe(xcore::FieldTable<Texture>& table) {
    table.name("texture")
        .internal()
        .field("file", &Texture::file, {.edited = false})
        .field("uri", &Texture::uri)
        .field("path", &Texture::path);
}

void describe(xcore::FieldTable<TextureUse>& table) {
    table.field("texture", &TextureUse::texture)
        .field("sampler", &TextureUse::sampler)
        .field("uv_set", &TextureUse::uv_set, {.min = 0, .max = 1})
        .field("uv_transform", &TextureUse::uv_transform);
}

void describe(xcore::FieldTable<Material>& table) {
    const xcore::FieldOptions share{.min = 0, .max = 1};
    const xcore::FieldOptions kept{.edited = false};
    const xcore::FieldOptions kept_share{.min = 0, .max = 1, .edited = false};
    const xcore::FieldOptions kept_size{.min = 0, .edited = false};
    table.name("material")
        .field("color", &Material::color, {.min = 0, .max = 1, .hint = xcore::FieldHint::color})
        .field("texture", &Material::texture)
        .field("roughness", &Material::roughness, share)
        .field("metallic", &Material::metallic, share)
        .field("emissive", &Material::emissive, {.min = 0, .hint = xcore::FieldHint::color})
        .field("shading", &Material::shading)
        .field("alpha_mode", &Material::alpha_mode)
        .field("alpha_cutoff", &Material::alpha_cutoff, share)
        .field("double_sided", &Material::double_sided)
        .field("maps", &Material::maps, kept)
        .field("occlusion_strength", &Material::occlusion_strength, kept)
        .field("normal_scale", &Material::normal_scale, kept)
        .field("transmission", &Material::transmission, kept_share)
        .field("ior", &Material::ior, kept_size)
        .field("specular", &Material::specular, kept_share)
        .field("specular_color", &Material::specular_color, kept)
        .field("clear_coat", &Material::clear_coat, kept_share)
        .field("clear_coat_roughness", &Material::clear_coat_roughness, kept_share)
        .field("clear_coat_normal_scale", &Material::clear_coat_normal_scale, kept)
        .field("thickness", &Material::thickness, kept_size)
        .field("attenuation_color", &Material::attenuation_color, kept)
        .field("attenuation_distance", &Material::attenuation_distance,
               {.min = 1e-10, .edited = false});
}

std::vector<xgame::Object> materials_in(const xgame::Objects& objects) {
    std::vector<xgame::Object> materials = objects.owners_of(xcore::type_of<Material>());
    std::ranges::sort(materials, {}, [&](xgame::Object object) { return objects.id_of(object); });
    return materials;
}

MaterialDesc to_material_desc(const Material& material, const ImageOfTexture& image_of) {
    MaterialDesc desc = static_cast<const MaterialDesc&>(material);
    for (std::size_t index = 0; index < material_slots.size(); ++index) {
        const TextureUse& use = material.maps.at(index);
        desc.*material_slots.at(index) = {
            image_of(index == 0 ? material.texture : use.texture, index < color_slot_count),
            use.sampler,
            use.uv_set,
            {use.uv_transform[0], use.uv_transform[1], use.uv_transform[2]}};
    }
    return desc;
}

Material to_material(const MaterialDesc& desc,
                     const std::function<xgame::Object(const mingl::Image&)>& texture_of) {
    Material material{desc};
    for (std::size_t index = 0; index < material_slots.size(); ++index) {
        const xgfx::TextureSlot slot = std::exchange(material.*material_slots.at(index), {});
        material.maps.at(index) = {
            slot.image ? texture_of(slot.image) : xgame::Object(),
            slot.sampler,
            slot.uv_set,
            {slot.uv_transform[0], slot.uv_transform[1], slot.uv_transform[2]}};
    }
    material.texture = std::exchange(material.maps[0].texture, {});

    // What the table leaves out would not outlive an undo.
    material.name.clear();
    material.baked_light_map = {};
    material.outline = {};
    material.surface_function = {};
    material.self_overlap = xgfx::SelfOverlap::unsorted;
    material.sort_offset = 0.0F;
    material.shading = desc.shading == xgfx::Shading::unlit ? desc.shading : xgfx::Shading::lit;
    material.alpha_mode = std::min(desc.alpha_mode, xgfx::AlphaMode::blended);
    return material;
}

MaterialDesc material_desc(const xgame::Objects& objects, xgame::Object material) {
    const Material* found = objects.find<const Material>(material);
    if (found == nullptr) {
        return {};
    }
    MaterialDesc desc = to_material_desc(*found, [&](xgame::Object object, bool is_color) {
        const Texture* texture = objects.find<const Texture>(object);
        return texture == nullptr || texture->file.empty()
                   ? mingl::Image()
                   : mingl::decode_image(xcore::bytes_of(texture->file), "a texture",
                                         {.is_color = is_color, .apply_exif_orientation = false});
    });
    // Without their maps, these factors would make all of the surface glow, or turn it into metal.
    const auto lacks = [&](xgfx::TextureSlot MaterialDesc::* slot) {
        const auto index = std::ranges::find(material_slots, slot) - material_slots.begin();
        return objects.alive(found->maps.at(static_cast<std::size_t>(index)).texture) &&
               !(desc.*slot).image;
    };
    desc.emissive *= lacks(&MaterialDesc::emissive_map) ? 0.0F : 1.0F;
    desc.metallic *= lacks(&MaterialDesc::metallic_roughness_map) ? 0.0F : 1.0F;
    return desc;
}

}  // namespace xeditor
