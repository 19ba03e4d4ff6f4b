#include <mingl/image_files.hpp>

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mapped_file.hpp>
#include <xcore/files/search_paths.hpp>

#include "image/dds/dds.hpp"
#include "image/pixel_layout.hpp"
#include "image/pnm.hpp"
#include "image/stb_codecs.hpp"

namespace mingl {

Image load_image(const std::filesystem::path& path, const ImageOptions& options) {
    const xcore::MappedFile file(xcore::SearchPaths::standard().locate(path));
    return decode_image(file.bytes(), xcore::to_utf8(path), options);
}

Image decode_image(xcore::ByteView bytes, std::string_view name, const ImageOptions& options) {
    if (dds::is_dds(bytes)) {
        return xcore::with_context(xcore::concat("cannot decode the image '", name, "'"),
                                   [&] { return dds::decode(bytes, options.is_color); });
    }
    if (pnm::is_pnm(bytes)) {
        return xcore::with_context(xcore::concat("cannot decode the image '", name, "'"),
                                   [&] { return pnm::decode(bytes, options); });
    }
    return stb::decode(bytes, name, options);
}

xcore::Bytes encode_png(const Image& image) {
    const PixelLayout layout = layout_of(image.format());
    if (!image || layout.channel_bytes != 1 || layout.channels == 2) {
        xcore::reject("a PNG needs an image with pixels in r8, rgba8 or srgba8");
    }
    return stb::encode_png(image.size(), layout.channels, image.pixels());
}

void save_png(const Image& image, const std::filesystem::path& path) {
    xcore::write_file(path, encode_png(image));
}

void save_dds(const Image& image, const std::filesystem::path& path) {
    xcore::write_file(path, encode_dds(image));
}

}  // namespace mingl
