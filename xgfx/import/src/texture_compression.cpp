#include "texture_compression.hpp"

#include "assets/materials.hpp"

#include <tuple>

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
        // The source is kept with its result, so that no other image can get its address.
        auto& [source, result] = done_[{image.pixels().data(), format, mipmaps.alpha_cutoff}];
        if (!result) {
            source = image;
            result = mingl::convert(mingl::with_mipmaps(image, mipmaps), format,
                                    {.quality = quality_, .thread_pool = &threads_});
        }
        image = result;
    }

private:
    using Key = std::tuple<const std::byte*, PixelFormat, std::optional<float>>;

    mingl::Quality quality_;
    xcore::ThreadPool threads_;
    std::map<Key, std::pair<mingl::Image, mingl::Image>> done_;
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
