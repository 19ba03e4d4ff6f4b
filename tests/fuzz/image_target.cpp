// WebP, Radiance HDR, OpenEXR, the block formats that are decoded on loading, and EXIF data.

#include <mingl/image_files.hpp>
#include <xcore/error.hpp>

#include "fuzz/target.hpp"
#include "images/sample_images.hpp"

namespace fuzz {
namespace {

using mingl::Image;

bool run(xcore::ByteView input) {
    const auto decode = [input](bool upright) {
        return mingl::decode_image(input, "fuzz", {.apply_exif_orientation = upright});
    };
    glm::ivec2 stored(0);
    try {
        stored = decode(false).size();
    } catch (const xcore::Error&) {
        return false;
    }
    const Image image = decode(true);
    require(image.size() == stored || image.size() == glm::ivec2(stored.y, stored.x),
            "an upright image has the sides that are stored");
    static_cast<void>(image.pixel(image.size() - 1));
    return true;
}

std::vector<xcore::Bytes> seeds() {
    xcore::Bytes noise(std::size_t{4} * 9 * 6);
    std::ranges::generate(
        noise, [random = Random(1)]() mutable { return static_cast<std::byte>(random()); });
    const Image picture({9, 6}, mingl::PixelFormat::rgba8, noise);
    const auto radiance = [](bool packed) {
        const auto light = [](int x, int y) { return glm::ivec4(128 + x, 7, y, 130); };
        return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 12\n" +
               test::rgbe_scanlines({12, 3}, light, packed);
    };
    std::vector<std::string> files{
        test::webp_file(picture),
        test::webp_file(picture, false),
        test::with_exif(test::webp_file(picture), 5),
        test::with_exif(test::jpeg_file(picture), 6),
        test::with_exif(std::string(xcore::text_of(encode_png(picture))), 7, std::endian::little),
        radiance(false),
        radiance(true),
        test::exr_file({.channels = {{"A", 1}, {"Y", 0}}, .bottom_first = true}),
        test::exr_file({.channels = {{"a.G", 1}, {"a.R", 2}}, .tile_size = {4, 2}})};
    using enum test::ExrCompression;
    for (const auto compression : {rle, zips, zip, piz, pxr24, b44, b44a, dwaa, dwab}) {
        const test::ExrSample sample{
            .size = {compression == piz ? 64 : 24, compression < zip ? 2 : 33},
            .channels = {{"B", 1}, {"G", 1}, {"R", 1}}};
        files.push_back(test::compressed_exr_file({{sample, compression}}));
    }
    // DWA packs colours, alpha and other channels in three ways.
    const test::ExrSample tiled{.size = {20, 16},
                                .channels = {{"A", 1}, {"B"}, {"G"}, {"R"}, {"Z"}},
                                .tile_size = {16, 16}};
    files.push_back(test::compressed_exr_file({{tiled, dwaa}}));
    const test::ExrSample depth{.channels = {{"Z"}}, .tile_size = {4, 4}};
    files.push_back(test::compressed_exr_file({{depth, rle, true}, test::ExrPart()}));
    for (const std::uint32_t format : {81, 84, 95, 96}) {
        files.push_back(test::dx10_file({.size = {7, 5}, .levels = 3}, format, noise));
    }
    std::vector<xcore::Bytes> inputs(files.size());
    std::ranges::transform(files, inputs.begin(), to_bytes);
    return inputs;
}

}  // namespace

Target image_target() {
    return {run, seeds};
}

}  // namespace fuzz
