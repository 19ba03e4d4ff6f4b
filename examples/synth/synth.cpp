#include "synth/synth.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace synth {
namespace {

// After this many times its decay, a sound is 48 dB down and is faded out.
constexpr float decays_heard = 5.5F;
// Slow changes are worked out once in this many samples.
constexpr std::size_t control_period = 16;

// Rounds off both ends, which would otherwise click.
void taper(Wave& wave, float attack, float release) {
    const std::size_t rise = std::min(samples_in(attack), wave.size());
    const std::size_t fall = std::min(samples_in(release), wave.size());
    for (std::size_t index = 0; index < rise; ++index) {
        wave[index] *= glm::smoothstep(0.0F, attack, time_of(index));
    }
    for (std::size_t index = 0; index < fall; ++index) {
        wave[wave.size() - 1 - index] *= glm::smoothstep(0.0F, release, time_of(index));
    }
}

// `tune` is told each new frequency, and `next` returns a sample.
template <typename Tune, typename Next>
Wave play_sweep(const Sweep& sweep, const Tune& tune, const Next& next) {
    Wave wave(samples_in(sweep.attack + decays_heard * sweep.decay));
    const float fall = std::exp(-1.0F / (sweep.decay * rate));
    float level = 1.0F;
    for (std::size_t index = 0; index < wave.size(); ++index) {
        const float time = time_of(index);
        if (index % control_period == 0) {
            const float way = 1.0F - std::exp(-time / (sweep.attack + 0.7F * sweep.decay));
            tune(sweep.from * std::pow(sweep.to / sweep.from, way));
        }
        level *= time > sweep.attack ? fall : 1.0F;
        wave[index] = level * next();
    }
    taper(wave, sweep.attack, sweep.decay);
    return wave;
}

}  // namespace

// Each partial is the response of a two-pole resonator to an impulse.
Wave strike(float hertz, std::initializer_list<Partial> partials, float attack) {
    const float longest = std::ranges::max(partials, {}, &Partial::decay).decay;
    Wave wave(samples_in(decays_heard * longest));
    for (const Partial& partial : partials) {
        const double angle = double{tau} * hertz * partial.ratio / rate;
        const double fall = std::exp(-1.0 / (double{partial.decay} * rate));
        const double feedback = 2.0 * fall * std::cos(angle);
        double now = 0.0;
        double next = angle < 0.45 * tau ? partial.level * std::sin(angle) : 0.0;
        const std::size_t count = std::min(wave.size(), samples_in(9.0F * partial.decay));
        for (std::size_t index = 0; index < count; ++index) {
            wave[index] += static_cast<float>(now);
            now = std::exchange(next, feedback * next - fall * fall * now);
        }
    }
    taper(wave, attack, longest);
    return wave;
}

Wave thump(const Sweep& sweep) {
    float phase = 0.0F;
    float step = 0.0F;
    return play_sweep(
        sweep, [&](float hertz) { step = hertz / rate; },
        [&] { return std::sin(tau * (phase = glm::fract(phase + step))); });
}

// A second filter takes off the hiss that one band-pass lets through.
Wave rush(const Sweep& sweep, examples::Random& random) {
    Filter band(sweep.from, sweep.resonance);
    Filter top(sweep.from);
    return normalized(play_sweep(
        sweep,
        [&](float hertz) {
            band.tune(hertz);
            top.tune(std::min(3.0F * hertz, 0.35F * rate));
        },
        [&] { return top.low(band.band(random.between(-1.0F, 1.0F))); }));
}

Wave sustain(const Timbre& timbre, float hertz, float seconds) {
    constexpr std::size_t points = 512;
    std::array<float, points + 1> cycle{};
    for (std::size_t point = 0; point <= points; ++point) {
        float angle = 0.0F;
        for (const float level : timbre.harmonics) {
            angle += tau * static_cast<float>(point) / points;
            cycle.at(point) += level * std::sin(angle);
        }
    }
    Wave wave(samples_in(seconds + timbre.release));
    float phase = 0.0F;
    float step = 0.0F;
    float level = 1.0F;
    for (std::size_t index = 0; index < wave.size(); ++index) {
        if (index % control_period == 0) {
            // As a player's does, the vibrato comes once the note has settled.
            const float time = time_of(index);
            const float sway = glm::smoothstep(0.15F, 0.7F, time) * std::sin(tau * 5.1F * time);
            step = points * hertz * (1.0F + timbre.vibrato * sway) / rate;
            level = (1.0F + 15.0F * timbre.vibrato * sway) / (1.0F + 0.2F * time);
        }
        const int point = static_cast<int>(phase);
        wave[index] =
            level * glm::mix(cycle[point], cycle[point + 1], phase - static_cast<float>(point));
        phase += step;
        if (phase >= points) {
            phase -= points;
        }
    }
    taper(wave, timbre.attack, timbre.release);
    return wave;
}

void add(Wave& wave, const Wave& part, float level, float at) {
    const std::size_t first = samples_in(at);
    wave.resize(std::max(wave.size(), first + part.size()));
    for (std::size_t index = 0; index < part.size(); ++index) {
        wave[first + index] += level * part[index];
    }
}

void fold(Wave& wave, float seconds) {
    const std::size_t length = samples_in(seconds);
    for (std::size_t index = length; index < wave.size(); ++index) {
        wave[index % length] += wave[index];
    }
    wave.resize(length);
}

Wave normalized(Wave wave, float peak) {
    float largest = 1e-9F;
    for (const float sample : wave) {
        largest = std::max(largest, std::abs(sample));
    }
    const float scale = peak / largest;
    for (float& sample : wave) {
        sample *= scale;
    }
    return wave;
}

xoal::Sound to_sound(Wave wave, float peak) {
    return xoal::Sound(normalized(std::move(wave), peak), {.rate = rate});
}

}  // namespace synth
