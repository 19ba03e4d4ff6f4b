#include <xoal/xoal.hpp>

#include "support/catch.hpp"
#include "xoal/listening.hpp"
#include "xoal/sample_sounds.hpp"

#include <algorithm>
#include <cmath>

using namespace test;
using namespace xoal;

TEST_CASE("The volumes of a voice and of all buses above it multiply") {
    Mixer mixer({.headless = true});
    const Bus speech = mixer.add_bus(Bus::effects);
    mixer.play(tone(500), {.volume = 0.5F, .bus = speech, .pan = -1});
    mixer.play(tone(900), {.bus = Bus::ui, .pan = -1});
    mixer.set_volume(speech, 0.8F);
    mixer.set_volume(Bus::effects, 0.6F);
    mixer.set_volume(Bus::master, 0.9F);
    const Take take = settle(mixer);
    CHECK(amplitude(take.left, 500) == Approx(0.25 * 0.5 * 0.8 * 0.6 * 0.9).epsilon(0.001));
    CHECK(amplitude(take.left, 900) == Approx(0.25 * 0.9).epsilon(0.001));
    CHECK(mixer.volume(speech) == 0.8F);
}

TEST_CASE("Pausing or stopping a bus reaches the buses below it and no others") {
    Mixer mixer({.headless = true});
    const Voice below = mixer.play(tone(500), {.bus = mixer.add_bus(Bus::effects)});
    const Voice beside = mixer.play(tone(900), {.bus = Bus::ui});
    listen(mixer, 0.1);
    mixer.set_paused(Bus::effects, true);
    const Take take = settle(mixer);
    CHECK(amplitude(take.left, 500) < 1e-5F);
    CHECK(amplitude(take.left, 900) > 0.1F);
    CHECK(mixer.time(below) == Approx(0.1));

    mixer.set_paused(Bus::effects, false);
    CHECK(amplitude(settle(mixer).left, 500) > 0.1F);
    mixer.stop(Bus::effects);
    listen(mixer, 0.05);
    CHECK_FALSE(mixer.is_playing(below));
    CHECK(mixer.is_playing(beside));
}

TEST_CASE("Music ducks while another bus sounds, and comes back in the time that was set") {
    Mixer mixer({.headless = true});
    mixer.set_ducking(Bus::music, Ducking{.volume = 0.25F, .attack = 0.1F, .release = 0.4F});
    mixer.play_music(tone(500));
    mixer.play(tone(900), {.loop = true, .bus = Bus::ui});
    mixer.play(tone(900), {.loop = true, .position = glm::vec3(5000, 0, 0)});
    const float full = amplitude(settle(mixer).left, 500);
    CHECK(full > 0.1F);

    mixer.play(Sound(cosines({2000}, 0.3)), {.bus = mixer.add_bus(Bus::effects)});
    const Take take = listen(mixer, 0.9);
    const auto music_at = [&](double time) {
        return amplitude(part(take.left, time - 0.01, time + 0.01), 500) / full;
    };
    CHECK(music_at(0.2) == Approx(0.25).epsilon(0.01));
    CHECK(music_at(0.52) == Approx(0.625).margin(0.04));
    CHECK(music_at(0.8) == Approx(1.0).epsilon(0.01));
    CHECK_ERROR(mixer.set_ducking(Bus::music, Ducking{Bus::master}), invalid_argument, "by");
}

TEST_CASE("Fifty explosions at once do not clip") {
    std::vector<float> boom = cosines({80}, 0.6, 48'000, 0.9F);
    for (std::size_t index = 0; index < boom.size(); ++index) {
        boom[index] *= std::exp(-static_cast<float>(index) / 12'000.0F);
    }
    Mixer mixer({.headless = true});
    for (int index = 0; index < 50; ++index) {
        mixer.play(Sound(boom));
    }
    const Take take = listen(mixer, 0.6);
    CHECK(peak(take.left) <= 1.00001F);
    // Clipping would square the wave, whose third harmonic is then a third of the first.
    const Samples roar = part(take.left, 0.05, 0.3);
    CHECK(amplitude(roar, 80) > 0.5F);
    CHECK(amplitude(roar, 240) < 0.02F * amplitude(roar, 80));
}

TEST_CASE("What follows a heavy overload is within a decibel of what came before") {
    Mixer mixer({.headless = true});
    mixer.play_music(tone(9'000, 0.05F));
    const float before = amplitude(settle(mixer).left, 9'000);
    std::vector<float> boom = cosines({80}, 0.6, 48'000, 0.9F);
    for (std::size_t index = 0; index < boom.size(); ++index) {
        boom[index] *= std::exp(-static_cast<float>(index) / 12'000.0F);
    }
    for (int index = 0; index < 50; ++index) {
        mixer.play(Sound(boom));
    }
    listen(mixer, 1.2);
    CHECK(20 * std::log10(amplitude(settle(mixer).left, 9'000) / before) == Approx(0).margin(1));
}
