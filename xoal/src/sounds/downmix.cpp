// The stereo downmix of ITU-R BS.775: the centre goes to both sides and each surround channel to
// its own, 3 dB down. That recommendation drops the low-frequency channel, which is kept here.

#include "sounds/downmix.hpp"

#include <array>
#include <numbers>
#include <string_view>

namespace xoal::detail {
namespace {

// For three to eight channels.
using Layouts = std::array<std::string_view, 6>;
constexpr Layouts wav_layouts{"LRC", "LRlr", "LRClr", "LRCClr", "LRCCClr", "LRCClrlr"};
constexpr Layouts vorbis_layouts{"LCR", "LRlr", "LCRlr", "LCRlrC", "LCRlrCC", "LCRlrlrC"};

float share_of(char speaker, char front, char surround) {
    if (speaker == front) {
        return 1.0F;
    }
    return speaker == surround || speaker == 'C' ? std::numbers::sqrt2_v<float> / 2.0F : 0.0F;
}

}  // namespace

std::string_view usual_layout(int channels, ChannelOrder order) {
    const Layouts& layouts = order == ChannelOrder::wav ? wav_layouts : vorbis_layouts;
    // More channels have no standard layout, and go to each side in turn.
    return channels <= 8 ? layouts.at(channels - 3) : "lr";
}

void downmix(std::span<const float> samples, int channels, std::string_view layout, float* stereo) {
    for (; !samples.empty(); samples = samples.subspan(channels)) {
        float left = 0.0F;
        float right = 0.0F;
        for (int channel = 0; channel < channels; ++channel) {
            const char speaker = layout[channel % layout.size()];
            left += samples[channel] * share_of(speaker, 'L', 'l');
            right += samples[channel] * share_of(speaker, 'R', 'r');
        }
        *stereo++ = left;
        *stereo++ = right;
    }
}

}  // namespace xoal::detail
