#pragma once

#include <xcore/bytes.hpp>

#include <cstdint>

namespace xoal::detail {

/// A sound file in the form that the decoder takes.
struct Container {
    xcore::Bytes bytes{};
    /// Is false for an MP3 file without a Xing or Info tag.
    bool states_length = true;
    /// This many frames are on the last page of an Ogg file.
    std::int64_t last_page_frames = 0;
};

/// Throws unless the file is WAV, Ogg, FLAC or MP3 and, as far as its structure shows, is whole.
[[nodiscard]] Container read_container(xcore::ByteView bytes);

}  // namespace xoal::detail
