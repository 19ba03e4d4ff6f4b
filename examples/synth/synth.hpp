#pragma once

// A small synthesiser, with which the examples make their sounds.

#include <xoal/sound.hpp>

#include "common/noise.hpp"

#include <initializer_list>
#include <vector>

namespace synth {

inline constexpr int rate = 32'000;
inline constexpr float tau = 2.0F * std::numbers::pi_v<float>;

/// Mono samples.
using Wave = std::vector<float>;

[[nodiscard]] inline std::size_t samples_in(float seconds) {
    return static_cast<std::size_t>(std::lround(seconds * rate));
}

[[nodiscard]] inline float time_of(std::size_t sample) {
    return static_cast<float>(sample) / rate;
}

/// Returns the frequency of a MIDI note in equal temperament. Middle C is 60.
[[nodiscard]] inline float hertz_of(int note) {
    return 440.0F * std::exp2(static_cast<float>(note - 69) / 12.0F);
}

/// The state variable filter of Zavalishin, "The Art of VA Filter Design", which may be swept.
class Filter {
public:
    explicit Filter(float hertz, float resonance = 0.7F) : damping_(1.0F / resonance) {
        tune(hertz);
    }

    void tune(float hertz) {
        gain_ = std::tan(tau / 2.0F * hertz / rate);
        scale_ = 1.0F / (1.0F + gain_ * (gain_ + damping_));
    }
    float band(float input) { return step(input).x; }
    float low(float input) { return step(input).y; }

private:
    glm::vec2 step(float input) {
        const float middle = scale_ * (state_.x + gain_ * (input - state_.y));
        const glm::vec2 output(middle, state_.y + gain_ * middle);
        state_ = 2.0F * output - state_;
        return output;
    }

    float damping_;
    float gain_ = 0.0F;
    float scale_ = 0.0F;
    glm::vec2 state_{0.0F};
};

/// One mode of something that is struck or plucked.
struct Partial {
    float ratio;
    float level;
    float decay;  ///< Seconds in which it falls to 1/e.
};

/// Returns a sum of decaying sines, which is how strings, bells and wood ring.
[[nodiscard]] Wave strike(float hertz, std::initializer_list<Partial> partials,
                          float attack = 0.003F);

/// A sound that swells, dies away and slides from one frequency to another meanwhile.
struct Sweep {
    float from = 1000.0F;
    float to = from;
    float attack = 0.003F;
    float decay = 0.05F;     ///< Seconds in which it falls to 1/e.
    float resonance = 1.0F;  ///< Of the band of noise.
};

/// Returns a sliding sine, which is a drum or a thud if it is low.
[[nodiscard]] Wave thump(const Sweep& sweep);
/// Returns a sliding band of noise, with a peak of 1.
[[nodiscard]] Wave rush(const Sweep& sweep, examples::Random& random);

/// An instrument that is blown or bowed.
struct Timbre {
    std::vector<float> harmonics;
    float attack = 0.05F;
    float release = 0.15F;
    float vibrato = 0.0F;  ///< As a share of the frequency.
};

[[nodiscard]] Wave sustain(const Timbre& timbre, float hertz, float seconds);

/// Mixes `part` into `wave` from a time on, and makes `wave` longer if it must.
void add(Wave& wave, const Wave& part, float level, float at = 0.0F);
/// Cuts a wave to a length, and mixes what was beyond that into its start, so that it loops.
void fold(Wave& wave, float seconds);
/// Scales a wave so that its largest sample is `peak`.
[[nodiscard]] Wave normalized(Wave wave, float peak = 1.0F);
[[nodiscard]] xoal::Sound to_sound(Wave wave, float peak);

}  // namespace synth
