// The header of a Radiance HDR file, as "Radiance File Formats" describes it. stb knows only the
// commonest header, so it is given just the scanlines.

#include <xcore/error.hpp>

#include "image/files/codecs.hpp"
#include "image/files/containers.hpp"
#include "image/files/orientation.hpp"
#include "image/pixel_layout.hpp"

namespace mingl::radiance {
namespace {

using xcore::ErrorCode;

std::string_view take_line(std::string_view& rest) {
    const std::size_t end = rest.find('\n');
    if (end == std::string_view::npos) {
        xcore::fail(ErrorCode::bad_data, "it is truncated inside the Radiance header");
    }
    const std::string_view line = rest.substr(0, end);
    rest.remove_prefix(end + 1);
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::string_view take_word(std::string_view& line) {
    line = tail_of(line, line.find_first_not_of(' '));
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(word.size());
    return word;
}

// Half of a resolution line such as "-Y 480 +X 640". Y points up.
struct Axis {
    bool is_x;
    bool is_reversed;
    int length;
};

Axis take_axis(std::string_view& line) {
    const std::string_view name = take_word(line);
    const int length = xcore::parse_int(take_word(line)).value_or(0);
    const bool is_x = name == "+X" || name == "-X";
    if (length <= 0 || (!is_x && name != "+Y" && name != "-Y")) {
        xcore::fail(ErrorCode::bad_data, "its header gives no size that makes sense");
    }
    return {is_x, name == "-X" || name == "+Y", length};
}

// Before 1991, a pixel of 1, 1, 1 repeated the one before it.
bool has_old_runs(std::string_view scanlines) {
    for (std::size_t place = 0; place < scanlines.size(); place += 4) {
        if (scanlines.substr(place, 3) == "\1\1\1") {
            return true;
        }
    }
    return false;
}

void check_length(glm::ivec2 size, std::string_view scanlines) {
    constexpr int least_packed_width = 8;
    const bool is_packed = size.x >= least_packed_width && scanlines.starts_with("\2\2") &&
                           number_at(scanlines, 2, 1) < 0x80;
    const std::size_t pixels = static_cast<std::size_t>(size.x) * size.y;
    // At best, a run of 127 pixels takes two bytes for each of four channels.
    if (scanlines.size() >= (is_packed ? pixels / 16 : pixels * 4)) {
        return;
    }
    if (!is_packed && has_old_runs(scanlines)) {
        xcore::fail(ErrorCode::unsupported,
                    "Radiance's old run-length encoding is not supported; save the picture again");
    }
    xcore::fail(ErrorCode::bad_data, "it is truncated");
}

}  // namespace

bool is_radiance(std::string_view file) {
    return file.starts_with("#?");  // The name of any program may follow.
}

Image decode(xcore::ByteView file) {
    std::string_view rest = xcore::text_of(file);
    for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
        if (line.starts_with("FORMAT=") && line.ends_with("xyze")) {
            xcore::fail(ErrorCode::unsupported,
                        "Radiance HDR in XYZ colours is not supported; convert it with ra_xyze -r");
        }
    }
    std::string_view resolution = take_line(rest);
    const Axis rows = take_axis(resolution);
    const Axis columns = take_axis(resolution);
    if (rows.is_x == columns.is_x) {
        xcore::fail(ErrorCode::bad_data, "its header names one axis twice");
    }
    const glm::ivec2 size(columns.length, rows.length);
    check_image_size(size, max_image_size, "it");
    check_length(size, rest);
    return upright(stb::decode_rgbe(size, xcore::bytes_of(rest)),
                   {columns.is_reversed, rows.is_reversed, rows.is_x});
}

}  // namespace mingl::radiance
