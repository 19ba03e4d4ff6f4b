#include <mingl/image_processing.hpp>

#include <xcore/error.hpp>

#include "image/filters/filters.hpp"
#include "image/pixel_layout.hpp"

namespace mingl {
namespace {

void require_plain_pixels(const Image& image, std::string_view action) {
    if (!image) {
        xcore::reject("cannot ", action, " an empty image");
    }
    if (is_compressed(image.format())) {
        xcore::reject("cannot ", action, " an image in ", to_string(image.format()),
                      ": convert it to an uncompressed format first");
    }
}

Level level_in(xcore::Bytes& pixels, const ImageDesc& desc, int level, int face) {
    return {level_size(desc.size, level), desc.format, &pixels[level_offset(desc, level, face)]};
}

}  // namespace

Image with_mipmaps(const Image& image, const MipmapOptions& options) {
    require_plain_pixels(image, "make mipmaps of");
    const float cutoff = options.alpha_cutoff.value_or(0.0F);
    if (std::isnan(cutoff)) {
        xcore::reject("the alpha cutoff is not a number");
    }
    // Any other cutoff lets all texels pass, or none.
    const bool is_cutout =
        cutoff > 0.0F && cutoff <= 1.0F && layout_of(image.format()).channels == 4;
    ImageDesc desc = desc_of(image);
    desc.levels = full_level_count(desc.size);
    xcore::Bytes pixels(total_bytes(desc));
    for (int face = 0; face < image.faces(); ++face) {
        const auto level_at = [&](int level) { return level_in(pixels, desc, level, face); };
        std::ranges::copy(image.pixels(0, face), level_at(0).pixels);
        for (int level = 1; level < desc.levels; ++level) {
            const Level larger = level_at(level - 1);
            resample({larger.size, larger.format, larger.pixels}, level_at(level), options);
        }
        // Only now, so that no level is made from adjusted alpha.
        const double share = is_cutout ? coverage(level_at(0), cutoff) : 1.0;
        for (int level = 0; share < 1.0 && level < desc.levels; ++level) {
            if (level > 0) {
                set_coverage(level_at(level), cutoff, share);
            }
            bleed_colors(level_at(level), cutoff);
        }
    }
    return {desc, std::move(pixels)};
}

Image resized(const Image& image, glm::ivec2 size) {
    require_plain_pixels(image, "resize");
    const ImageDesc desc{.size = size, .format = image.format(), .cube = image.is_cube()};
    check_image_desc(desc);
    xcore::Bytes pixels(total_bytes(desc));
    for (int face = 0; face < image.faces(); ++face) {
        resample({image.size(), image.format(), image.pixels(0, face).data()},
                 level_in(pixels, desc, 0, face), {});
    }
    return {desc, std::move(pixels)};
}

}  // namespace mingl
