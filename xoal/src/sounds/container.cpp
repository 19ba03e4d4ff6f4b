// libsndfile reads some thirty formats, and takes a file that was cut short for a shorter sound.
// These checks come first, so that it sees only the formats that we test, and only whole files.
// They also take out the tags and pictures over which it would stumble.

#include "sounds/container.hpp"

#include <xcore/error.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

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

template <typename Number>
Number little_endian_at(string_view file, size_t index) {
    return xcore::ByteReader(xcore::bytes_of(file.substr(index))).read<Number>();
}

void append_to(xcore::Bytes& bytes, string_view text) {
    const xcore::ByteView more = xcore::bytes_of(text);
    bytes.insert(bytes.end(), more.begin(), more.end());
}

// A program that writes to a pipe cannot know the sizes, and puts huge ones or zero.
Container read_wav(string_view file) {
    constexpr size_t unknown_size = 0x7FFF'0000;
    for (string_view chunk = after(file, 12);;) {
        const string_view body = after(chunk, 8);
        const size_t size = little_endian_at<std::uint32_t>(chunk, 4);
        if (chunk.starts_with("data")) {
            after(body, size < unknown_size ? size : 0);
            Container wav;
            append_to(wav.bytes, file);
            const size_t header = file.size() - body.size();
            if (size == 0 && little_endian_at<std::uint32_t>(file, 4) <= header - 8) {
                std::fill_n(&wav.bytes[header - 4], 4, std::byte{0xFF});
            }
            return wav;
        }
        chunk = after(after(body, size), size % 2);
    }
}

// RFC 3533: a page's header lists the sizes of its segments. Returns its header and its body.
std::pair<string_view, string_view> first_ogg_page(string_view file) {
    const size_t header = 27 + byte_at(file, 26);
    if (!file.starts_with("OggS")) {
        xcore::fail(xcore::ErrorCode::bad_data, "an Ogg page is damaged");
    }
    size_t body = 0;
    for (size_t segment = 27; segment < header; ++segment) {
        body += byte_at(file, segment);
    }
    after(file, header + body);
    return {file.substr(0, header), file.substr(header, body)};
}

// Keeps the pages of the first stream of sound. Another stream is often the cover, as a video.
Container read_ogg(string_view file) {
    constexpr size_t first_page = 2;
    constexpr size_t last_page = 4;
    Container ogg;
    string_view serial;
    std::uint64_t position = 0;
    for (bool is_last = false; !is_last;) {
        const auto [header, body] = first_ogg_page(file);
        const size_t size = header.size() + body.size();
        if (serial.empty() && (byte_at(header, 5) & first_page) == 0) {
            xcore::fail(xcore::ErrorCode::unsupported, "the Ogg file has neither Vorbis nor Opus");
        }
        if (serial.empty() && (body.starts_with("\1vorbis") || body.starts_with("OpusHead"))) {
            serial = header.substr(14, 4);
        }
        if (header.substr(14, 4) == serial) {
            append_to(ogg.bytes, file.substr(0, size));
            is_last = (byte_at(header, 5) & last_page) != 0;
            // A page on which no packet ends has no position.
            if (const auto end = little_endian_at<std::uint64_t>(header, 6); end != UINT64_MAX) {
                ogg.last_page_frames = static_cast<std::int64_t>(
                    std::min<std::uint64_t>(end - std::exchange(position, end), INT32_MAX));
            }
        }
        file.remove_prefix(size);
    }
    if (file.size() > 5 && file.starts_with("OggS") && (byte_at(file, 5) & first_page) != 0) {
        xcore::fail(xcore::ErrorCode::unsupported, "it is several Ogg files joined together");
    }
    return ogg;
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

Container read_container(xcore::ByteView bytes) {
    string_view file = xcore::text_of(bytes);
    const bool is_tagged = file.starts_with("ID3");
    // An ID3 tag's size leaves out its footer, and sometimes its padding.
    while (file.starts_with("ID3")) {
        file = after(file, ((byte_at(file, 5) & 0x10U) != 0 ? 20 : 10) + big_endian_at(file, 6, 7));
        file = after(file, file.find_first_not_of('\0'));
    }
    if (file.starts_with("RIFF") && (file.size() < 12 || file.substr(8, 4) == "WAVE")) {
        return read_wav(file);
    }
    if (file.starts_with("OggS")) {
        return read_ogg(file);
    }
    Container container;
    if (!file.starts_with("fLaC")) {
        if ((!is_tagged && file.size() < 4) || big_endian_at(file, 0) < 0xFFE0'0000) {
            xcore::fail(xcore::ErrorCode::unsupported,
                        "it is not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file");
        }
        container.states_length = check_mp3(file);
    }
    append_to(container.bytes, file);
    return container;
}

}  // namespace xoal::detail
