#include "texture_compression.hpp"

#include "assets/model_data.hpp"

#include <tuple>

namespace xgfx::importing {
namespace {

using mingl::PixelFormat;

class Compressor {
public:
    explicit Compressor(mingl::Quality quality) : quality_(quality) {}

    void compress(mingl::Image& image, AlphaMode alpha_mode, std::optional<float> alpha_cutoff) {
        if (!image || image.format() != PixelFormat::srgba8) {
            return;
        }
        // The source is kept with its result, so that no other image can get its address.
        auto& [source, result] =
            done_[{image.pixels().data(), alpha_mode != AlphaMode::opaque, alpha_cutoff}];
        if (!result) {
            source = image;
            result = mingl::convert(
                mingl::with_mipmaps(image, {.alpha_cutoff = alpha_cutoff,
                                            .alpha_is_opacity = alpha_mode != AlphaMode::opaque}),
                alpha_mode == AlphaMode::opaque ? PixelFormat::dxt1_srgb : PixelFormat::dxt5_srgb,
                {.quality = quality_, .thread_pool = &threads_});
        }
        image = result;
    }

private:
    using Key = std::tuple<const std::byte*, bool, std::optional<float>>;

    mingl::Quality quality_;
    xcore::ThreadPool threads_;
    std::map<Key, std::pair<mingl::Image, mingl::Image>> done_;
};

}  // namespace

void compress_textures(std::vector<MaterialDesc>& materials, mingl::Quality quality) {
    Compressor compressor(quality);
    for (MaterialDesc& material : materials) {
        compressor.compress(material.color_map.image, material.alpha_mode,
                            detail::texture_cutoff(material));
        compressor.compress(material.emissive_map.image, AlphaMode::opaque, std::nullopt);
    }
}

}  // namespace xgfx::importing
