#include "synth/score.hpp"

#include <xcore/text.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace synth {
namespace {

std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; (start = text.find_first_not_of(" |")) != text.npos;) {
        words.push_back(text.substr(start, text.find(' ', start) - start));
        text.remove_prefix(start + words.back().size());
    }
    return words;
}

// Returns the semitones from C up to a name such as "F#".
int semitone_of(std::string_view name) {
    const int letter = static_cast<int>(std::string_view("C D EF G A B").find(name.front()));
    return letter + (name.substr(1).starts_with('#') ? 1 : 0) -
           (name.substr(1).starts_with('b') ? 1 : 0);
}

// A feedback delay network, after Jot and Chaigne, "Digital delay networks for designing
// artificial reverberators" (1991). A Householder matrix feeds each line into all of them.
void add_hall(Wave& left, Wave& right) {
    constexpr float decay = 2.0F;  // Seconds for 60 dB.
    constexpr std::array<std::size_t, 8> delays{887, 1103, 1361, 1597, 1871, 2179, 2447, 2801};
    constexpr std::size_t ring = 4096;
    std::vector<std::array<float, 8>> lines(ring);
    std::array<float, 8> gains{};
    std::array<float, 8> heard{};
    std::ranges::transform(delays, gains.begin(), [](std::size_t delay) {
        return std::pow(0.001F, time_of(delay) / decay);
    });
    for (std::size_t index = 0; index < left.size(); ++index) {
        float sum = 0.0F;
        for (std::size_t line = 0; line < 8; ++line) {
            // This low-pass filter makes the treble die first.
            heard[line] +=
                0.6F * (gains[line] * lines[(index - delays[line]) % ring][line] - heard[line]);
            sum += heard[line];
        }
        for (std::size_t line = 0; line < 8; ++line) {
            // The offset keeps silence from decaying into denormal numbers, which are slow.
            lines[index % ring][line] =
                heard[line] - sum / 4.0F + (line % 2 == 0 ? left[index] : right[index]) + 1e-15F;
        }
        left[index] += 0.11F * (heard[0] - heard[3] + heard[5] - heard[6]);
        right[index] += 0.11F * (heard[1] - heard[2] + heard[4] - heard[7]);
    }
}

}  // namespace

void Score::note(const Part& part, int pitch, float beat, float length) {
    Wave& wave = played_[{reinterpret_cast<std::uintptr_t>(part.instrument), pitch, length}];
    if (wave.empty()) {
        wave = part.instrument(pitch, length * beat_seconds_);
    }
    // No player is quite even, or quite in time.
    const float level = part.level * random_.between(0.85F, 1.0F);
    const float time = beat * beat_seconds_ + random_.between(0.0F, 0.012F);
    const float angle = (part.pan + 1.0F) * tau / 8.0F;
    add(left_, wave, level * std::cos(angle), time);
    add(right_, wave, level * std::sin(angle), time);
}

void Score::tune(const Part& part, float beat, std::string_view notes) {
    for (const std::string_view word : words_of(notes)) {
        const std::string_view name = word.substr(0, word.find(':'));
        const float length = xcore::parse_float(word.substr(word.find(':') + 1)).value_or(1.0F);
        if (name != "-") {
            note(part, 12 * (name.back() - '0' + 1) + semitone_of(name), beat, length);
        }
        beat += length;
    }
}

void Score::accompany(const Part& part, float bar, std::string_view chords,
                      std::string_view pattern) {
    const float step = bar / static_cast<float>(pattern.size());
    float beat = 0.0F;
    for (const std::string_view chord : words_of(chords)) {
        // The roots lie from F2 to E3.
        const int root = 41 + (semitone_of(chord) + 7) % 12;
        const std::array triad{0, chord.ends_with('m') ? 3 : 4, 7};
        for (std::size_t index = 0, next = 0; index < pattern.size(); index = next) {
            next = std::min(pattern.find_first_not_of('-', index + 1), pattern.size());
            if (const int degree = pattern[index] - '0'; degree >= 0) {
                note(part, root + 12 * (degree / 3) + triad.at(degree % 3),
                     beat + step * static_cast<float>(index),
                     step * static_cast<float>(next - index));
            }
        }
        beat += bar;
    }
}

xoal::Sound Score::perform(float loudness, float loop_beats) && {
    left_.resize(left_.size() + samples_in(1.5F));
    right_.resize(left_.size());
    add_hall(left_, right_);
    if (loop_beats > 0.0F) {
        fold(left_, loop_beats * beat_seconds_);
        fold(right_, loop_beats * beat_seconds_);
    } else {
        // A silent tail would keep other sounds ducked.
        const auto is_heard = [](float sample) { return std::abs(sample) > 0.002F; };
        left_.erase(std::find_if(left_.rbegin(), left_.rend(), is_heard).base(), left_.end());
    }
    double energy = 0.0;
    for (std::size_t index = 0; index < left_.size(); ++index) {
        energy += left_[index] * left_[index] + right_[index] * right_[index];
    }
    std::vector<float> stereo(2 * left_.size());
    const float scale =
        loudness / static_cast<float>(std::sqrt(energy / static_cast<double>(stereo.size())));
    for (std::size_t index = 0; index < left_.size(); ++index) {
        stereo[2 * index] = scale * left_[index];
        stereo[2 * index + 1] = scale * right_[index];
    }
    return xoal::Sound(std::move(stereo), {.rate = rate, .channels = 2});
}

}  // namespace synth
