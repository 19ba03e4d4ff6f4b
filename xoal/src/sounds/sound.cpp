#include <xoal/sound.hpp>

#include "checks.hpp"
#include "sounds/downmix.hpp"
#include "sounds/sound_data.hpp"

#include <algorithm>
#include <cmath>

namespace xoal {

Sound::Sound() {
    // It has no owner, so that an empty sound allocates nothing.
    static const detail::SoundData empty;
    data_ = {std::shared_ptr<void>(), &empty};
}

Sound::Sound(std::vector<float> samples, const SoundFormat& format) {
    detail::require_range("SoundFormat::rate", format.rate, detail::min_rate, detail::max_rate);
    detail::require_range("SoundFormat::channels", format.channels, 1, detail::max_channels);
    if (samples.size() % format.channels != 0) {
        xcore::reject(samples.size(), " samples are not whole frames of ", format.channels,
                      " channels");
    }
    if (const auto bad = std::ranges::find_if_not(samples, detail::is_sane); bad != samples.end()) {
        xcore::reject("sample ", bad - samples.begin(), " is ", *bad,
                      ", but full scale is -1 to 1");
    }
    const std::int64_t frames = std::ssize(samples) / format.channels;
    if (format.channels > 2) {
        detail::downmix(samples, format.channels,
                        detail::usual_layout(format.channels, detail::ChannelOrder::wav),
                        samples.data());
        samples.resize(2 * frames);
    }
    samples.shrink_to_fit();

    double energy = 0.0;
    float peak = 0.0F;
    for (const float sample : samples) {
        energy += sample * sample;
        peak = std::max(peak, std::abs(sample));
    }
    const double power = samples.empty() ? 0.0 : energy / static_cast<double>(samples.size());
    data_ = std::make_shared<detail::SoundData>(
        detail::SoundData{.rate = format.rate,
                          .channels = std::min(format.channels, 2),
                          .frames = frames,
                          .loudness = static_cast<float>(std::sqrt(power)),
                          .peak = peak,
                          .samples = std::move(samples)});
}

int Sound::rate() const {
    return data_->rate;
}

int Sound::channels() const {
    return data_->channels;
}

std::int64_t Sound::frames() const {
    return data_->frames;
}

float Sound::duration() const {
    return static_cast<float>(static_cast<double>(data_->frames) / data_->rate);
}

bool Sound::is_streamed() const {
    return !data_->file.bytes.empty();
}

std::span<const float> Sound::samples() const {
    return data_->samples;
}

}  // namespace xoal
