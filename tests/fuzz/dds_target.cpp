#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/error.hpp>

#include "fuzz/target.hpp"

namespace fuzz {
namespace {

using mingl::Image;
using mingl::PixelFormat;

void check_rewritten(const Image& image) {
    const Image again = mingl::decode_image(mingl::encode_dds(image), "again.dds");
    require(again.size() == image.size() && again.levels() == image.levels() &&
                again.faces() == image.faces(),
            "a rewritten image has its shape");
    for (int face = 0; face < image.faces(); ++face) {
        for (int level = 0; level < image.levels(); ++level) {
            require(std::ranges::equal(again.pixels(level, face), image.pixels(level, face)),
                    "a rewritten image has its pixels");
        }
    }
}

bool run(xcore::ByteView input) {
    if (!xcore::text_of(input).starts_with("DDS ")) {
        return false;  // The other formats are the heightmap target's.
    }
    Image image;
    try {
        image = mingl::decode_image(input, "fuzz.dds", {.is_color = input.size() % 2 == 0});
    } catch (const xcore::Error&) {
        return false;
    }
    static_cast<void>(image.pixel(image.size() - 1));
    require(mingl::convert(image, PixelFormat::rgba8).size() == image.size(),
            "a converted image has its size");
    check_rewritten(image);
    return true;
}

// Noise is valid in every format, and reaches every kind of block.
xcore::Bytes noise_file(const mingl::ImageDesc& desc, Random& random) {
    std::size_t face_bytes = 0;
    for (int level = 0; level < desc.levels; ++level) {
        face_bytes += mingl::byte_size(desc.format, glm::max(desc.size >> level, 1));
    }
    xcore::Bytes pixels(face_bytes * (desc.cube ? 6 : 1));
    std::ranges::generate(pixels, [&random] { return static_cast<std::byte>(random()); });
    return mingl::encode_dds(Image(desc, std::move(pixels)));
}

std::vector<xcore::Bytes> seeds() {
    Random random(1);
    std::vector<xcore::Bytes> files;
    for (int number = 0; number <= static_cast<int>(PixelFormat::bc7_srgb); ++number) {
        const auto format = static_cast<PixelFormat>(number);
        files.push_back(noise_file({{7, 5}, format, 3}, random));
        files.push_back(noise_file({{2, 2}, format, 1, true}, random));
    }
    return files;
}

}  // namespace

Target dds_target() {
    return {run, seeds};
}

}  // namespace fuzz
