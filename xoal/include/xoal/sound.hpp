#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace xoal {

namespace detail {
struct SoundData;
}

/// Describes samples that are made in code. A frame is one sample for each channel.
struct SoundFormat {
    int rate = 48'000;  ///< Frames a second, from 1,000 to 768,000.
    int channels = 1;   ///< More than two are in the order of a WAV file, and become stereo.
};

/// A recording that a `Mixer` can play any number of times at once. It is immutable and cheap to
/// copy, and belongs to no mixer.
class Sound {
public:
    /// Makes an empty sound. Playing it does nothing.
    Sound();
    /// Takes interleaved samples, for which full scale is -1 to 1. Throws if one is not finite or
    /// is beyond 100, or if they do not make whole frames.
    explicit Sound(std::vector<float> samples, const SoundFormat& format = {});
    explicit Sound(std::shared_ptr<const detail::SoundData> data) : data_(std::move(data)) {}

    [[nodiscard]] int rate() const;
    /// Returns 1 or 2.
    [[nodiscard]] int channels() const;
    [[nodiscard]] std::int64_t frames() const;
    /// Returns the length in seconds.
    [[nodiscard]] float duration() const;
    /// Says whether the sound is kept as its file, and decoded while it plays.
    [[nodiscard]] bool is_streamed() const;
    /// Returns the interleaved samples. A streamed sound has none.
    [[nodiscard]] std::span<const float> samples() const;

    [[nodiscard]] const detail::SoundData& data() const { return *data_; }

    /// Two sounds are equal if one is a copy of the other.
    friend bool operator==(const Sound&, const Sound&) = default;

private:
    std::shared_ptr<const detail::SoundData> data_;
};

}  // namespace xoal
