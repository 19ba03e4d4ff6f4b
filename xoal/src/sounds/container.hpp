#pragma once

#include <xcore/bytes.hpp>

namespace xoal::detail {

/// Throws unless the file is WAV, Ogg, FLAC or MP3 and, as far as its structure shows, is whole.
/// Returns false if it is an MP3 file that does not state its length, which is then only a guess.
[[nodiscard]] bool check_container(xcore::ByteView bytes);

}  // namespace xoal::detail
