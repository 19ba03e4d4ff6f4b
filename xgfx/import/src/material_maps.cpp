#include "material_maps.hpp"

#include <mingl/image_sharing.hpp>

namespace xgfx::importing {
namespace {

// Exporters put both heights and normals in the bump slot. Heights are grey, or in red alone.
bool holds_heights(const mingl::Image& image) {
    constexpr int samples = 8;
    constexpr float jpeg_noise = 0.05F;
    for (int index = 0; index < samples * samples; ++index) {
        const glm::ivec2 cell(index % samples, index / samples);
        const glm::vec4 texel = image.pixel((2 * cell + 1) * image.size() / (2 * samples));
        const bool is_grey =
            std::abs(texel.r - texel.g) < jpeg_noise && std::abs(texel.b - texel.g) < jpeg_noise;
        if (!is_grey && texel.g + texel.b > 0.0F) {
            return false;
        }
    }
    return true;
}

const void* address_of(const mingl::Image& image) {
    return image ? image.pixels().data() : nullptr;
}

// Copies the red of `grey`, if there is one, into a channel of `pixels`.
void copy_channel(const mingl::Image& grey, glm::ivec2 size, bool invert, std::size_t channel,
                  xcore::Bytes& pixels) {
    if (!grey) {
        return;
    }
    const mingl::Image plain = mingl::convert(grey, mingl::PixelFormat::rgba8);
    const mingl::Image fitted = plain.size() == size ? plain : mingl::resized(plain, size);
    const xcore::ByteView source = fitted.pixels();
    for (std::size_t first = 0; first < source.size(); first += 4) {
        pixels[first + channel] = invert ? ~source[first] : source[first];
    }
}

// One image with roughness in green and metallic in blue, from grey ones.
mingl::Image packed(const StatedMaps& maps) {
    const mingl::Image& roughness = maps.roughness.image;
    const mingl::Image& metallic = maps.metallic.image;
    // One image for both is packed already.
    if (address_of(roughness) == address_of(metallic) && !maps.roughness_is_gloss) {
        return roughness;
    }
    const char* recipe = maps.roughness_is_gloss ? "gloss and metallic" : "roughness and metallic";
    return mingl::derived_image(recipe, {roughness, metallic}, [&] {
        const glm::ivec2 size = glm::max(roughness ? roughness.size() : glm::ivec2(1),
                                         metallic ? metallic.size() : glm::ivec2(1));
        xcore::Bytes pixels(mingl::byte_size(mingl::PixelFormat::rgba8, size), std::byte{255});
        copy_channel(roughness, size, maps.roughness_is_gloss, 1, pixels);
        copy_channel(metallic, size, false, 2, pixels);
        return mingl::Image(size, mingl::PixelFormat::rgba8, std::move(pixels));
    });
}

}  // namespace

void MaterialMaps::apply(StatedMaps maps, MaterialDesc& material) {
    // What is missing cannot be packed.
    for (TextureSlot* slot : {&maps.roughness, &maps.metallic}) {
        if (job_->is_placeholder(slot->image)) {
            *slot = {};
        }
    }
    if (maps.color.image) {
        material.color = {1.0F, 1.0F, 1.0F, material.color.a};
        material.color_map = maps.color;
    }
    if (maps.emissive.image) {
        material.emissive = glm::vec3(1.0F);
        job_->set_emissive_map(material, maps.emissive);
    }
    if (maps.opacity.image && !job_->is_placeholder(maps.opacity.image)) {
        opacity_maps_.apply(maps.opacity, material);
    }
    // Light travels in the ambient slot, but many exporters just repeat the colour map there.
    if (maps.baked_light.image && !job_->is_placeholder(maps.baked_light.image) &&
        address_of(maps.baked_light.image) != address_of(maps.color.image)) {
        material.baked_light_map = maps.baked_light;
    }
    if (maps.normal.image && !job_->is_placeholder(maps.normal.image) &&
        holds_heights(maps.normal.image)) {
        job_->warn("bump maps that hold heights are left out; bake them into normal maps");
    } else {
        material.normal_map = maps.normal;
    }
    if (maps.roughness.image || maps.metallic.image) {
        material.roughness = maps.roughness.image ? 1.0F : material.roughness;
        material.metallic = maps.metallic.image ? 1.0F : material.metallic;
        material.metallic_roughness_map = maps.roughness.image ? maps.roughness : maps.metallic;
        material.metallic_roughness_map.image = packed(maps);
    }
}

MaterialDesc plain_material(bool has_vertex_colors) {
    return {.color = {glm::vec3(has_vertex_colors ? 1.0F : 0.6F), 1.0F}};
}

void set_opacity(MaterialDesc& material, float opacity) {
    if (opacity > 0.0F && opacity < 1.0F) {
        material.color.a = opacity;
        material.alpha_mode = AlphaMode::blended;
    }
}

float roughness_of_shininess(float shininess) {
    return std::pow(2.0F / (std::max(shininess, 0.0F) + 2.0F), 0.25F);
}

glm::mat3 flipped_uv_transform(glm::vec2 scale, glm::vec2 offset, float angle) {
    const glm::mat3 flip({1, 0, 0}, {0, -1, 0}, {0, 1, 1});
    const glm::mat3 place({scale.x, 0, 0}, {0, scale.y, 0}, {offset, 1});
    const glm::vec2 right(std::cos(angle), std::sin(angle));
    const glm::vec2 up(-right.y, right.x);
    const glm::mat3 turn({right, 0}, {up, 0}, {0.5F - (right + up) / 2.0F, 1});
    return flip * place * turn * flip;
}

}  // namespace xgfx::importing
