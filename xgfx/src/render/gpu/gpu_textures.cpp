#include "render/gpu/gpu_textures.hpp"

#include <xgfx/lightmap.hpp>

#include <mingl/color.hpp>
#include <mingl/image_processing.hpp>
#include <mingl/pass.hpp>

#include <algorithm>

namespace xgfx::detail {
namespace {

void multiply_by_fog(std::span<std::byte> texels) {
    for (std::size_t first = 0; first < texels.size(); first += 4) {
        const auto fog = static_cast<unsigned>(std::exchange(texels[first + 3], std::byte{255}));
        for (std::byte& channel : texels.subspan(first, 3)) {
            channel = static_cast<std::byte>((static_cast<unsigned>(channel) * fog + 127) / 255);
        }
    }
}

void keep_only_fog(std::span<std::byte> texels) {
    for (std::size_t first = 0; first < texels.size(); first += 4) {
        std::fill_n(&texels[first], 3, std::exchange(texels[first + 3], std::byte{255}));
    }
}

template <std::size_t Channel>
void keep_only_weight(std::span<std::byte> texels) {
    for (std::size_t first = 0; first < texels.size(); first += 4) {
        texels[first + 3] = texels[first + Channel];
        std::fill_n(&texels[first], 3, std::byte{255});
    }
}

bool holds_floats(const mingl::Image& image) {
    using enum mingl::PixelFormat;
    return image.format() == rgba16f || image.format() == rgba32f || image.format() == r32f;
}

// The fixed tier works in gamma space, and so could not use linear light even if it could hold it.
bool takes_floats(const mingl::Caps& caps) {
    return caps.tier != mingl::Tier::fixed && caps.has(mingl::Feature::float_textures);
}

// Linear light as bytes on the sRGB curve, with all levels and faces.
mingl::Image to_srgb(const mingl::Image& image) {
    const mingl::Image floats = convert(image, mingl::PixelFormat::rgba32f);
    xcore::Bytes pixels;
    for (int part = 0; part < image.faces() * image.levels(); ++part) {
        xcore::ByteReader reader(floats.pixels(part % image.levels(), part / image.levels()),
                                 "the image", std::endian::native);
        while (reader.remaining() > 0) {
            const auto stored = reader.read<float>();
            const float value = stored > 0.0F ? std::min(stored, 1.0F) : 0.0F;
            const bool is_alpha = pixels.size() % 4 == 3;
            pixels.push_back(static_cast<std::byte>(
                std::lround(255.0F * (is_alpha ? value : mingl::linear_to_srgb(value)))));
        }
    }
    return {{image.size(), mingl::PixelFormat::srgba8, image.levels(), image.is_cube()},
            std::move(pixels)};
}

mingl::Image usable_color(const mingl::Image& image, const mingl::Caps& caps) {
    return holds_floats(image) && !takes_floats(caps) ? to_srgb(image) : image;
}

// Its first level, uncompressed, with `count` channels from `first` on at their highest.
mingl::Image with_full_channels(const mingl::Image& image, std::size_t first, std::size_t count) {
    const auto format =
        is_srgb(image.format()) ? mingl::PixelFormat::srgba8 : mingl::PixelFormat::rgba8;
    const mingl::Image plain = convert(image, format);
    xcore::Bytes pixels(plain.pixels().begin(), plain.pixels().end());
    for (std::size_t channel = first; channel < pixels.size(); channel += 4) {
        std::fill_n(&pixels[channel], count, std::byte{255});
    }
    return {image.size(), format, std::move(pixels)};
}

bool is_still(const TextureSlot& slot) {
    return slot.image && !slot.dynamic_image && !slot.view_target;
}

constexpr mingl::Sampler clamped{
    .mipmaps = false, .wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp};

// Models share images, but not cutoffs. A near one will do, so that a cutoff which changes in every
// frame makes only a few textures.
template <typename Upload>
const mingl::Texture& for_cutoff(AssetCache<TexturesByCutoff>& cache, const mingl::Image& image,
                                 float cutoff, const Upload& upload) {
    constexpr float near_enough = 0.09F;
    TexturesByCutoff& textures = cache.get(image.identity(), [] { return TexturesByCutoff(); });
    const auto found = textures.lower_bound(cutoff - near_enough);
    const bool is_near = found != textures.end() && found->first <= cutoff + near_enough;
    return is_near ? found->second : textures.emplace(cutoff, upload()).first->second;
}

}  // namespace

std::optional<int> uv_set_of(const TextureSlot& slot, const Tile& tile) {
    if (slot.uv_set == 1 && !tile.uv1.empty()) {
        return 1;
    }
    return tile.uv0.empty() ? std::nullopt : std::optional(0);
}

void GpuTextures::drop_expired() {
    for (auto* cache : {&plain_, &data_, &opaque_}) {
        cache->drop_expired();
    }
    cutouts_.drop_expired();
    shapes_.drop_expired();
    for (auto& cache : lightmaps_) {
        cache.drop_expired();
    }
    for (auto& cache : weights_) {
        cache.drop_expired();
    }
    dynamic_.drop_expired();
    dynamic_data_.drop_expired();
    targets_.drop_expired();
}

mingl::Sampled GpuTextures::color_map(const View& view, const MaterialDesc& material) {
    const TextureSlot& slot = material.color_map;
    const std::optional<float> cutoff = texture_cutoff(material);
    if (!cutoff || !is_still(slot)) {
        return map(view, slot);
    }
    const auto upload = [&] {
        return mingl::Texture(*device_, usable_color(slot.image, device_->caps()),
                              {.alpha_cutoff = cutoff});
    };
    return {&for_cutoff(cutouts_, slot.image, *cutoff, upload), slot.sampler};
}

mingl::Sampled GpuTextures::color_without_alpha(const View& view, const MaterialDesc& material) {
    const TextureSlot& slot = material.color_map;
    return is_still(slot) ? mingl::Sampled{&opaque_texture(slot.image), slot.sampler}
                          : map(view, slot);
}

mingl::Sampled GpuTextures::alpha_without_color(const View& view, const MaterialDesc& material) {
    const TextureSlot& slot = material.color_map;
    if (!is_still(slot)) {
        return map(view, slot);
    }
    const auto upload = [&] {
        return mingl::Texture(*device_, with_full_channels(slot.image, 0, 3),
                              {.alpha_cutoff = texture_cutoff(material)});
    };
    return {&for_cutoff(shapes_, slot.image, texture_cutoff(material).value_or(-1.0F), upload),
            slot.sampler};
}

mingl::Sampled GpuTextures::map(const View& view, const TextureSlot& slot) {
    if (slot.view_target) {
        // A picture cannot show itself.
        const bool is_busy = slot.view_target == view.options.target;
        return {is_busy ? &texture(black_) : &target(view.scene, slot.view_target).color(),
                slot.sampler};
    }
    if (slot.dynamic_image) {
        return {&follow(view.scene.dynamic[slot.dynamic_image]), slot.sampler};
    }
    return {slot.image ? &texture(slot.image) : nullptr, slot.sampler};
}

mingl::Sampled GpuTextures::data_map(const View& view, const TextureSlot& slot) {
    if (slot.dynamic_image && !slot.view_target) {
        return {&follow(view.scene.dynamic[slot.dynamic_image], true), slot.sampler};
    }
    const bool needs_bytes = holds_floats(slot.image) && !takes_floats(device_->caps());
    if (!is_still(slot) || !(is_srgb(slot.image.format()) || needs_bytes)) {
        return map(view, slot);
    }
    const auto upload = [&] {
        return mingl::Texture(*device_, convert(slot.image, mingl::PixelFormat::rgba8));
    };
    return {&data_.get(slot.image.identity(), upload), slot.sampler};
}

const mingl::Texture& GpuTextures::texture(const mingl::Image& image) {
    return plain_.get(image.identity(), [&] {
        return mingl::Texture(*device_, usable_color(image, device_->caps()));
    });
}

const mingl::Texture& GpuTextures::opaque_texture(const mingl::Image& image) {
    return opaque_.get(image.identity(), [&] {
        return mingl::Texture(*device_,
                              with_full_channels(usable_color(image, device_->caps()), 3, 1));
    });
}

mingl::Sampled GpuTextures::lightmap(const std::shared_ptr<Lightmap>& lightmap, LightmapForm form) {
    const auto index = static_cast<std::size_t>(form);
    const glm::ivec2 size = lightmap->options().size;
    const auto make = [&] {
        return FollowingTexture(*device_, size, mingl::PixelFormat::rgba8, false);
    };
    FollowingTexture& copy = lightmaps_.at(index).get(lightmap, make);
    if (copy.size() != size) {
        copy = make();  // The game has assigned another lightmap to it.
    }
    constexpr std::array<void (*)(std::span<std::byte>), 3> edits{nullptr, multiply_by_fog,
                                                                  keep_only_fog};
    return {&copy.catch_up(lightmap->revision(), lightmap->changes_since(copy.revision()),
                           lightmap->texels(), edits.at(index)),
            clamped};
}

mingl::Sampled GpuTextures::weights(const std::shared_ptr<DynamicPixels>& blend_map,
                                    std::size_t channel) {
    FollowingTexture& copy = weights_.at(channel).get(blend_map, [&] {
        return FollowingTexture(*device_, blend_map->size, blend_map->format, false);
    });
    constexpr std::array edits{keep_only_weight<0>, keep_only_weight<1>, keep_only_weight<2>,
                               keep_only_weight<3>};
    const xcore::detail::ChangeLog& changes = blend_map->changes;
    return {&copy.catch_up(changes.revision(), changes.since(copy.revision()), blend_map->bytes,
                           edits.at(channel)),
            clamped};
}

const mingl::RenderTarget& GpuTextures::target(const SceneView& scene, ViewTarget target) {
    const std::shared_ptr<const ViewTargetDesc>& desc = scene.dynamic[target];
    return targets_.get(desc, [&] {
        const int samples = device_->caps().has(mingl::Feature::multisampling) ? desc->samples : 1;
        mingl::RenderTarget made(*device_, {.size = desc->size, .samples = samples});
        const mingl::Pass clearing(*device_, {.target = &made});
        return made;
    });
}

const mingl::Texture& GpuTextures::follow(const std::shared_ptr<DynamicPixels>& pixels,
                                          bool as_data) {
    const bool relabel = as_data && is_srgb(pixels->format);
    FollowingTexture& copy = (relabel ? dynamic_data_ : dynamic_).get(pixels, [&] {
        const mingl::PixelFormat format = relabel ? mingl::PixelFormat::rgba8 : pixels->format;
        // Levels that the CPU would have to make cost too much at each change.
        const mingl::Caps& caps = device_->caps();
        const bool mipmaps = caps.is_native(mingl::Feature::mipmap_generation) &&
                             (caps.has(mingl::Feature::srgb_textures) || !is_srgb(format));
        return FollowingTexture(*device_, pixels->size, format, mipmaps);
    });
    return copy.catch_up(pixels->changes.revision(), pixels->changes.since(copy.revision()),
                         pixels->bytes);
}

glm::vec4 place_in_lightmap(const Lightmap& lightmap, const glm::vec3& eye) {
    const glm::vec2 scale = 1.0F / (lightmap.world_upper() - lightmap.world_lower());
    return {scale, (glm::vec2(eye.x, eye.z) - lightmap.world_lower()) * scale};
}

}  // namespace xgfx::detail
