#include <xcore/error.hpp>

#include "image/dds/dds.hpp"
#include "image/pixel_layout.hpp"

namespace mingl::dds {
namespace {

using enum PixelFormat;

struct Entry {
    std::uint32_t code;
    Encoding encoding;
};

constexpr std::array<std::uint32_t, 4> bgra{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
constexpr std::array<std::uint32_t, 4> bgrx{0xFF0000, 0xFF00, 0xFF, 0};
constexpr Encoding signed_bc4{r16, 8, {}, decode_signed_bc4};
constexpr Encoding signed_bc5{rgba16, 16, {}, decode_signed_bc5};
constexpr Encoding unsigned_bc6h{rgba16f, 16, {}, decode_bc6h};
constexpr Encoding signed_bc6h{rgba16f, 16, {}, decode_signed_bc6h};

// In both tables, a format is written with the first code that it has.
// Any DXT1 block can hold clear texels, so the flags are not asked whether there are some.
constexpr auto legacy_formats = std::to_array<Entry>({
    {four_cc("DXT1"), {dxt1a}},
    {four_cc("DXT3"), {dxt3}},
    {four_cc("DXT5"), {dxt5}},
    {four_cc("ATI1"), {bc4}},
    {four_cc("BC4U"), {bc4}},
    {four_cc("ATI2"), {bc5}},
    {four_cc("BC5U"), {bc5}},
    {four_cc("BC4S"), signed_bc4},
    {four_cc("BC5S"), signed_bc5},
    // Direct3D 9's numbers.
    {36, {rgba16}},
    {111, {rgba16f, 2}},
    {112, {rgba16f, 4}},
    {113, {rgba16f}},
    {114, {r32f}},
    {115, {rgba32f, 8}},
    {116, {rgba32f}},
});

constexpr auto dxgi_formats = std::to_array<Entry>({
    {2, {rgba32f}},
    {6, {rgba32f, 12}},
    {10, {rgba16f}},
    {11, {rgba16}},
    {16, {rgba32f, 8}},
    {24, {rgba16, 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
    {28, {rgba8}},
    {29, {srgba8}},
    {34, {rgba16f, 4}},
    {35, {rgba16, 4}},
    {40, {depth}},
    {41, {r32f}},
    {49, {rg8}},
    {54, {rgba16f, 2}},
    {56, {r16}},
    {61, {r8}},
    {65, {rgba8, 1, {0, 0, 0, 0xFF}}},
    {71, {dxt1a}},
    {72, {dxt1a_srgb}},
    {74, {dxt3}},
    {75, {dxt3_srgb}},
    {77, {dxt5}},
    {78, {dxt5_srgb}},
    {80, {bc4}},
    {81, signed_bc4},
    {83, {bc5}},
    {84, signed_bc5},
    {85, {rgba8, 2, {0xF800, 0x7E0, 0x1F, 0}}},
    {86, {rgba8, 2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
    {87, {rgba8, 4, bgra}},
    {88, {rgba8, 4, bgrx}},
    {91, {srgba8, 4, bgra}},
    {93, {srgba8, 4, bgrx}},
    {95, unsigned_bc6h},
    {96, signed_bc6h},
    {98, {bc7}},
    {99, {bc7_srgb}},
    {115, {rgba8, 2, {0xF00, 0xF0, 0xF, 0xF000}}},
    // The typeless ones, which some programs write for the unsigned ones.
    {27, {rgba8}},
    {70, {dxt1a}},
    {73, {dxt3}},
    {76, {dxt5}},
    {79, {bc4}},
    {82, {bc5}},
    {90, {rgba8, 4, bgra}},
    {94, unsigned_bc6h},
    {97, {bc7}},
});

struct Name {
    std::uint32_t code;
    std::string_view text;
};

// Those that textures come in. Others are named by their number alone.
constexpr auto unsupported_dxgi_formats = std::to_array<Name>({
    {13, "R16G16B16A16_SNORM"},
    {26, "R11G11B10_FLOAT"},
    {30, "R8G8B8A8_UINT"},
    {31, "R8G8B8A8_SNORM"},
    {37, "R16G16_SNORM"},
    {51, "R8G8_SNORM"},
    {67, "R9G9B9E5_SHAREDEXP"},
});

[[noreturn]] void refuse_format(const std::string& name) {
    xcore::fail(xcore::ErrorCode::unsupported, "the DDS format ", name, " is not supported");
}

std::string name_of(std::uint32_t legacy_code) {
    const auto letters = std::bit_cast<std::array<char, 4>>(legacy_code);
    const bool readable =
        std::ranges::all_of(letters, [](char letter) { return letter >= ' ' && letter <= '~'; });
    return readable ? std::string(letters.begin(), letters.end())
                    : xcore::concat("D3DFORMAT ", legacy_code);
}

bool is_one_run(std::uint32_t mask) {
    return std::countl_zero(mask) + std::popcount(mask) + std::countr_zero(mask) == 32;
}

Encoding masked_encoding(const PixelHeader& header) {
    std::array<std::uint32_t, 4> masks = header.masks;
    if ((header.flags & PixelHeader::has_luminance) != 0) {
        masks = {masks[0], masks[0], masks[0], masks[3]};
    } else if ((header.flags & PixelHeader::has_rgb) == 0) {
        if ((header.flags & PixelHeader::only_alpha) == 0) {
            refuse_format(
                xcore::concat("with the pixel flags ", header.flags, " (YUV, signed or paletted)"));
        }
        masks = {0, 0, 0, masks[3]};
    }
    if ((header.flags & (PixelHeader::has_alpha | PixelHeader::only_alpha)) == 0) {
        masks[3] = 0;
    }
    const std::uint32_t bits = header.bit_count;
    if (bits == 0 || bits > 32 || bits % 8 != 0) {
        refuse_format(xcore::concat("of ", bits, " bits a pixel"));
    }
    int widest = 0;
    for (const std::uint32_t mask : masks) {
        if (mask != 0 && (!is_one_run(mask) || std::uint64_t{mask} >> bits != 0)) {
            xcore::fail(xcore::ErrorCode::bad_data, "the channel mask ", mask,
                        " is not one run of a pixel's ", bits, " bits");
        }
        widest = std::max(widest, std::popcount(mask));
    }
    if (widest == 0) {
        xcore::fail(xcore::ErrorCode::bad_data, "every channel mask is empty");
    }
    return {widest > 8 ? rgba16 : rgba8, static_cast<int>(bits / 8), masks};
}

std::optional<std::uint32_t> code_in(std::span<const Entry> table, PixelFormat format) {
    for (const Entry& entry : table) {
        if (entry.encoding.format == format && entry.encoding.pixel_bytes == 0) {
            return entry.code;
        }
    }
    return std::nullopt;
}

}  // namespace

Encoding encoding_of(const PixelHeader& header) {
    if ((header.flags & PixelHeader::has_code) == 0) {
        return masked_encoding(header);
    }
    const auto found = std::ranges::find(legacy_formats, header.code, &Entry::code);
    if (found == legacy_formats.end()) {
        refuse_format(name_of(header.code));
    }
    const bool is_normal_map =
        found->encoding.format == dxt5 && header.bit_count == normal_map_mark;
    return is_normal_map ? Encoding{dxt5nm} : found->encoding;
}

Encoding encoding_of(const ExtendedHeader& header) {
    const std::uint32_t code = header.dxgi_format;
    const auto found = std::ranges::find(dxgi_formats, code, &Entry::code);
    if (found == dxgi_formats.end()) {
        const auto name = std::ranges::find(unsupported_dxgi_formats, code, &Name::code);
        refuse_format(name != unsupported_dxgi_formats.end()
                          ? xcore::concat(name->text, " (DXGI ", code, ")")
                          : xcore::concat("DXGI ", code));
    }
    return found->encoding;
}

std::optional<std::uint32_t> legacy_code_of(PixelFormat format) {
    switch (linear_twin(format)) {
    case dxt1:
        return code_in(legacy_formats, dxt1a);
    case dxt5nm:
        return code_in(legacy_formats, dxt5);
    default:
        return code_in(legacy_formats, linear_twin(format));
    }
}

std::uint32_t dxgi_code_of(PixelFormat format) {
    const auto code = code_in(dxgi_formats, format);
    if (!code) {
        refuse_format(std::string(to_string(format)));
    }
    return *code;
}

}  // namespace mingl::dds
