#include "synth/instruments.hpp"

namespace synth {

// A string's higher modes die first, and a shorter string dies sooner.
Wave harp(int note, float /*seconds*/) {
    const float ring = 0.42F * std::exp2(static_cast<float>(57 - note) / 48.0F);
    return strike(hertz_of(note), {{1, 1.0F, ring},
                                   {2, 0.5F, 0.55F * ring},
                                   {3, 0.24F, 0.35F * ring},
                                   {4, 0.1F, 0.22F * ring},
                                   {5, 0.07F, 0.15F * ring},
                                   {7, 0.03F, 0.08F * ring}});
}

Wave pizzicato(int note, float /*seconds*/) {
    return strike(hertz_of(note),
                  {{1, 0.8F, 0.16F},
                   {2, 0.7F, 0.12F},
                   {3, 0.5F, 0.09F},
                   {4, 0.3F, 0.06F},
                   {5, 0.2F, 0.05F},
                   {6, 0.12F, 0.04F},
                   {8, 0.07F, 0.03F}},
                  0.005F);
}

// The last two are the modes of a free bar, which give the clink. The second beats with the first.
Wave bell(int note, float /*seconds*/) {
    return strike(hertz_of(note),
                  {{1, 0.8F, 0.5F},
                   {1.002F, 0.2F, 0.5F},
                   {2, 0.15F, 0.25F},
                   {2.756F, 0.12F, 0.08F},
                   {5.404F, 0.05F, 0.03F}},
                  0.002F);
}

Wave drum(int note, float /*seconds*/) {
    examples::Random random(note);
    const float hertz = hertz_of(note);
    Wave wave = thump({1.6F * hertz, 0.9F * hertz, 0.002F, 0.1F});
    add(wave, strike(hertz, {{1.59F, 0.3F, 0.06F}, {2.14F, 0.25F, 0.05F}, {2.65F, 0.2F, 0.03F}}),
        1);
    add(wave, rush({1200, 500, 0.001F, 0.02F}, random), 0.35F);
    return wave;
}

Wave flute(int note, float seconds) {
    examples::Random random(note);
    const float hertz = hertz_of(note);
    Wave wave =
        sustain({{1.0F, 0.28F, 0.12F, 0.03F, 0.012F}, 0.07F, 0.12F, 0.005F}, hertz, seconds);
    add(wave, rush({2.0F * hertz, 2.0F * hertz, 0.03F, 0.07F, 3.0F}, random), 0.1F);
    return wave;
}

Wave horn(int note, float seconds) {
    return sustain({{0.8F, 0.6F, 0.36F, 0.2F, 0.1F, 0.05F, 0.025F, 0.01F}, 0.05F, 0.1F, 0.003F},
                   hertz_of(note), 0.92F * seconds);
}

// Two players, who are three cents either side of the note.
Wave strings(int note, float seconds) {
    const Timbre bowed{{0.6F, 0.3F, 0.2F, 0.11F, 0.07F, 0.04F, 0.02F}, 0.45F, 0.6F, 0.002F};
    Wave wave = sustain(bowed, hertz_of(note) * 1.0017F, seconds);
    add(wave, sustain(bowed, hertz_of(note) / 1.0017F, seconds), 0.6F, 0.03F);
    return wave;
}

// Gusts of flame, under many small crackles and a few pops.
xoal::Sound fire() {
    constexpr float seconds = 6.0F;
    examples::Random random(5);
    Wave wave;
    for (int gust = 0; gust < 16; ++gust) {
        const float hertz = random.between(110, 260);
        const float level = random.between(0.12F, 0.24F);
        add(wave, rush({hertz, 1.4F * hertz, 0.3F, 0.16F, 0.6F}, random), level,
            seconds * static_cast<float>(gust) / 16.0F);
    }
    for (int crackle = 0; crackle < 150; ++crackle) {
        const float size = std::pow(random.between(0, 1), 5.0F);
        const float hertz = random.between(1500, 4500) * (1.0F - 0.5F * size);
        const float time = random.between(0, seconds);
        add(wave, rush({hertz, 0.7F * hertz, 0.0004F, 0.002F + 0.005F * size, 1.5F}, random),
            0.04F + 0.5F * size, time);
    }
    fold(wave, seconds);
    return to_sound(std::move(wave), 0.6F);
}

// Each wave swells, breaks, and hisses back over the sand.
xoal::Sound surf() {
    examples::Random random(9);
    Wave wave;
    for (const glm::vec2 breaker : {glm::vec2(0, 1), glm::vec2(5.6F, 0.7F)}) {
        add(wave, rush({140, 420, 2.2F, 1.2F, 0.6F}, random), breaker.y, breaker.x);
        add(wave, rush({1100, 520, 0.7F, 0.8F, 0.5F}, random), 0.6F * breaker.y, breaker.x + 1.6F);
        add(wave, rush({1700, 3000, 1.3F, 0.7F, 0.6F}, random), 0.16F * breaker.y,
            breaker.x + 2.3F);
    }
    fold(wave, 10.5F);
    return to_sound(std::move(wave), 0.6F);
}

}  // namespace synth
