#pragma once

// Measurements of a mix.

#include <xoal/mixer.hpp>

#include <span>
#include <vector>

namespace test {

using Samples = std::span<const float>;

struct Take {
    std::vector<float> left;
    std::vector<float> right;

    void append(Samples stereo);
    friend bool operator==(const Take&, const Take&) = default;
};

/// Updates a headless mixer in frames of `frame` seconds, and returns all that it mixed.
Take listen(xoal::Mixer& mixer, double seconds, double frame = 1.0 / 60.0);
/// Lets ramps finish, and then listens for a tenth of a second.
[[nodiscard]] Take settle(xoal::Mixer& mixer);

/// Returns the part between two times.
[[nodiscard]] Samples part(Samples samples, double from, double to);
[[nodiscard]] float peak(Samples samples);
[[nodiscard]] float rms(Samples samples);
/// Returns the amplitude of one frequency, through a Hann window.
[[nodiscard]] float amplitude(Samples samples, double hertz, int rate = 48'000);
/// Returns the frequency of a single tone, from its rising zero crossings.
[[nodiscard]] double frequency(Samples samples);
[[nodiscard]] float largest_step(Samples samples);
[[nodiscard]] float largest_difference(Samples first, Samples second);
/// Returns by how many samples `second` is behind `first`, from their correlation.
[[nodiscard]] int lag(Samples first, Samples second, int most);

/// A cosine of this amplitude and frequency never steps further than this.
[[nodiscard]] inline float step_of_tone(float amplitude, float hertz) {
    return amplitude * 2.0F * std::numbers::pi_v<float> * hertz / 48'000.0F;
}

}  // namespace test
