#include <xcore/error.hpp>

#include "image/dds/dds.hpp"
#include "image/pixel_layout.hpp"

#include <cstring>

namespace mingl::dds {
namespace {

using xcore::ErrorCode;
using xcore::fail;

template <typename Part>
Part take(xcore::ByteView& rest) {
    if (rest.size() < sizeof(Part)) {
        fail(ErrorCode::bad_data, "it is truncated inside the DDS header");
    }
    Part part;
    std::memcpy(&part, rest.data(), sizeof(Part));
    rest = rest.subspan(sizeof(Part));
    return part;
}

void check_shape(const Header& header, const ExtendedHeader& extended) {
    if ((header.shape & Header::is_volume) != 0 || extended.dimension == ExtendedHeader::volume) {
        fail(ErrorCode::unsupported, "volume textures are not supported");
    }
    if (extended.array_size > 1) {
        fail(ErrorCode::unsupported, "texture arrays are not supported, and this one has ",
             extended.array_size, " layers");
    }
    if (extended.dimension != ExtendedHeader::line && extended.dimension != ExtendedHeader::plane) {
        fail(ErrorCode::bad_data, "its resource dimension ", extended.dimension,
             " is not a texture's");
    }
    const bool lists_faces =
        (header.shape & Header::is_cube) != 0 && (extended.flags & ExtendedHeader::is_cube) == 0;
    if (lists_faces && (header.shape & Header::all_faces) != Header::all_faces) {
        fail(ErrorCode::unsupported, "cube maps that lack faces are not supported");
    }
}

ImageDesc checked_desc(const Header& header, const ExtendedHeader& extended, PixelFormat format) {
    const bool too_large = std::max(header.width, header.height) > max_image_size;
    if (too_large || header.width == 0 || header.height == 0) {
        fail(too_large ? ErrorCode::too_large : ErrorCode::bad_data, "it is ", header.width, " x ",
             header.height, " pixels, but each side must be between 1 and ", max_image_size);
    }
    const glm::ivec2 size(header.width, header.height);
    if (header.levels > static_cast<std::uint32_t>(full_level_count(size))) {
        fail(ErrorCode::bad_data, "it claims ", header.levels, " levels, but ", size.x, " x ",
             size.y, " pixels have at most ", full_level_count(size));
    }
    const bool cube =
        (header.shape & Header::is_cube) != 0 || (extended.flags & ExtendedHeader::is_cube) != 0;
    if (cube && size.x != size.y) {
        fail(ErrorCode::bad_data, "the faces of a cube are square, not ", size.x, " x ", size.y);
    }
    return {size, format, std::max(static_cast<int>(header.levels), 1), cube};
}

// The rows of a file whose pixels have to be unpacked.
struct Rows {
    std::size_t pixel_bytes;
    std::size_t alignment;

    [[nodiscard]] std::size_t pitch(int width) const {
        return (width * pixel_bytes + alignment - 1) / alignment * alignment;
    }

    [[nodiscard]] std::size_t file_bytes(const ImageDesc& desc) const {
        std::size_t bytes = 0;
        for (int level = 0; level < desc.levels; ++level) {
            const glm::ivec2 size = level_size(desc.size, level);
            bytes += pitch(size.x) * size.y;
        }
        return bytes * face_count(desc);
    }
};

void require_bytes(std::size_t needed, xcore::ByteView data) {
    if (data.size() < needed) {
        fail(ErrorCode::bad_data, "it is truncated: the DDS header promises ", needed,
             " bytes of pixels, but ", data.size(), " follow");
    }
}

xcore::Bytes unpack(const ImageDesc& desc, const Encoding& encoding, xcore::ByteView data) {
    // Some writers pad rows to four bytes. The header's pitch is often wrong, so the length tells.
    Rows rows{static_cast<std::size_t>(encoding.pixel_bytes), 4};
    if (rows.file_bytes(desc) != data.size()) {
        rows.alignment = 1;
    }
    require_bytes(rows.file_bytes(desc), data);
    xcore::Bytes pixels(total_bytes(desc));
    std::byte* target = pixels.data();
    for (int face = 0; face < face_count(desc); ++face) {
        for (int level = 0; level < desc.levels; ++level) {
            const glm::ivec2 size = level_size(desc.size, level);
            for (int y = 0; y < size.y; ++y) {
                unpack_row(encoding, data.first(size.x * rows.pixel_bytes), target);
                data = data.subspan(rows.pitch(size.x));
                target += byte_size(desc.format, {size.x, 1});
            }
        }
    }
    return pixels;
}

xcore::Bytes decode_wide_blocks(const ImageDesc& desc, const Encoding& encoding,
                                xcore::ByteView data) {
    ImageDesc stored = desc;  // Any format with blocks of the same length will do.
    stored.format = encoding.pixel_bytes == 8 ? PixelFormat::bc4 : PixelFormat::bc5;
    require_bytes(total_bytes(stored), data);
    xcore::Bytes pixels(total_bytes(desc));
    for (int face = 0; face < face_count(desc); ++face) {
        for (int level = 0; level < desc.levels; ++level) {
            unpack_blocks(encoding, &data[level_offset(stored, level, face)],
                          level_size(desc.size, level), &pixels[level_offset(desc, level, face)]);
        }
    }
    return pixels;
}

struct Contents {
    ImageDesc desc;
    Encoding encoding;
    xcore::ByteView data;
};

Contents read_headers(xcore::ByteView file) {
    xcore::ByteView rest = file.subspan(sizeof(magic));
    const auto header = take<Header>(rest);
    if (header.size != sizeof(Header)) {
        fail(ErrorCode::bad_data, "its DDS header claims ", header.size, " bytes, not ",
             sizeof(Header));
    }
    const bool is_extended =
        (header.pixels.flags & PixelHeader::has_code) != 0 && header.pixels.code == extended_code;
    const ExtendedHeader extended = is_extended ? take<ExtendedHeader>(rest) : ExtendedHeader();
    check_shape(header, extended);
    const Encoding encoding = is_extended ? encoding_of(extended) : encoding_of(header.pixels);
    return {checked_desc(header, extended, encoding.format), encoding, rest};
}

}  // namespace

bool is_dds(xcore::ByteView file) {
    return file.size() >= sizeof(magic) && four_cc(xcore::text_of(file)) == magic;
}

ImageDesc describe(xcore::ByteView start) {
    return read_headers(start).desc;
}

Image decode(xcore::ByteView file, bool is_color) {
    auto [desc, encoding, data] = read_headers(file);
    desc.format = is_color ? srgb_twin(desc.format) : desc.format;
    if (encoding.decode_block != nullptr) {
        return {desc, decode_wide_blocks(desc, encoding, data)};
    }
    if (encoding.pixel_bytes != 0) {
        return {desc, unpack(desc, encoding, data)};
    }
    require_bytes(total_bytes(desc), data);
    return {desc, xcore::Bytes(data.data(), data.data() + total_bytes(desc))};
}

}  // namespace mingl::dds
