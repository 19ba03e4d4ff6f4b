#pragma once

#include <span>

namespace xoal::detail {

/// WAV and FLAC order their channels in one way, and Vorbis and Opus in another.
enum class ChannelOrder { wav, vorbis };

/// Mixes frames of three or more channels down to `stereo`, which may start where they do.
void downmix(std::span<const float> samples, int channels, ChannelOrder order, float* stereo);

}  // namespace xoal::detail
