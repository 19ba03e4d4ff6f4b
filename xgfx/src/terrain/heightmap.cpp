#include <xgfx/heightmap.hpp>

#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/search_paths.hpp>

#include <cstring>

namespace xgfx {
namespace {

using mingl::PixelFormat;

// `stride` is the bytes from one number to the next.
template <typename Number>
std::vector<float> numbers_in(xcore::ByteView bytes, std::size_t stride, bool reversed = false) {
    std::vector<float> values(bytes.size() / stride);
    for (std::size_t index = 0; index < values.size(); ++index) {
        std::array<std::byte, sizeof(Number)> stored{};
        std::memcpy(stored.data(), &bytes[index * stride], sizeof(Number));
        if (reversed) {
            std::reverse(stored.begin(), stored.end());
        }
        values[index] = std::bit_cast<Number>(stored);
    }
    return values;
}

template <typename Number>
std::vector<float> red_of(const mingl::Image& image) {
    return numbers_in<Number>(image.pixels(), mingl::byte_size(image.format(), {1, 1}));
}

std::vector<float> values_of(const mingl::Image& image) {
    switch (image.format()) {
    case PixelFormat::r16:
    case PixelFormat::rgba16:
        return red_of<std::uint16_t>(image);
    case PixelFormat::r32f:
    case PixelFormat::rgba16f:
    case PixelFormat::rgba32f:
    case PixelFormat::depth:
        return red_of<float>(mingl::convert(image, PixelFormat::r32f));
    default:
        return red_of<std::uint8_t>(
            mingl::is_compressed(image.format()) ? mingl::convert(image, PixelFormat::r8) : image);
    }
}

glm::ivec2 checked_size(glm::ivec2 size, std::uintmax_t bytes) {
    constexpr auto longest = static_cast<std::size_t>(xcore::max_height_field_size);
    if (bytes > 2 * longest * longest) {
        xcore::fail(xcore::ErrorCode::too_large, "its ", bytes, " bytes are more than ", longest,
                    " x ", longest, " samples");
    }
    if (size == glm::ivec2(0)) {
        const std::size_t side = std::llround(std::sqrt(static_cast<double>(bytes) / 2.0));
        if (side * side * 2 != bytes) {
            xcore::fail(xcore::ErrorCode::bad_data, "its ", bytes,
                        " bytes are no square of 16-bit samples, so its size must be given");
        }
        return glm::ivec2(static_cast<int>(side));
    }
    const std::size_t needed = xcore::GridRect{glm::ivec2(0), size}.area() * 2;
    if (needed != bytes) {
        xcore::fail(xcore::ErrorCode::bad_data, "it has ", bytes, " bytes, but ", size.x, " x ",
                    size.y, " 16-bit samples take ", needed);
    }
    return size;
}

std::string context_for(const std::filesystem::path& path) {
    return xcore::concat("cannot load the heightmap '", xcore::to_utf8(path), "'");
}

}  // namespace

xcore::HeightField to_height_field(const mingl::Image& image,
                                   const xcore::HeightFieldOptions& options) {
    if (!image) {
        xcore::reject("cannot make a height field from an empty image");
    }
    return {image.size(), values_of(image), options};
}

xcore::HeightField load_heightmap(const std::filesystem::path& path,
                                  const xcore::HeightFieldOptions& options) {
    const std::string extension = xcore::to_lower(xcore::to_utf8(path.extension()));
    if (extension == ".raw" || extension == ".r16") {
        return load_raw_heightmap(path, {}, options);
    }
    const mingl::Image image = mingl::load_image(path, {.is_color = false, .keep_16_bits = true});
    return xcore::with_context(context_for(path), [&] { return to_height_field(image, options); });
}

xcore::HeightField load_raw_heightmap(const std::filesystem::path& path, const RawHeightmap& layout,
                                      const xcore::HeightFieldOptions& options) {
    const std::filesystem::path found = xcore::SearchPaths::standard().locate(path);
    return xcore::with_context(context_for(path), [&] {
        // The length is checked before the file is read, and again in case it has changed.
        std::error_code failure;
        if (const std::uintmax_t bytes = std::filesystem::file_size(found, failure); !failure) {
            checked_size(layout.size, bytes);
        }
        const xcore::Bytes file = xcore::read_file(found);
        const glm::ivec2 size = checked_size(layout.size, file.size());
        const auto read = layout.is_signed ? numbers_in<std::int16_t> : numbers_in<std::uint16_t>;
        const bool reversed = layout.byte_order != std::endian::native;
        return xcore::HeightField(size, read(file, 2, reversed), options);
    });
}

}  // namespace xgfx
