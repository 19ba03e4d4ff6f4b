#include "adventure/sound/sound_bank.hpp"

#include "synth/instruments.hpp"

namespace adventure {
namespace {

using examples::Random;
using synth::add;
using synth::rush;
using synth::strike;
using synth::thump;
using synth::to_sound;
using synth::Wave;

// A soft heel, and then blades that bend under the sole.
xoal::Sound make_grass_step(std::uint32_t seed) {
    Random random(seed);
    Wave wave = rush({random.between(170, 230), 110, 0.006F, 0.025F}, random);
    add(wave, rush({random.between(1300, 1900), 900, 0.02F, 0.035F, 0.7F}, random), 0.4F, 0.008F);
    for (int blade = 0; blade < 6; ++blade) {
        const float time = random.between(0.01F, 0.11F);
        add(wave, rush({random.between(2200, 4200), 2500, 0.002F, 0.006F}, random), 0.12F, time);
    }
    return to_sound(std::move(wave), 0.3F);
}

// The heel, and a moment later the toe.
xoal::Sound make_stone_step(std::uint32_t seed) {
    Random random(seed + 10);
    Wave wave = thump({random.between(170, 210), 110, 0.002F, 0.016F});
    add(wave, rush({random.between(900, 1300), 700, 0.001F, 0.012F, 2.0F}, random), 0.9F);
    const float toe = random.between(0.04F, 0.06F);
    add(wave, rush({random.between(1800, 2500), 1500, 0.004F, 0.014F}, random), 0.3F, toe);
    return to_sound(std::move(wave), 0.3F);
}

// It is loudest when the hero's blade is fastest.
xoal::Sound make_swish(std::uint32_t seed) {
    Random random(seed + 20);
    const float top = random.between(1500, 2100);
    Wave wave;
    add(wave, rush({260, 1.5F * top, 0.13F, 0.03F, 2.5F}, random), 1.0F, 0.08F);
    add(wave, rush({top, 450, 0.03F, 0.045F, 2.0F}, random), 0.6F, 0.19F);
    return to_sound(std::move(wave), 0.4F);
}

// A thud with a slap on it, and the blade's faint ring.
xoal::Sound make_blow(std::uint32_t seed) {
    Random random(seed + 30);
    Wave wave = thump({random.between(200, 250), 70, 0.001F, 0.045F});
    add(wave, rush({random.between(1500, 2200), 450, 0.001F, 0.028F}, random), 1.0F);
    add(wave,
        strike(random.between(1150, 1400),
               {{1, 1, 0.07F}, {1.72F, 0.6F, 0.05F}, {2.61F, 0.4F, 0.04F}}),
        0.1F);
    return to_sound(std::move(wave), 0.65F);
}

// Bones knock together like wooden bars.
xoal::Sound make_rattle(std::uint32_t seed) {
    Random random(seed + 40);
    Wave wave = rush({2400, 900, 0.001F, 0.015F}, random);
    add(wave, thump({210, 100, 0.001F, 0.025F}), 0.6F);
    float time = 0.0F;
    for (const float level : {0.8F, 0.5F, 0.45F, 0.3F, 0.15F}) {
        add(wave,
            strike(random.between(550, 1150), {{1, 1, 0.014F}, {2.76F, 0.5F, 0.007F}}, 0.0005F),
            level, time);
        time += random.between(0.025F, 0.06F);
    }
    return to_sound(std::move(wave), 0.6F);
}

// Lower than a monster's, with a dull clank of armour.
xoal::Sound make_wound() {
    Random random(50);
    Wave wave = thump({170, 52, 0.002F, 0.08F});
    add(wave, rush({900, 250, 0.001F, 0.04F}, random), 0.8F);
    add(wave,
        strike(370,
               {{1, 1, 0.07F}, {1.47F, 0.7F, 0.06F}, {2.33F, 0.5F, 0.04F}, {3.9F, 0.3F, 0.03F}}),
        0.22F);
    return to_sound(std::move(wave), 0.7F);
}

// The body lands, and then goes up in smoke.
xoal::Sound make_vanish() {
    Random random(51);
    Wave wave;
    add(wave, rush({260, 90, 0.004F, 0.06F}, random), 1.0F, 0.33F);
    add(wave, rush({500, 2200, 0.06F, 0.12F, 1.5F}, random), 0.55F, 0.58F);
    return to_sound(std::move(wave), 0.42F);
}

xoal::Sound make_stomp() {
    Random random(52);
    Wave wave = thump({110, 38, 0.003F, 0.17F});
    add(wave, rush({520, 80, 0.003F, 0.2F, 0.7F}, random), 0.9F);
    for (int pebble = 0; pebble < 14; ++pebble) {
        const float time = random.between(0.1F, 0.7F);
        add(wave, rush({random.between(900, 2600), 900, 0.001F, 0.008F, 3.0F}, random),
            0.16F * (0.8F - time), time);
    }
    return to_sound(std::move(wave), 0.75F);
}

// The lock turns, the chain runs out, and the portcullis lands.
xoal::Sound make_gate() {
    Random random(53);
    const auto iron = [](float hertz, float decay) {
        return strike(hertz,
                      {{1, 1, decay},
                       {1.58F, 0.7F, 0.8F * decay},
                       {2.76F, 0.5F, 0.5F * decay},
                       {4.1F, 0.25F, 0.3F * decay}},
                      0.001F);
    };
    Wave wave = rush({110, 240, 0.25F, 0.2F}, random);
    add(wave, iron(440, 0.05F), 0.35F);
    for (int link = 0; link < 12; ++link) {
        add(wave, iron(random.between(800, 1300), 0.014F), 0.14F,
            0.16F * std::sqrt(static_cast<float>(link)));
    }
    add(wave, thump({110, 45, 0.002F, 0.14F}), 1.1F, 0.56F);
    add(wave, iron(147, 0.2F), 0.3F, 0.56F);
    return to_sound(std::move(wave), 0.7F);
}

// A loop that shimmers, as pairs of tones on D and A beat.
xoal::Sound make_bolt() {
    Wave wave(synth::rate);
    for (const glm::vec2 tone :
         {glm::vec2(290, 1), glm::vec2(297, 0.7F), glm::vec2(435, 0.6F), glm::vec2(446, 0.4F),
          glm::vec2(1168, 0.15F), glm::vec2(1181, 0.15F)}) {
        for (std::size_t index = 0; index < wave.size(); ++index) {
            wave[index] +=
                tone.y * std::sin(synth::tau * glm::fract(tone.x * synth::time_of(index)));
        }
    }
    return to_sound(std::move(wave), 0.2F);
}

xoal::Sound make_burst() {
    Random random(54);
    Wave wave = rush({2600, 350, 0.003F, 0.08F, 1.5F}, random);
    add(wave, thump({620, 110, 0.002F, 0.06F}), 0.5F);
    return to_sound(std::move(wave), 0.5F);
}

xoal::Sound make_heart() {
    Wave wave = synth::harp(69);
    add(wave, synth::harp(74), 1.0F, 0.09F);
    add(wave, synth::bell(86), 0.15F, 0.09F);
    return to_sound(std::move(wave), 0.35F);
}

// Steel is drawn, and rings on D.
xoal::Sound make_gear() {
    Random random(55);
    Wave wave = rush({1500, 5000, 0.12F, 0.025F, 4.0F}, random);
    add(wave,
        strike(1174.7F,
               {{0.5F, 0.6F, 0.2F}, {1, 1, 0.3F}, {1.5F, 0.5F, 0.22F}, {2.76F, 0.3F, 0.12F}}),
        0.5F, 0.12F);
    return to_sound(std::move(wave), 0.35F);
}

}  // namespace

SoundBank make_sounds() {
    SoundBank bank{
        {"wound", make_wound()},
        {"vanish", make_vanish()},
        {"stomp", make_stomp()},
        {"gate", make_gate()},
        {"bolt", make_bolt()},
        {"burst", make_burst()},
        {"heart", make_heart()},
        {"gear", make_gear()},
        {"fire", synth::fire()},
        {"surf", synth::surf()},
        {"click", to_sound(strike(880, {{1, 1, 0.014F}, {2, 0.25F, 0.007F}}, 0.0015F), 0.18F)}};
    // Several takes keep a sound from seeming to repeat.
    for (const auto& [name, make] : {std::pair{"grass_step", &make_grass_step},
                                     {"stone_step", make_stone_step},
                                     {"swish", make_swish},
                                     {"blow", make_blow},
                                     {"rattle", make_rattle}}) {
        for (std::uint32_t take = 1; take <= 5; ++take) {
            bank.emplace(name + std::to_string(take), make(take));
        }
    }
    bank.merge(make_music());
    return bank;
}

}  // namespace adventure
