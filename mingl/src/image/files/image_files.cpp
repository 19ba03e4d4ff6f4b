#include <mingl/image_files.hpp>

#include <xcore/detail/guest_watch.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/search_paths.hpp>

#include "image/dds/dds.hpp"
#include "image/files/codecs.hpp"
#include "image/files/orientation.hpp"
#include "image/image_data.hpp"
#include "image/pixel_layout.hpp"

#include <fstream>

namespace mingl {
namespace {

template <typename Work>
auto about_image(std::string_view name, const Work& work) {
    const std::string context = xcore::concat("cannot decode the image '", name, "'");
    try {
        return xcore::with_context(context, work);
    } catch (const std::bad_alloc&) {
        xcore::fail(xcore::ErrorCode::too_large, context, ": there is not enough memory");
    }
}

// `start` is the whole file, or enough of it for the headers of a DDS file.
void check_file_size(xcore::ByteView start, std::uintmax_t size) {
    if (size <= max_image_file_size) {
        return;
    }
    if (!dds::is_dds(start)) {
        xcore::fail(xcore::ErrorCode::too_large, "it has 2 GiB or more");
    }
    if (size - max_image_file_size > total_bytes(dds::describe(start))) {
        xcore::fail(xcore::ErrorCode::too_large, "it has 2 GiB more than its pixels need");
    }
}

// The file is read and not mapped, since a mapping crashes if another program shortens the file.
xcore::Bytes read_image_file(const std::filesystem::path& path, std::string_view name) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (!failure && size > max_image_file_size) {
        std::array<char, dds::max_header_size> start{};
        std::ifstream(path, std::ios::binary).read(start.data(), start.size());
        about_image(name, [&] { check_file_size(xcore::bytes_of(start), size); });
    }
    return xcore::read_file(path);
}

Image decode_as_stored(xcore::ByteView file, const ImageOptions& options) {
    const std::string_view text = xcore::text_of(file);
    if (dds::is_dds(file)) {
        return dds::decode(file, options.is_color);
    }
    if (webp::is_webp(text)) {
        return webp::decode(file, options);
    }
    if (exr::is_exr(text)) {
        if (xcore::detail::GuestWatch::has_seen_guest()) {
            xcore::fail(xcore::ErrorCode::unsupported,
                        "OpenEXR is not read for a mod, since a damaged file can crash its "
                        "reader; save it as Radiance HDR or DDS");
        }
        return exr::decode(file);
    }
    if (radiance::is_radiance(text)) {
        return radiance::decode(file);
    }
    if (pnm::is_pnm(text)) {
        return pnm::decode(file, options);
    }
    refuse_unread_format(text);
    return stb::decode(file, options);
}

}  // namespace

Image load_image(const std::filesystem::path& path, const ImageOptions& options) {
    const std::string name = xcore::to_utf8(path);
    return decode_image(read_image_file(xcore::SearchPaths::standard().locate(path), name), name,
                        options);
}

Image decode_image(xcore::ByteView bytes, std::string_view name, const ImageOptions& options) {
    return about_image(name, [&] {
        check_file_size(bytes, bytes.size());
        const Orientation orientation = options.apply_exif_orientation
                                            ? exif_orientation(xcore::text_of(bytes))
                                            : Orientation();
        const std::string variant =
            xcore::concat(options.is_color, options.keep_16_bits, orientation == Orientation());
        return shared_file_image(
            bytes, variant, [&] { return upright(decode_as_stored(bytes, options), orientation); });
    });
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
