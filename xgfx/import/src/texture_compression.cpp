#include "texture_compression.hpp"

#include <mingl/image_sharing.hpp>

#include "assets/materials.hpp"

#include <bit>

namespace xgfx::importing {
namespace {

using mingl::PixelFormat;

class Compressor {
public:
    explicit Compressor(mingl::Quality quality) : quality_(quality) {}

    void compress(mingl::Image& image, PixelFormat format, const mingl::MipmapOptions& mipmaps) {
        if (!image ||
            (image.format() != PixelFormat::srgba8 && image.format() != PixelFormat::rgba8)) {
            return;
        }
        // The cutoff goes by its bits, since text would round it.
        const std::string recipe =
            xcore::concat("compress ", to_string(format), ' ', static_cast<int>(quality_), ' ',
                          std::bit_cast<std::uint32_t>(mipmaps.alpha_cutoff.value_or(-1.0F)), ' ',
                          mipmaps.normal_map, mipmaps.alpha_is_opacity);
        image = mingl::derived_image(recipe, {image}, [&] {
            return mingl::convert(mingl::with_mipmaps(image, mipmaps), format,
                                  {.quality = quality_, .thread_pool = &threads_});
        });
    }

private:
    mingl::Quality quality_;
    xcore::ThreadPool threads_;
};

bool is_same(const mingl::Image& first, const mingl::Image& second) {
    return first && second && first.pixels().data() == second.pixels().data();
}

}  // namespace

void compress_textures(std::vector<MaterialDesc>& materials, mingl::Quality quality) {
    const mingl::MipmapOptions no_alpha{.alpha_is_opacity = false};
    Compressor compressor(quality);
    for (MaterialDesc& material : materials) {
        if (material.alpha_mode == AlphaMode::opaque) {
            compressor.compress(material.color_map.image, PixelFormat::dxt1_srgb, no_alpha);
        } else {
            compressor.compress(material.color_map.image, PixelFormat::dxt5_srgb,
                                {.alpha_cutoff = detail::texture_cutoff(material)});
        }
        compressor.compress(material.emissive_map.image, PixelFormat::dxt1_srgb, no_alpha);
        compressor.compress(material.baked_light_map.image, PixelFormat::dxt1_srgb, no_alpha);
        compressor.compress(material.normal_map.image, PixelFormat::bc5,
                            {.normal_map = true, .alpha_is_opacity = false});

        // Occlusion in the red of the metallic-roughness map costs nothing if it stays there.
        const bool packed =
            is_same(material.occlusion_map.image, material.metallic_roughness_map.image);
        compressor.compress(material.occlusion_map.image,
                            packed ? PixelFormat::dxt1 : PixelFormat::bc4, no_alpha);
        compressor.compress(material.metallic_roughness_map.image, PixelFormat::dxt1, no_alpha);
    }
}

}  // namespace xgfx::importing
