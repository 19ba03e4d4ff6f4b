#pragma once

#include <span>
#include <string_view>

namespace xoal::detail {

/// WAV and FLAC order their channels in one way, and Vorbis and Opus in another.
enum class ChannelOrder { wav, vorbis };

/// Returns a letter for each of three or more channels, which repeat if there are too few. L and R
/// are in front, l and r surround, and C is any middle one.
[[nodiscard]] std::string_view usual_layout(int channels, ChannelOrder order);

/// Mixes frames of three or more channels down to `stereo`, which may start where they do.
void downmix(std::span<const float> samples, int channels, std::string_view layout, float* stereo);

}  // namespace xoal::detail
