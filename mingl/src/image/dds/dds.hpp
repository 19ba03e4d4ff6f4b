#pragma once

#include <mingl/image.hpp>

#include "image/blocks/wide_blocks.hpp"

#include <optional>

namespace mingl::dds {

static_assert(std::endian::native == std::endian::little, "headers are copied as they are");

/// Four characters as the number that a header holds.
constexpr std::uint32_t four_cc(std::string_view text) {
    return std::bit_cast<std::uint32_t>(std::array{text[0], text[1], text[2], text[3]});
}

inline constexpr std::uint32_t magic = four_cc("DDS ");
inline constexpr std::uint32_t extended_code = four_cc("DX10");
/// In `bit_count`, NVIDIA's mark for a DXT5 that has X in alpha and Y in green.
inline constexpr std::uint32_t normal_map_mark = four_cc("A2D5");

struct PixelHeader {
    static constexpr std::uint32_t has_alpha = 0x1;
    static constexpr std::uint32_t only_alpha = 0x2;
    static constexpr std::uint32_t has_code = 0x4;
    static constexpr std::uint32_t has_rgb = 0x40;
    static constexpr std::uint32_t has_luminance = 0x20000;

    std::uint32_t size = sizeof(PixelHeader);
    std::uint32_t flags = 0;
    std::uint32_t code = 0;
    std::uint32_t bit_count = 0;
    std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue and alpha.
};

/// Follows the magic number.
struct Header {
    // For `flags`.
    static constexpr std::uint32_t has_basics = 0x1007;
    static constexpr std::uint32_t has_pitch = 0x8;
    static constexpr std::uint32_t has_levels = 0x20000;
    static constexpr std::uint32_t has_linear_size = 0x80000;
    // For `caps`.
    static constexpr std::uint32_t is_complex = 0x8;
    static constexpr std::uint32_t is_texture = 0x1000;
    static constexpr std::uint32_t is_mipmapped = 0x400000;
    // For `shape`.
    static constexpr std::uint32_t is_cube = 0x200;
    static constexpr std::uint32_t all_faces = 0xFC00;
    static constexpr std::uint32_t is_volume = 0x200000;

    std::uint32_t size = sizeof(Header);
    std::uint32_t flags = has_basics;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch_or_linear_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t levels = 0;
    std::array<std::uint32_t, 11> reserved{};
    PixelHeader pixels;
    std::uint32_t caps = is_texture;
    std::uint32_t shape = 0;
    std::array<std::uint32_t, 3> unused{};
};

/// Follows a header whose code is `extended_code`.
struct ExtendedHeader {
    // For `dimension`.
    static constexpr std::uint32_t line = 2;
    static constexpr std::uint32_t plane = 3;
    static constexpr std::uint32_t volume = 4;
    // For `flags`.
    static constexpr std::uint32_t is_cube = 0x4;

    std::uint32_t dxgi_format = 0;
    std::uint32_t dimension = plane;
    std::uint32_t flags = 0;
    std::uint32_t array_size = 1;
    std::uint32_t alpha_mode = 0;
};

static_assert(sizeof(PixelHeader) == 32 && sizeof(Header) == 124 && sizeof(ExtendedHeader) == 20);

inline constexpr std::size_t max_header_size =
    sizeof(magic) + sizeof(Header) + sizeof(ExtendedHeader);

/// How a file stores its pixels.
struct Encoding {
    PixelFormat format;  ///< What they are read into.
    /// Of one pixel in the file, or 0 if the file's bytes are those of `format`.
    int pixel_bytes = 0;
    /// Where red, green, blue and alpha are in it. Without any, it is the first channels of
    /// `format`.
    std::array<std::uint32_t, 4> masks{};
    /// If there is one, `pixel_bytes` is the length of a block of 4 x 4 pixels, which this reads.
    WideBlock (*decode_block)(const std::byte* stored) = nullptr;
};

/// Both throw an `Error` that names a format which is not supported.
[[nodiscard]] Encoding encoding_of(const PixelHeader& header);
[[nodiscard]] Encoding encoding_of(const ExtendedHeader& header);

/// The four characters that older programs know the format by, if there are any.
[[nodiscard]] std::optional<std::uint32_t> legacy_code_of(PixelFormat format);
[[nodiscard]] std::uint32_t dxgi_code_of(PixelFormat format);

/// Turns a row of the file into pixels of `encoding.format`.
void unpack_row(const Encoding& encoding, xcore::ByteView row, std::byte* pixels);

/// Turns the blocks of one level into pixels of `encoding.format`.
void unpack_blocks(const Encoding& encoding, const std::byte* blocks, glm::ivec2 size,
                   std::byte* pixels);

[[nodiscard]] bool is_dds(xcore::ByteView file);

/// Returns what a file holds, from its first `max_header_size` bytes.
[[nodiscard]] ImageDesc describe(xcore::ByteView start);

/// `is_color` asks for the sRGB twin of the format that the header gives.
[[nodiscard]] Image decode(xcore::ByteView file, bool is_color);

}  // namespace mingl::dds
