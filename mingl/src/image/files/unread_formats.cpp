// Names the image formats that are not read, so that a sound file is never called damaged.

#include <xcore/error.hpp>

#include "image/files/codecs.hpp"
#include "image/files/containers.hpp"

namespace mingl {
namespace {

using namespace std::string_view_literals;

struct UnreadFormat {
    std::string_view name;
    std::string_view signature;
    std::size_t offset = 0;
    std::string_view advice = "convert it to PNG with an image editor or ImageMagick";
};

constexpr std::string_view use_the_source = "use the picture that it was made from, as PNG or DDS";
constexpr std::string_view use_ktx_tool =
    "convert it to PNG with KTX-Software's 'ktx extract --transcode rgba8', or a whole glTF file "
    "with 'gltf-transform ktxdecompress'";
constexpr std::string_view use_pvr_tool = "convert it to PNG or DDS with PVRTexTool";
constexpr std::string_view use_floats = "convert it to OpenEXR with an image editor or oiiotool";

// TGA has no signature, but none of these can start a TGA file.
constexpr auto unread_formats = std::to_array<UnreadFormat>({
    {"KTX2", "\xABKTX 20\xBB", 0, use_ktx_tool},
    {"KTX", "\xABKTX 11\xBB", 0, use_pvr_tool},
    {"Basis Universal", "sB", 0, "convert it to PNG with 'basisu -unpack'"},
    {"ASTC", "\x13\xAB\xA1\x5C", 0, "convert it to PNG with 'astcenc -dl'"},
    {"PVR", "PVR\3", 0, use_pvr_tool},
    {"PKM (ETC)", "PKM ", 0, use_the_source},
    {"Crunch", "Hx\0"sv, 0, "convert it to DDS with 'crunch -fileformat dds'"},
    {"Valve's VTF", "VTF\0"sv, 0, use_the_source},
    {"TIFF", "II*\0"sv},
    {"TIFF", "MM\0*"sv},
    {"BigTIFF", "II+\0"sv},
    {"BigTIFF", "MM\0+"sv},
    {"AVIF", "ftypavi", 4},
    {"HEIF", "ftyphe", 4},
    {"HEIF or AVIF", "ftypmif1", 4},
    {"JPEG XL", "\xFF\x0A"},
    {"JPEG XL", "\0\0\0\x0CJXL "sv},
    {"JPEG 2000", "\0\0\0\x0CjP  "sv},
    {"JPEG 2000", "\xFF\x4F\xFF\x51"},
    {"JPEG XR", "II\xBC"},
    {"QOI", "qoif"},
    {"ICO", "\0\0\1\0"sv},
    {"PCX", "\x0A\5\1"},
    {"SGI", "\1\xDA"},
    {"Softimage PIC", "\x53\x80\xF6\x34"},
    {"IFF", "FORM"},
    {"Maya IFF", "FOR4"},
    {"DPX", "SDPX"},
    {"DPX", "XPDS"},
    {"Cineon", "\x80\x2A\x5F\xD7"},
    {"Sun raster", "\x59\xA6\x6A\x95"},
    {"GIMP's XCF", "gimp xcf"},
    {"Photoshop's PSB", "8BPS\0\2"sv},
    {"XPM", "/* XPM */"},
    {"PBM", "P1"},
    {"PBM", "P4"},
    {"PGM as text", "P2"},
    {"PPM as text", "P3"},
    {"PAM", "P7"},
    {"PFM", "PF", 0, use_floats},
    {"PFM", "Pf", 0, use_floats},
});

std::string_view unread_jpeg_kind(std::string_view file) {
    constexpr unsigned first_frame = 0xC0;
    constexpr unsigned last_frame = 0xCF;
    std::string_view kind;
    for_each_jpeg_segment(file, [&kind](const JpegSegment& segment) {
        if (segment.marker < first_frame || segment.marker > last_frame ||
            segment.marker % 4 == 0) {
            return segment.marker != JpegSegment::start_of_scan;
        }
        if ((segment.marker & 8U) != 0) {
            kind = "JPEG with arithmetic coding";
        } else if (segment.marker > first_frame + 2) {
            kind = "lossless or hierarchical JPEG";
        } else if (number_at(segment.data, 0, 1) == 12) {
            kind = "JPEG of 12 bits";
        }
        return false;
    });
    return kind;
}

// Returns the name of a format that no signature tells, or nothing.
std::string_view unread_kind(std::string_view file) {
    if (file.starts_with("BM") && number_at(file, 14, 4, std::endian::little) >= 40) {
        const std::uint32_t packing = number_at(file, 30, 4, std::endian::little);
        const bool is_packed = packing == 1 || packing == 2 || packing == 4 || packing == 5;
        return is_packed ? "compressed BMP" : "";
    }
    if (file.starts_with("8BPS") && file.size() >= 26) {
        constexpr std::uint32_t rgb_mode = 3;
        const bool is_read = number_at(file, 24, 2) == rgb_mode && number_at(file, 22, 2) != 32;
        return is_read ? "" : "PSD that is not RGB of 8 or 16 bits";
    }
    if ((file.starts_with('<') || file.starts_with("\xEF\xBB\xBF<")) &&
        file.substr(0, 4096).find("<svg") != std::string_view::npos) {
        return "SVG";
    }
    return unread_jpeg_kind(file);
}

}  // namespace

void refuse_unread_format(std::string_view file) {
    const auto found = std::ranges::find_if(unread_formats, [file](const UnreadFormat& format) {
        return tail_of(file, format.offset).starts_with(format.signature);
    });
    const UnreadFormat format =
        found != unread_formats.end() ? *found : UnreadFormat{unread_kind(file), {}};
    if (!format.name.empty()) {
        xcore::fail(xcore::ErrorCode::unsupported, format.name, " is not supported; ",
                    format.advice);
    }
}

}  // namespace mingl
