#include "assets/texel_maps.hpp"

#include <mingl/color.hpp>
#include <mingl/image_processing.hpp>

namespace xgfx::detail {
namespace {

bool shares_uvs(const TextureSlot& first, const TextureSlot& second) {
    return first.uv_set == second.uv_set && first.uv_transform == second.uv_transform;
}

std::size_t nearest_step(float share, std::size_t last_step) {
    return share > 0.0F ? std::lrint(std::min(share, 1.0F) * static_cast<float>(last_step)) : 0;
}

}  // namespace

MapLayout::MapLayout(std::initializer_list<const TextureSlot*> slots) {
    for (const TextureSlot* other : slots) {
        if (other->image && !slot.image) {
            slot = *other;
        }
        if (other->image && shares_uvs(slot, *other)) {
            size = glm::max(size, other->image.size());
        }
    }
}

MapTexels::MapTexels(const TextureSlot& slot, const MapLayout& layout, bool is_color) {
    if (!slot.image) {
        return;
    }
    const bool is_encoded = is_color && mingl::is_srgb(slot.image.format());
    for (std::size_t step = 0; step < curve_.size(); ++step) {
        const float stored = static_cast<float>(step) / 255.0F;
        curve_[step] = is_encoded ? mingl::srgb_to_linear(stored) : stored;
    }
    image_ = mingl::convert(slot.image,
                            is_encoded ? mingl::PixelFormat::srgba8 : mingl::PixelFormat::rgba8);
    if (const glm::ivec2 size = shares_uvs(slot, layout.slot) ? layout.size : glm::ivec2(1);
        size != image_.size()) {
        image_ = mingl::resized(image_, size);
    }
    bytes_ = image_.pixels();
}

glm::vec4 MapTexels::operator[](std::size_t texel) const {
    if (bytes_.empty()) {
        return glm::vec4(1.0F);
    }
    const auto* stored =
        reinterpret_cast<const std::uint8_t*>(&bytes_[bytes_.size() > 4 ? 4 * texel : 0]);
    return {curve_[stored[0]], curve_[stored[1]], curve_[stored[2]],
            static_cast<float>(stored[3]) / 255.0F};
}

TextureSlot bake_map(const MapLayout& layout, bool is_color,
                     const std::function<glm::vec4(std::size_t)>& value_at) {
    // Fine enough that each of the 256 values of an sRGB channel comes back as it was.
    constexpr std::size_t last_step = std::size_t{255} * 32;
    std::vector<std::byte> encoded(last_step + 1);
    for (std::size_t step = 0; step <= last_step; ++step) {
        const float value = static_cast<float>(step) / static_cast<float>(last_step);
        encoded[step] = static_cast<std::byte>(
            nearest_step(is_color ? mingl::linear_to_srgb(value) : value, 255));
    }

    const auto format = is_color ? mingl::PixelFormat::srgba8 : mingl::PixelFormat::rgba8;
    xcore::Bytes pixels(mingl::byte_size(format, layout.size));
    for (std::size_t texel = 0; texel < pixels.size() / 4; ++texel) {
        const glm::vec4 value = value_at(texel);
        for (int channel = 0; channel < 3; ++channel) {
            pixels[4 * texel + channel] = encoded[nearest_step(value[channel], last_step)];
        }
        pixels[4 * texel + 3] = static_cast<std::byte>(nearest_step(value.a, 255));
    }
    TextureSlot baked = layout.slot;
    baked.image = {layout.size, format, std::move(pixels)};
    return baked;
}

}  // namespace xgfx::detail
