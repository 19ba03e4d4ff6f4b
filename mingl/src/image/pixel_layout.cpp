#include "image/pixel_layout.hpp"

#include <xcore/error.hpp>

#include <bit>

namespace mingl {
namespace {

using enum PixelFormat;

struct FormatFacts {
    std::string_view name;
    PixelLayout layout;
};

// In the order of the enum.
constexpr auto formats = std::to_array<FormatFacts>({
    {"r8", {1, 1}},           {"rg8", {2, 1}},
    {"rgba8", {4, 1}},        {"srgba8", {4, 1}},
    {"rgba16f", {4, 2}},      {"rgba32f", {4, 4}},
    {"r16", {1, 2}},          {"rgba16", {4, 2}},
    {"r32f", {1, 4}},         {"depth", {1, 4}},
    {"dxt1", {3, 0, 8}},      {"dxt1_srgb", {3, 0, 8}},
    {"dxt1a", {4, 0, 8}},     {"dxt1a_srgb", {4, 0, 8}},
    {"dxt3", {4, 0, 16}},     {"dxt3_srgb", {4, 0, 16}},
    {"dxt5", {4, 0, 16}},     {"dxt5_srgb", {4, 0, 16}},
    {"dxt5nm", {4, 0, 16}},   {"bc4", {1, 0, 8}},
    {"bc5", {2, 0, 16}},      {"bc7", {4, 0, 16}},
    {"bc7_srgb", {4, 0, 16}},
});
static_assert(formats.size() == static_cast<std::size_t>(bc7_srgb) + 1);

struct Twins {
    PixelFormat linear;
    PixelFormat srgb;
};

constexpr auto twins = std::to_array<Twins>({
    {rgba8, srgba8},
    {dxt1, dxt1_srgb},
    {dxt1a, dxt1a_srgb},
    {dxt3, dxt3_srgb},
    {dxt5, dxt5_srgb},
    {bc7, bc7_srgb},
});

const FormatFacts& facts_of(PixelFormat format) {
    const auto index = static_cast<std::size_t>(format);
    if (index >= formats.size()) {
        xcore::reject("unknown pixel format");
    }
    return formats[index];
}

std::size_t chain_bytes(const ImageDesc& desc, int levels) {
    std::size_t bytes = 0;
    for (int level = 0; level < levels; ++level) {
        bytes += byte_size(desc.format, level_size(desc.size, level));
    }
    return bytes;
}

}  // namespace

std::string_view to_string(PixelFormat format) {
    return facts_of(format).name;
}

bool is_compressed(PixelFormat format) {
    return layout_of(format).block_bytes != 0;
}

bool is_srgb(PixelFormat format) {
    return linear_twin(format) != format;
}

std::size_t byte_size(PixelFormat format, glm::ivec2 size) {
    const PixelLayout layout = layout_of(format);
    const auto width = static_cast<std::size_t>(std::max(size.x, 0));
    const auto height = static_cast<std::size_t>(std::max(size.y, 0));
    if (layout.block_bytes == 0) {
        return width * height * layout.channels * layout.channel_bytes;
    }
    const auto blocks = [](std::size_t pixels) { return (pixels + block_side - 1) / block_side; };
    return blocks(width) * blocks(height) * layout.block_bytes;
}

int full_level_count(glm::ivec2 size) {
    const auto longest = static_cast<unsigned>(std::max({size.x, size.y, 1}));
    return std::numeric_limits<unsigned>::digits - std::countl_zero(longest);
}

PixelLayout layout_of(PixelFormat format) {
    return facts_of(format).layout;
}

PixelFormat linear_twin(PixelFormat format) {
    const auto found = std::ranges::find(twins, format, &Twins::srgb);
    return found != twins.end() ? found->linear : format;
}

PixelFormat srgb_twin(PixelFormat format) {
    const auto found = std::ranges::find(twins, format, &Twins::linear);
    return found != twins.end() ? found->srgb : format;
}

glm::ivec2 level_size(glm::ivec2 size, int level) {
    return glm::max(size >> level, 1);
}

int face_count(const ImageDesc& desc) {
    return desc.cube ? 6 : 1;
}

ImageDesc desc_of(const Image& image) {
    return {image.size(), image.format(), image.levels(), image.is_cube()};
}

std::size_t level_offset(const ImageDesc& desc, int level, int face) {
    return face * chain_bytes(desc, desc.levels) + chain_bytes(desc, level);
}

std::size_t total_bytes(const ImageDesc& desc) {
    return face_count(desc) * chain_bytes(desc, desc.levels);
}

xcore::ByteView all_pixels(const Image& image) {
    return {image.pixels().data(), total_bytes(desc_of(image))};
}

void check_image_size(glm::ivec2 size, int limit, std::string_view subject) {
    const bool too_large = size.x > limit || size.y > limit;
    if (too_large || size.x < 1 || size.y < 1) {
        xcore::fail(too_large ? xcore::ErrorCode::too_large : xcore::ErrorCode::invalid_argument,
                    subject, " is ", size.x, " x ", size.y,
                    " pixels, but each side must be between 1 and ", limit);
    }
}

void check_image_desc(const ImageDesc& desc) {
    check_image_size(desc.size, max_image_size, "the image");
    if (desc.levels < 1 || desc.levels > full_level_count(desc.size)) {
        xcore::reject("an image of ", desc.size.x, " x ", desc.size.y, " has 1 to ",
                      full_level_count(desc.size), " levels, not ", desc.levels);
    }
    if (desc.cube && desc.size.x != desc.size.y) {
        xcore::reject("the faces of a cube are square, not ", desc.size.x, " x ", desc.size.y);
    }
}

void check_pixel_bytes(xcore::ByteView pixels, PixelFormat format, glm::ivec2 size) {
    if (pixels.size() != byte_size(format, size)) {
        xcore::reject(size.x, " x ", size.y, " pixels take ", byte_size(format, size),
                      " bytes, not ", pixels.size());
    }
}

}  // namespace mingl
