#include "opacity_maps.hpp"

#include <mingl/image_processing.hpp>
#include <mingl/image_sharing.hpp>

#include <algorithm>

namespace xgfx::importing {
namespace {

// Within 5% of the ends, which allows for the noise of JPEG.
constexpr std::byte most_for_clear{12};
constexpr std::byte least_for_solid{243};

// `color`, or white if there is none, with `opacity` for its alpha, at the larger of their sizes.
mingl::Image merge_opacity(const mingl::Image& color, const mingl::Image& opacity) {
    const glm::ivec2 size = glm::max(opacity.size(), color ? color.size() : glm::ivec2(1));
    const auto fit = [&](const mingl::Image& image, mingl::PixelFormat format) {
        const mingl::Image plain = mingl::convert(image, format);
        return plain.size() == size ? plain : mingl::resized(plain, size);
    };
    const mingl::Image mask = fit(opacity, mingl::PixelFormat::rgba8);
    const xcore::ByteView source = mask.pixels();
    bool has_alpha = false;
    for (std::size_t first = 0; first < source.size(); first += 4) {
        has_alpha |= source[first + 3] != std::byte{255};
    }
    xcore::Bytes pixels(source.size(), std::byte{255});
    if (color) {
        const mingl::Image base = fit(color, mingl::PixelFormat::srgba8);
        std::ranges::copy(base.pixels(), pixels.begin());
    }
    for (std::size_t first = 0; first < source.size(); first += 4) {
        pixels[first + 3] = source[has_alpha ? first + 3 : first];
    }
    return {size, mingl::PixelFormat::srgba8, std::move(pixels)};
}

// A cut-out's pixels are clear or solid, but for a rim beside the clear ones. Pixels in between
// that are farther from a clear one belong to something translucent, such as a window in an atlas.
bool is_on_or_off(const mingl::Image& image) {
    constexpr int rim = 3;
    const mingl::Image plain = mingl::convert(image, mingl::PixelFormat::srgba8);
    const xcore::ByteView pixels = plain.pixels();
    const glm::ivec2 size = plain.size();
    const auto alpha = [&](int x, int y) {
        const auto row = static_cast<std::size_t>(std::clamp(y, 0, size.y - 1));
        return pixels[(row * size.x + std::clamp(x, 0, size.x - 1)) * 4 + 3];
    };
    const auto is_rim = [&](int x, int y) {
        for (int step = 1; step <= rim; ++step) {
            if (std::min({alpha(x - step, y), alpha(x + step, y), alpha(x, y - step),
                          alpha(x, y + step)}) <= most_for_clear) {
                return true;
            }
        }
        return false;
    };
    std::size_t solid = 0;
    std::size_t between = 0;
    std::size_t translucent = 0;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (alpha(x, y) >= least_for_solid) {
                ++solid;
            } else if (alpha(x, y) > most_for_clear) {
                ++between;
                translucent += is_rim(x, y) ? 0 : 1;
            }
        }
    }
    const std::size_t all = pixels.size() / 4;
    return solid > 0 && between <= all / 4 && translucent <= (solid + between) / 50;
}

}  // namespace

void OpacityMaps::apply(const TextureSlot& opacity, MaterialDesc& material) {
    if (!opacity.image) {
        return;
    }
    const mingl::Image color = material.color_map.image;
    const void* color_address = color ? color.pixels().data() : nullptr;
    const void* opacity_address = opacity.image.pixels().data();
    Merged& merged = merged_[{color_address, opacity_address}];
    if (!merged.result) {
        const mingl::Image result =
            color_address == opacity_address
                ? color
                : mingl::derived_image("with opacity", {color, opacity.image},
                                       [&] { return merge_opacity(color, opacity.image); });
        merged = {color, opacity.image, result,
                  is_on_or_off(result) ? AlphaMode::cutout : AlphaMode::blended};
    }
    if (!color) {
        material.color_map = opacity;
    }
    material.color_map.image = merged.result;
    material.alpha_mode = std::max(material.alpha_mode, merged.mode);
}

}  // namespace xgfx::importing
