// Mixes notes into a sound. A tone is read from a table of one period, which holds only its first
// harmonics so that high notes do not alias. Noise goes through a low-pass filter at the pitch.

#include "synthesizer.hpp"

#include <xcore/error.hpp>
#include <xcore/random.hpp>

#include <numbers>

namespace xscript::detail {
namespace {

constexpr float samples_a_second = synthesizer_rate;
constexpr float full_turn = 2.0F * std::numbers::pi_v<float>;
constexpr std::size_t period_samples = 4096;
constexpr float echo_delay = 0.25F;
constexpr float echo_repeats = 8.0F;

using Period = std::array<float, period_samples>;

std::size_t samples_in(float seconds) {
    return static_cast<std::size_t>(std::lround(seconds * samples_a_second));
}

const Period& period_of(Waveform wave) {
    static const std::vector<Period> periods = [] {
        constexpr std::array<std::array<float, 7>, 5> harmonics{
            {{1.0F},
             {0.85F, 0.0F, -0.094F, 0.0F, 0.034F, 0.0F, -0.017F},
             {0.9F, 0.0F, 0.3F, 0.0F, 0.18F, 0.0F, 0.13F},
             {0.58F, 0.29F, 0.19F, 0.145F, 0.116F, 0.097F, 0.083F},
             {0.7F, 0.25F, 0.0F, 0.15F, 0.0F, 0.0F, 0.05F}}};
        std::vector<Period> all(harmonics.size());
        for (std::size_t kind = 0; kind < all.size(); ++kind) {
            for (std::size_t sample = 0; sample < period_samples; ++sample) {
                const float step = full_turn * static_cast<float>(sample) / period_samples;
                float angle = 0.0F;
                for (const float level : harmonics[kind]) {
                    angle += step;
                    all[kind][sample] += level * std::sin(angle);
                }
            }
        }
        return all;
    }();
    return periods[static_cast<std::size_t>(wave) % periods.size()];
}

void add_note(const Note& note, std::span<float> out, xcore::Random& random) {
    const Period& period = period_of(note.wave);
    const auto length = static_cast<float>(out.size());
    const float attack = std::clamp(note.attack * samples_a_second, 1.0F, length);
    const double glide = std::exp2(note.slide / 12.0 / length);
    double step = 440.0 * std::exp2((note.pitch - 69.0) / 12.0) / synthesizer_rate;
    double phase = 0.0;
    float filtered = 0.0F;
    for (std::size_t index = 0; index < out.size(); ++index, step *= glide) {
        float sample = period[static_cast<std::size_t>(phase * period_samples) % period_samples];
        phase += step;
        if (note.wave == Waveform::noise) {
            const float share = std::min(full_turn * static_cast<float>(step), 1.0F);
            filtered += share * (random.between(-1.0F, 1.0F) - filtered);
            sample = filtered * std::sqrt((2.0F - share) / share);  // As loud at any pitch.
        }
        const auto time = static_cast<float>(index);
        const float left = (length - time) / (length - attack + 1.0F);
        out[index] += note.volume * sample * (time < attack ? time / attack : left * left);
    }
}

}  // namespace

void describe(xcore::FieldTable<Waveform>& table) {
    table.name("waveform").values({"sine", "triangle", "square", "saw", "bell", "noise"});
}

void describe(xcore::FieldTable<Note>& table) {
    table.name("note")
        .field("wave", &Note::wave)
        .field("pitch", &Note::pitch, {.min = 0, .max = 135})
        .field("slide", &Note::slide, {.min = -96, .max = 96})
        .field("at", &Note::at, {.min = 0, .max = 300})
        .field("seconds", &Note::seconds, {.min = 0.001, .max = 60})
        .field("attack", &Note::attack, {.min = 0, .max = 60})
        .field("volume", &Note::volume, {.min = 0, .max = 4});
}

void describe(xcore::FieldTable<Composition>& table) {
    table.name("composition")
        .field("loop", &Composition::loop, {.min = 0.01, .max = 300})
        .field("echo", &Composition::echo, {.min = 0, .max = 0.6});
}

void check_notes(std::span<const Note> notes) {
    double total = 0.0;
    for (const Note& note : notes) {
        total += note.seconds;
    }
    if (total > 1200.0) {
        xcore::fail(xcore::ErrorCode::too_large, "the notes last for ", total,
                    " seconds together; the limit is 1200");
    }
}

std::vector<float> synthesize(std::span<const Note> notes, const Composition& options) {
    std::vector<float> samples;
    xcore::Random random(1);
    for (const Note& note : notes) {
        const std::size_t start = samples_in(note.at);
        const std::size_t length = samples_in(note.seconds);
        samples.resize(std::max(samples.size(), start + length));
        add_note(note, std::span(samples).subspan(start, length), random);
    }
    if (options.echo > 0.0F) {
        const std::size_t delay = samples_in(echo_delay);
        samples.resize(samples.size() + samples_in(echo_repeats * echo_delay));
        for (std::size_t index = delay; index < samples.size(); ++index) {
            samples[index] += options.echo * samples[index - delay];
        }
    }
    if (options.loop) {
        const std::size_t length = samples_in(*options.loop);
        for (std::size_t index = length; index < samples.size(); ++index) {
            samples[index % length] += samples[index];
        }
        samples.resize(length);
    }
    for (float& sample : samples) {
        sample = std::tanh(sample);  // Loud chords bend, and do not clip.
    }
    return samples;
}

}  // namespace xscript::detail
