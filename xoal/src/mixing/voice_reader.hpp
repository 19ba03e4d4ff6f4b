#pragma once

#include <xoal/sound.hpp>

#include "sounds/decoder.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace xoal::detail {

/// The frames that are asked of a `VoiceReader`.
struct Chunk {
    std::int64_t first = 0;
    std::int64_t frames = 0;
    int channels = 1;       ///< It is 1 or the sound's own count.
    bool is_entry = false;  ///< Silence comes before it.
    /// The coefficient of the low-pass filter that muffles mono. At 1 it changes nothing.
    float clarity = 1.0F;
};

/// Gives the samples of one voice, from memory or from a stream. Its frames count on through the
/// repeats of a loop, so a loop has no seam, and they begin and end without a step.
class VoiceReader {
public:
    VoiceReader() = default;
    VoiceReader(Sound sound, std::optional<std::int64_t> loop_start);

    [[nodiscard]] const Sound& sound() const { return sound_; }
    /// Returns the frame after the last. A loop never gets there.
    [[nodiscard]] std::int64_t end() const { return loop_start_ ? INT64_MAX : sound_.frames(); }
    /// Returns the sound's frame that the voice plays as `frame`.
    [[nodiscard]] std::int64_t wrap(std::int64_t frame) const;

    /// Returns samples in the sound or in `scratch`, which must hold the chunk in stereo. Throws
    /// if a stream is damaged.
    [[nodiscard]] std::span<const float> read(const Chunk& chunk, std::span<float> scratch);

private:
    void copy(std::int64_t first, std::span<float> samples);
    void muffle(std::span<float> samples, float clarity);

    Sound sound_;
    std::optional<std::int64_t> loop_start_;
    std::unique_ptr<Decoder> decoder_;
    float clarity_ = 1.0F;  // At the end of the last chunk.
    std::array<float, 2> poles_{};
};

}  // namespace xoal::detail
