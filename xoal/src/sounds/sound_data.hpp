#pragma once

#include "sounds/container.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace xoal::detail {

inline constexpr int min_rate = 1'000;
inline constexpr int max_rate = 768'000;
inline constexpr int max_channels = 256;

/// A sound has either samples or a file.
struct SoundData {
    int rate = 48'000;
    int channels = 1;
    std::int64_t frames = 0;
    /// The root mean square of the samples. For a stream it is a guess.
    float loudness = 0.25F;
    float peak = 0.0F;  ///< The largest of the samples.
    std::vector<float> samples{};
    Container file{};
    std::string name{};
};

/// Says whether a sample is finite, and small enough that no filter will overflow on it.
[[nodiscard]] inline bool is_sane(float sample) {
    return sample >= -100.0F && sample <= 100.0F;
}

}  // namespace xoal::detail
