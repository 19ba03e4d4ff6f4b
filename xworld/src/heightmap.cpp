#include "loaders.hpp"

#include <climits>
#include <cstring>
#include <new>

namespace xworld::detail {
namespace {

// stb allocates whatever a chunk claims. This is the most that the file can need.
thread_local std::size_t largest_block = 0;

[[maybe_unused]] void* resize_block(void* old, std::size_t old_size, std::size_t size) {
    void* block = size <= largest_block ? ::operator new(size, std::nothrow) : nullptr;
    if (block != nullptr) {
        std::memset(block, 0, size);
    }
    if (block != nullptr && old != nullptr) {
        std::memcpy(block, old, std::min(old_size, size));
        ::operator delete(old);
    }
    return block;
}

// For an empty chunk stb copies nothing to a null pointer, which memcpy does not allow.
[[maybe_unused]] void copy_if_any(void* target, const void* source, std::size_t size) {
    if (size > 0) {
        std::memcpy(target, source, size);
    }
}

}  // namespace
}  // namespace xworld::detail

#define STBI_MALLOC(size) xworld::detail::resize_block(nullptr, 0, size)
#define STBI_REALLOC_SIZED(old, old_size, size) xworld::detail::resize_block(old, old_size, size)
#define STBI_FREE(block) ::operator delete(block)

// Static, so that a game can have its own copy. The analyser is to look at our code, not stb's.
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <string.h>  // Before the macro, since stb includes it too.
#define memcpy xworld::detail::copy_if_any
#include <stb_image.h>
#undef memcpy

namespace xworld::detail {
namespace {

using xcore::ErrorCode;

constexpr auto longest_side = static_cast<std::size_t>(xcore::max_height_field_size);
constexpr float white = 65535.0F;

xcore::HeightField read_raw(xcore::ByteView file) {
    const std::size_t side = std::llround(std::sqrt(static_cast<double>(file.size()) / 2.0));
    if (side > longest_side) {
        xcore::fail(ErrorCode::too_large, "it has more than ", longest_side, " samples a side");
    }
    if (side * side * 2 != file.size()) {
        xcore::fail(ErrorCode::bad_data, "its ", file.size(),
                    " bytes are no square of 16-bit samples");
    }
    xcore::ByteReader reader(file);
    std::vector<float> heights(side * side);
    for (float& height : heights) {
        height = static_cast<float>(reader.read<std::uint16_t>()) / white;
    }
    return {glm::ivec2(static_cast<int>(side)), std::move(heights)};
}

// As in `xgfx::load_heightmap`, the heights of a coloured picture are in its red channel.
xcore::HeightField read_png(xcore::ByteView file) {
    if (!xcore::text_of(file).starts_with("\x89PNG") || file.size() < 24 || file.size() > INT_MAX) {
        xcore::fail(ErrorCode::unsupported, "a heightmap must be a PNG, .r16 or .raw file");
    }
    xcore::ByteReader header(file.subspan(16), "the PNG header", std::endian::big);
    const std::size_t width = header.read<std::uint32_t>();
    const std::size_t height = header.read<std::uint32_t>();
    if (width > longest_side || height > longest_side) {
        xcore::fail(ErrorCode::too_large, "it has more than ", longest_side, " samples a side");
    }
    // Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 samples.
    if (width * height / 8 / 1032 > file.size()) {
        xcore::fail(ErrorCode::bad_data, "it is too short for ", width, " x ", height, " samples");
    }
    largest_block = 16 * (width + 1) * height + 4 * file.size() + 65536;

    glm::ivec2 size(0);
    int channels = 0;
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                                 static_cast<int>(file.size()), &size.x, &size.y, &channels, 0),
        stbi_image_free);
    if (!pixels) {
        xcore::fail(ErrorCode::bad_data, "the PNG file is damaged or cut short");
    }
    std::vector<float> heights(static_cast<std::size_t>(size.x) * size.y);
    for (std::size_t index = 0; index < heights.size(); ++index) {
        heights[index] = static_cast<float>(pixels.get()[index * channels]) / white;
    }
    return {size, std::move(heights)};
}

}  // namespace

xcore::HeightField read_heightmap(xcore::ByteView file, bool is_raw) {
    return is_raw ? read_raw(file) : read_png(file);
}

}  // namespace xworld::detail
