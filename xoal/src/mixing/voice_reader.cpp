#include "mixing/voice_reader.hpp"

#include <xcore/error.hpp>

#include "sounds/sound_data.hpp"

#include <algorithm>
#include <utility>

namespace xoal::detail {
namespace {

float ease(std::int64_t frame, std::int64_t length) {
    const float share = static_cast<float>(frame) / static_cast<float>(length);
    return share * share * (3.0F - 2.0F * share);
}

// A fade would blunt a sound's attack. Subtracting its first sample, less and less of it, removes
// the step and leaves a sound that starts at zero as it is.
void remove_first_step(std::span<float> samples, int channels, std::int64_t length) {
    for (std::int64_t index = length * channels - 1; index >= 0; --index) {
        samples[index] -= samples[index % channels] * (1.0F - ease(index / channels, length));
    }
}

void fade_in(std::span<float> samples, int channels, std::int64_t length) {
    for (std::int64_t index = 0; index < length * channels; ++index) {
        samples[index] *= ease(index / channels, length);
    }
}

// The fade ends `beyond` frames after these samples do.
void fade_out(std::span<float> samples, int channels, std::int64_t length, std::int64_t beyond) {
    const std::int64_t count = std::min(std::ssize(samples), (length - beyond) * channels);
    for (std::int64_t index = 0; index < count; ++index) {
        samples[samples.size() - 1 - index] *= ease(beyond + index / channels, length);
    }
}

}  // namespace

VoiceReader::VoiceReader(Sound sound, std::optional<std::int64_t> loop_start)
    : sound_(std::move(sound)),
      loop_start_(loop_start),
      decoder_(sound_.is_streamed() ? std::make_unique<Decoder>(sound_.data().file) : nullptr) {}

std::int64_t VoiceReader::wrap(std::int64_t frame) const {
    const std::int64_t frames = sound_.frames();
    return loop_start_ && frame >= frames
               ? *loop_start_ + (frame - frames) % (frames - *loop_start_)
               : frame;
}

void VoiceReader::copy(std::int64_t first, std::span<float> samples) {
    const SoundData& data = sound_.data();
    while (!samples.empty()) {
        first = wrap(first);
        const std::int64_t frames =
            std::min(std::ssize(samples) / data.channels, data.frames - first);
        const std::span<float> piece = samples.first(frames * data.channels);
        if (!decoder_) {
            std::copy_n(&data.samples[first * data.channels], piece.size(), piece.begin());
        } else if (decoder_->read(first, piece) != frames) {
            xcore::fail(xcore::ErrorCode::bad_data, "the file is damaged");
        }
        first += frames;
        samples = samples.subspan(piece.size());
    }
}

// Two one-pole filters in a row, whose coefficient glides over the chunk. OpenAL's own filters
// change theirs between two blocks, which clicks.
void VoiceReader::muffle(std::span<float> samples, float clarity) {
    constexpr float above_denormals = 1e-18F;
    const float step = (clarity - clarity_) / static_cast<float>(samples.size());
    auto [first, second] = poles_;
    float share = std::exchange(clarity_, clarity);
    for (float& sample : samples) {
        first += share * (sample + above_denormals - first);
        sample = second += share * (first - second);
        share += step;
    }
    poles_ = {first, second};
}

std::span<const float> VoiceReader::read(const Chunk& chunk, std::span<float> scratch) {
    const SoundData& data = sound_.data();
    const std::int64_t edge = std::min<std::int64_t>(data.rate / 300, data.frames / 4 + 1);
    const std::int64_t beyond = end() - chunk.first - chunk.frames;
    const std::int64_t first = wrap(chunk.first);
    if (chunk.is_entry) {
        clarity_ = chunk.clarity;
        poles_ = {};
    }
    const bool is_muffled = chunk.channels == 1 && std::min(clarity_, chunk.clarity) < 1.0F;
    if (!decoder_ && !chunk.is_entry && !is_muffled && beyond >= edge &&
        chunk.channels == data.channels && first + chunk.frames <= data.frames) {
        return sound_.samples().subspan(first * data.channels, chunk.frames * data.channels);
    }

    copy(first, scratch.first(chunk.frames * data.channels));
    const std::span<float> samples = scratch.first(chunk.frames * chunk.channels);
    if (chunk.channels < data.channels) {
        for (std::size_t frame = 0; frame < samples.size(); ++frame) {
            samples[frame] = 0.5F * (scratch[2 * frame] + scratch[2 * frame + 1]);
        }
    }
    if (chunk.is_entry && chunk.first == 0) {
        remove_first_step(samples, chunk.channels, std::min(edge, chunk.frames));
    } else if (chunk.is_entry) {
        fade_in(samples, chunk.channels, std::min<std::int64_t>(data.rate / 100, chunk.frames));
    }
    if (is_muffled) {
        muffle(samples, chunk.clarity);
    }
    if (beyond < edge) {
        fade_out(samples, chunk.channels, edge, beyond);
    }
    return samples;
}

}  // namespace xoal::detail
