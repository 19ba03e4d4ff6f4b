#include "sounds/wav_writer.hpp"

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include <algorithm>
#include <cerrno>
#include <cmath>

namespace xoal::detail {

WavWriter::WavWriter(std::filesystem::path path, const SoundFormat& format)
    : path_(std::move(path)), format_(format), file_(path_, std::ios::binary) {
    append({});
}

void WavWriter::put(std::uint32_t number, int bytes) {
    for (; bytes > 0; --bytes, number >>= 8U) {
        file_.put(static_cast<char>(number & 0xFFU));
    }
}

void WavWriter::append(std::span<const float> samples) {
    constexpr std::uint32_t header_size = 44;
    if (samples.size() > (INT32_MAX - header_size - size_) / 2) {
        xcore::fail(xcore::ErrorCode::too_large, "cannot write '", xcore::to_utf8(path_),
                    "': it would be over 2 GiB");
    }
    file_.seekp(header_size + size_);
    for (const float sample : samples) {
        const long level = std::clamp(std::lround(sample * 32768.0F), -32768L, 32767L);
        put(static_cast<std::uint32_t>(level), 2);
    }
    size_ += static_cast<std::uint32_t>(2 * samples.size());

    file_.seekp(0) << "RIFF";
    put(header_size - 8 + size_, 4);
    file_ << "WAVEfmt ";
    put(16, 4);
    put(1, 2);  // Whole numbers.
    put(format_.channels, 2);
    put(format_.rate, 4);
    put(format_.rate * format_.channels * 2, 4);
    put(format_.channels * 2, 2);
    put(16, 2);
    file_ << "data";
    put(size_, 4);
    if (!file_.flush()) {
        xcore::fail(xcore::ErrorCode::io, "cannot write '", xcore::to_utf8(path_),
                    "': ", std::generic_category().message(errno));
    }
}

}  // namespace xoal::detail
