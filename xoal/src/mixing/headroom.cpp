#include "mixing/headroom.hpp"

#include "sounds/sound_data.hpp"

#include <algorithm>
#include <cmath>

namespace xoal::detail {

// The moments are unevenly spaced, so that no tone has its zeros at all of them.
void MixProbe::add(const VoiceState& voice) {
    const SoundData& data = voice.reader.sound().data();
    const double step = 2e-5 * voice.rate * voice.pitch_factor;
    const std::int64_t now = voice.reader.wrap(std::llround(voice.cursor));
    for (std::size_t moment = 0; moment < sums_.size(); ++moment) {
        const auto ahead = static_cast<std::int64_t>(step * static_cast<double>(moment * moment));
        const std::int64_t first = voice.reader.wrap(now + ahead) * data.channels;
        if (first < std::ssize(data.samples)) {
            const float sum = data.samples[first] + data.samples[first + data.channels - 1];
            sums_.at(moment) += 0.5F * voice.gain * sum;
        }
    }
}

float MixProbe::peak() const {
    const auto [lowest, highest] = std::ranges::minmax(sums_);
    return std::max(-lowest, highest);
}

float Headroom::advance(float peak, float seconds) {
    constexpr float release_seconds = 0.15F;
    gain_ = gain_ > 0.999F ? 1.0F : std::pow(gain_, std::exp(-seconds / release_seconds));
    gain_ = std::min(gain_, ceiling / std::max(peak, ceiling));
    return gain_;
}

}  // namespace xoal::detail
