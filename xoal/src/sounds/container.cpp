// libsndfile reads some thirty formats, and takes a file that was cut short for a shorter sound.
// These checks come first, so that it sees only the formats that we test, and only whole files.

#include "sounds/container.hpp"

#include <xcore/error.hpp>

#include <algorithm>
#include <cstdint>

namespace xoal::detail {
namespace {

using std::size_t;
using std::string_view;

[[noreturn]] void fail_truncated() {
    xcore::fail(xcore::ErrorCode::bad_data, "the file is truncated");
}

string_view after(string_view file, size_t count) {
    if (count > file.size()) {
        fail_truncated();
    }
    return file.substr(count);
}

size_t byte_at(string_view file, size_t index) {
    if (index >= file.size()) {
        fail_truncated();
    }
    return static_cast<unsigned char>(file[index]);
}

// Reads four bytes, the highest first, of which each has `bits` bits.
size_t big_endian_at(string_view file, size_t index, int bits = 8) {
    size_t number = 0;
    for (size_t place = 0; place < 4; ++place) {
        number = (number << bits) + byte_at(file, index + place);
    }
    return number;
}

void check_wav(string_view file) {
    // A program that writes to a pipe cannot know the size, and puts a huge one.
    constexpr size_t unknown_size = 0x7FFF'0000;
    for (file = after(file, 12);;) {
        const string_view body = after(file, 8);
        const size_t size = xcore::ByteReader(xcore::bytes_of(file.substr(4))).read<std::uint32_t>();
        if (file.starts_with("data")) {
            after(body, size < unknown_size ? size : 0);
            return;
        }
        file = after(after(body, size), size % 2);
    }
}

// RFC 3533: a page's header lists the sizes of its segments, and marks a stream's last page.
void check_ogg(string_view file) {
    for (bool is_last = false; !is_last;) {
        const size_t segments = byte_at(file, 26);
        if (!file.starts_with("OggS")) {
            xcore::fail(xcore::ErrorCode::bad_data, "an Ogg page is damaged");
        }
        size_t size = 27 + segments;
        for (size_t segment = 0; segment < segments; ++segment) {
            size += byte_at(file, 27 + segment);
        }
        is_last = (byte_at(file, 5) & 4U) != 0;
        file = after(file, size);
    }
}

// Most encoders put a Xing or Info tag in the first frame, with the counts of frames and bytes.
bool check_mp3(string_view file) {
    const string_view head = file.substr(0, 44);
    const size_t tag = std::min(head.find("Xing"), head.find("Info"));
    const size_t fields = tag == string_view::npos ? 0 : big_endian_at(file, tag + 4);
    if ((fields & 3U) == 3) {
        after(file, big_endian_at(file, tag + 12));
    }
    return (fields & 1U) != 0;
}

}  // namespace

bool check_container(xcore::ByteView bytes) {
    string_view file = xcore::text_of(bytes);
    const bool is_tagged = file.starts_with("ID3");
    while (file.starts_with("ID3")) {
        file = after(file, 10 + big_endian_at(file, 6, 7));
    }
    if (file.starts_with("RIFF") && (file.size() < 12 || file.substr(8, 4) == "WAVE")) {
        check_wav(file);
    } else if (file.starts_with("OggS")) {
        check_ogg(file);
    } else if (!file.starts_with("fLaC")) {
        if (!is_tagged && (file.size() < 4 || big_endian_at(file, 0) < 0xFFE0'0000)) {
            xcore::fail(xcore::ErrorCode::unsupported,
                        "it is not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file");
        }
        return check_mp3(file);
    }
    return true;
}

}  // namespace xoal::detail
