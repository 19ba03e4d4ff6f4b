#include <mingl/image_files.hpp>

#include <xcore/error.hpp>

#include "image/dds/dds.hpp"
#include "image/pixel_layout.hpp"

namespace mingl {
namespace {

using dds::ExtendedHeader;
using dds::Header;
using dds::PixelHeader;

bool is_written_as_bgra(PixelFormat format) {
    return linear_twin(format) == PixelFormat::rgba8;
}

// The legacy header wherever it can say the format, since more programs read it.
PixelHeader pixel_header_of(PixelFormat format) {
    if (is_written_as_bgra(format)) {
        return {.flags = PixelHeader::has_rgb | PixelHeader::has_alpha,
                .bit_count = 32,
                .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
    }
    PixelHeader header{.flags = PixelHeader::has_code,
                       .code = dds::legacy_code_of(format).value_or(dds::extended_code)};
    if (linear_twin(format) == PixelFormat::dxt1a) {
        header.flags |= PixelHeader::has_alpha;
    }
    if (format == PixelFormat::dxt5nm) {
        header.bit_count = dds::normal_map_mark;
    }
    return header;
}

Header header_of(const Image& image) {
    const bool compressed = is_compressed(image.format());
    const glm::ivec2 size = image.size();
    Header header;
    header.flags |= compressed ? Header::has_linear_size : Header::has_pitch;
    header.width = size.x;
    header.height = size.y;
    header.pitch_or_linear_size =
        static_cast<std::uint32_t>(byte_size(image.format(), {size.x, compressed ? size.y : 1}));
    header.levels = image.levels();
    header.pixels = pixel_header_of(image.format());
    if (image.levels() > 1) {
        header.flags |= Header::has_levels;
        header.caps |= Header::is_complex | Header::is_mipmapped;
    }
    if (image.is_cube()) {
        header.caps |= Header::is_complex;
        header.shape = Header::is_cube | Header::all_faces;
    }
    return header;
}

template <typename Part>
void append(xcore::Bytes& file, const Part& part) {
    std::ranges::copy(std::as_bytes(std::span(&part, 1)), std::back_inserter(file));
}

}  // namespace

xcore::Bytes encode_dds(const Image& image) {
    if (!image) {
        xcore::reject("a DDS file needs an image with pixels");
    }
    const Header header = header_of(image);
    xcore::Bytes file;
    append(file, dds::magic);
    append(file, header);
    if (header.pixels.code == dds::extended_code) {
        append(file, ExtendedHeader{.dxgi_format = dds::dxgi_code_of(image.format()),
                                    .flags = image.is_cube() ? ExtendedHeader::is_cube : 0});
    }
    const std::size_t start = file.size();
    const xcore::ByteView pixels = all_pixels(image);
    file.insert(file.end(), pixels.begin(), pixels.end());
    if (is_written_as_bgra(image.format())) {
        for (std::size_t pixel = start; pixel < file.size(); pixel += 4) {
            std::swap(file[pixel], file[pixel + 2]);
        }
    }
    return file;
}

}  // namespace mingl
