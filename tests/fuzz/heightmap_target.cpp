// An input is read both as an image, in any of the formats, and as bare samples.

#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/error.hpp>
#include <xgfx/heightmap.hpp>

#include "fuzz/target.hpp"
#include "loaders.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

namespace fuzz {
namespace {

using mingl::PixelFormat;
using namespace std::string_view_literals;

constexpr int side = 6;

void check_field(const xcore::HeightField& field) {
    const auto [lowest, highest] = std::ranges::minmax(field.heights());
    const xcore::Aabb box = field.bounds();
    require(box.lower.y == lowest && box.upper.y == highest && std::isfinite(lowest) &&
                std::isfinite(highest),
            "the bounds are those of the heights");
    require(field.height_at({0.5F, 0.25F}).has_value(), "the first cell has a height");
    static_cast<void>(field.raycast({{0.5F, 70000.0F, 0.5F}, {0.001F, -1.0F, 0.002F}}));
    static_cast<void>(field.smooth_normal(field.size() - 1));
}

bool loads(const char* name, xcore::ByteView input) {
    std::optional<xcore::HeightField> field;
    try {
        field = xgfx::load_heightmap(scratch_file(name, input));
    } catch (const xcore::Error&) {
        return false;
    }
    check_field(*field);
    return true;
}

// xworld has a reader of its own, since it links no graphics.
void load_for_world(xcore::ByteView input, bool is_raw) {
    std::optional<xcore::HeightField> field;
    try {
        field = xworld::detail::read_heightmap(input, is_raw);
    } catch (const xcore::Error&) {
        return;
    }
    check_field(*field);
}

bool run(xcore::ByteView input) {
    load_for_world(input, false);
    load_for_world(input, true);
    const bool as_image = loads("heights.png", input);
    return loads("heights.raw", input) || as_image;
}

template <typename Write, typename... Quality>
xcore::Bytes written_by(Write write, const xcore::Bytes& pixels, int channels, Quality... quality) {
    xcore::ByteWriter file;
    const auto append = [](void* writer, void* data, int count) {
        static_cast<xcore::ByteWriter*>(writer)->write_bytes(
            {static_cast<const std::byte*>(data), static_cast<std::size_t>(count)});
    };
    write(append, &file, side, side, channels, pixels.data(), quality...);
    return file.bytes();
}

// stb does not look at a PNG's checksums, so the header of an 8-bit file can be made to say that
// its rows have other pixels.
xcore::Bytes relabelled(xcore::Bytes png, int width, int bits, int color_type) {
    png.at(19) = static_cast<std::byte>(width);
    png.at(24) = static_cast<std::byte>(bits);
    png.at(25) = static_cast<std::byte>(color_type);
    return png;
}

std::vector<xcore::Bytes> seeds() {
    xcore::Bytes pixels(std::size_t{4} * side * side);
    std::ranges::generate(pixels, [next = 0]() mutable { return static_cast<std::byte>(next++); });
    const mingl::Image image({side, side}, PixelFormat::rgba8, pixels);
    const xcore::Bytes png = mingl::encode_png(image);
    return {png,
            mingl::encode_png(mingl::convert(image, PixelFormat::r8)),
            relabelled(png, 2 * side, 16, 0),
            relabelled(png, side / 2, 16, 6),
            relabelled(png, 32 * side, 1, 0),
            mingl::encode_dds(mingl::convert(image, PixelFormat::r16)),
            mingl::encode_dds(mingl::convert(image, PixelFormat::r32f)),
            mingl::encode_dds(mingl::convert(image, PixelFormat::rgba16f)),
            mingl::encode_dds(mingl::convert(image, PixelFormat::bc4)),
            written_by(stbi_write_tga_to_func, pixels, 1),
            written_by(stbi_write_bmp_to_func, pixels, 4),
            written_by(stbi_write_jpg_to_func, pixels, 3, 80),
            to_bytes("P5\n# Grey\n2 2\n65535\nabcdefgh"),
            to_bytes("P6 2 2 255 abcdefghijkl"),
            to_bytes("GIF89a\2\0\2\0\x80\0\0aaazzz,\0\0\0\0\2\0\2\0\0\2\3\x44\x02\x05\0;"sv),
            to_bytes("8BPS\0\1\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\2\0\x08\0\3"
                     "\0\0\0\0\0\0\0\0\0\0\0\0\0\0abcd"sv),
            {pixels.begin(), pixels.begin() + std::ptrdiff_t{2} * side * side}};
}

}  // namespace

Target heightmap_target() {
    return {run, seeds};
}

}  // namespace fuzz
