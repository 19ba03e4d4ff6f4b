#include "image/files/containers.hpp"

#include <algorithm>

namespace mingl {

std::string_view tail_of(std::string_view data, std::size_t place) {
    return data.substr(std::min(place, data.size()));
}

std::uint32_t number_at(std::string_view data, std::size_t place, std::size_t bytes,
                        std::endian order) {
    const std::string_view rest = tail_of(data, place);
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < bytes && bytes <= rest.size(); ++index) {
        const char byte = rest[order == std::endian::big ? index : bytes - 1 - index];
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

void for_each_jpeg_segment(std::string_view file,
                           const std::function<bool(const JpegSegment&)>& visit) {
    constexpr unsigned first_restart = 0xD0;
    constexpr unsigned start_of_image = 0xD8;
    constexpr unsigned end_of_image = 0xD9;
    // A TGA file can start with 0xFF too.
    if (!file.starts_with('\xFF') ||
        number_at(file, file.find_first_not_of('\xFF'), 1) != start_of_image) {
        return;
    }
    for (std::size_t place = 0; place < file.size(); place = file.find('\xFF', place)) {
        const unsigned marker = number_at(file, ++place, 1);
        if (marker == end_of_image) {
            return;
        }
        if (marker == 0 || marker == 0xFF ||
            (marker >= first_restart && marker <= start_of_image)) {
            continue;  // These have no length.
        }
        const std::size_t start = place + 3;
        place += 1 + number_at(file, place + 1, 2);
        if (!visit({marker, tail_of(file.substr(0, place), start), start})) {
            return;
        }
    }
}

std::string_view find_png_chunk(std::string_view file, std::string_view type) {
    constexpr std::size_t signature = 8;
    constexpr std::size_t checksum = 4;
    for (std::string_view rest = tail_of(file, signature); rest.size() >= 8;) {
        const std::string_view data = rest.substr(8, number_at(rest, 0, 4));
        if (rest.substr(4, 4) == type) {
            return data;
        }
        rest = tail_of(rest, 8 + data.size() + checksum);
    }
    return {};
}

std::string_view find_riff_chunk(std::string_view file, std::string_view type) {
    constexpr std::size_t header = 12;
    for (std::string_view rest = tail_of(file, header); rest.size() >= 8;) {
        const std::string_view data = rest.substr(8, number_at(rest, 4, 4, std::endian::little));
        if (rest.starts_with(type)) {
            return data;
        }
        rest = tail_of(rest, 8 + data.size() + data.size() % 2);
    }
    return {};
}

}  // namespace mingl
