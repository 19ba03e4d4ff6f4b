// Decodes BC6H, as the chapter on BPTC in the Khronos Data Format Specification describes it. A
// block has one or two pairs of endpoints, most of them stored as differences from the first. The
// texels blend those as integers, which are then scaled into the bits of half floats.

#include "image/blocks/bptc.hpp"
#include "image/blocks/wide_blocks.hpp"

namespace mingl {
namespace {

struct FloatMode {
    struct Bit {
        std::uint8_t channel;
        std::uint8_t endpoint;
        std::uint8_t place;
    };

    // `layout` lists the bits in the order that they are stored. Each word has a channel, an
    // endpoint from w to z, and in hexadecimal a bit or the first and last of a run of them.
    constexpr FloatMode(int mode_code, std::string_view layout) : code(mode_code) {
        constexpr std::string_view digits = "0123456789ABCDEF";
        while (!layout.empty()) {
            const std::string_view word = layout.substr(0, layout.find(' '));
            layout.remove_prefix(std::min(word.size() + 1, layout.size()));
            const auto channel = static_cast<std::uint8_t>(std::string_view("rgb").find(word[0]));
            const auto endpoint = static_cast<std::uint8_t>(word[1] - 'w');
            const auto first = static_cast<int>(digits.find(word[2]));
            const auto last = static_cast<int>(digits.find(word.back()));
            const int step = first <= last ? 1 : -1;
            for (int place = first; place != last + step; place += step) {
                bits[bit_count++] = {channel, endpoint, static_cast<std::uint8_t>(place)};
                ++widths[endpoint][channel];
            }
        }
    }

    int code;
    std::array<Bit, 75> bits{};
    std::size_t bit_count = 0;
    std::array<std::array<int, 3>, 4> widths{};  // By endpoint and channel.
};

constexpr auto float_modes = std::to_array<FloatMode>({
    {0, "gy4 by4 bz4 rw09 gw09 bw09 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3"},
    {1,
     "gy5 gz45 rw06 bz01 by4 gw06 by5 bz2 gy4 bw06 bz3 bz54 rx05 gy03 gx05 gz03 bx05 by03 "
     "ry05 rz05"},
    {2, "rw09 gw09 bw09 rx04 rwA gy03 gx03 gwA bz0 gz03 bx03 bwA bz1 by03 ry04 bz2 rz04 bz3"},
    {6,
     "rw09 gw09 bw09 rx03 rwA gz4 gy03 gx04 gwA gz03 bx03 bwA bz1 by03 ry03 bz0 bz2 rz03 "
     "gy4 bz3"},
    {10, "rw09 gw09 bw09 rx03 rwA by4 gy03 gx03 gwA bz0 gz03 bx04 bwA by03 ry03 bz12 rz03 bz43"},
    {14, "rw08 by4 gw08 gy4 bw08 bz4 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3"},
    {18, "rw07 gz4 by4 gw07 bz2 gy4 bw07 bz34 rx05 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry05 rz05"},
    {22,
     "rw07 bz0 by4 gw07 gy54 bw07 gz5 bz4 rx04 gz4 gy03 gx05 gz03 bx04 bz1 by03 ry04 bz2 "
     "rz04 bz3"},
    {26,
     "rw07 bz1 by4 gw07 by5 gy4 bw07 bz54 rx04 gz4 gy03 gx04 bz0 gz03 bx05 by03 ry04 bz2 "
     "rz04 bz3"},
    {30,
     "rw05 gz4 bz01 by4 gw05 gy5 by5 bz2 gy4 bw05 gz5 bz3 bz54 rx05 gy03 gx05 gz03 bx05 by03 "
     "ry05 rz05"},
    {3, "rw09 gw09 bw09 rx09 gx09 bx09"},
    {7, "rw09 gw09 bw09 rx08 rwA gx08 gwA bx08 bwA"},
    {11, "rw09 gw09 bw09 rx07 rwBA gx07 gwBA bx07 bwBA"},
    {15, "rw09 gw09 bw09 rx03 rwFA gx03 gwFA bx03 bwFA"},
});

int sign_extended(int value, int width) {
    const int sign = 1 << (width - 1);
    return (value ^ sign) - sign;
}

// Stretches a magnitude of `width` bits to `full_width` bits.
int unquantized(int value, int width, int full_width) {
    if (value == 0 || width >= full_width) {
        return value;
    }
    if (value >= (1 << width) - 1) {
        return (1 << full_width) - 1;
    }
    return ((value << full_width) + (1 << (full_width - 1))) >> width;
}

int unquantized_signed(int stored, int width) {
    const int value = sign_extended(stored, width);
    const int magnitude = unquantized(std::abs(value), width - 1, 15);
    return value < 0 ? -magnitude : magnitude;
}

using FloatEndpoints = std::array<glm::ivec3, 4>;

FloatEndpoints read_float_endpoints(bptc::BitReader& bits, const FloatMode& mode, int subsets,
                                    bool is_signed) {
    FloatEndpoints endpoints{};
    for (const FloatMode::Bit& bit : std::span(mode.bits.data(), mode.bit_count)) {
        endpoints[bit.endpoint][bit.channel] |= bits.take(1) << bit.place;
    }
    const glm::ivec3 base = endpoints[0];
    const int width = mode.widths[0][0];
    for (int index = 0; index < 2 * subsets; ++index) {
        for (int channel = 0; channel < 3; ++channel) {
            int value = endpoints[index][channel];
            if (const int own_width = mode.widths[index][channel]; own_width < width) {
                value = (base[channel] + sign_extended(value, own_width)) & ((1 << width) - 1);
            }
            endpoints[index][channel] =
                is_signed ? unquantized_signed(value, width) : unquantized(value, width, 16);
        }
    }
    return endpoints;
}

// Scaling by 31 keeps the largest value just under infinity.
int half_bits(int value, bool is_signed) {
    if (!is_signed) {
        return value * 31 >> 6;
    }
    return (value < 0 ? 0x8000 : 0) | std::abs(value) * 31 >> 5;
}

WideBlock decode_float_block(const std::byte* stored, bool is_signed) {
    constexpr int half_one = 0x3C00;
    WideBlock texels{};
    texels.fill(glm::u16vec4(0, 0, 0, half_one));
    bptc::BitReader bits(stored);
    int code = bits.take(2);
    code |= code >= 2 ? bits.take(3) << 2 : 0;
    const auto mode = std::ranges::find(float_modes, code, &FloatMode::code);
    if (mode == float_modes.end()) {
        return texels;  // A reserved mode is black.
    }
    const int subsets = code % 4 == 3 ? 1 : 2;
    const FloatEndpoints endpoints = read_float_endpoints(bits, *mode, subsets, is_signed);
    const bptc::Partition partition{subsets, bits.take(subsets == 2 ? 5 : 0)};
    const bptc::Weights weights = bptc::read_weights(bits, subsets == 2 ? 3 : 4, partition);
    for (int texel = 0; texel < block_texels; ++texel) {
        const glm::ivec3* pair = &endpoints[2 * partition.subset_of(texel)];
        const glm::ivec3 value =
            (pair[0] * (64 - weights[texel]) + pair[1] * weights[texel] + 32) >> 6;
        for (int channel = 0; channel < 3; ++channel) {
            texels[texel][channel] =
                static_cast<std::uint16_t>(half_bits(value[channel], is_signed));
        }
    }
    return texels;
}

}  // namespace

WideBlock decode_bc6h(const std::byte* stored) {
    return decode_float_block(stored, false);
}

WideBlock decode_signed_bc6h(const std::byte* stored) {
    return decode_float_block(stored, true);
}

}  // namespace mingl
