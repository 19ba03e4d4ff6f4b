#include <xoal/xoal.hpp>

#include "support/catch.hpp"
#include "xoal/listening.hpp"
#include "xoal/sample_sounds.hpp"

#include <algorithm>
#include <cmath>

using namespace test;
using namespace xoal;

TEST_CASE("A stereo sound comes out as it went in, scaled by its volume, and then finishes") {
    Mixer mixer({.headless = true});
    const Voice voice = mixer.play(Sound(cosines({500, 800}, 0.2), {.channels = 2}), {.volume = 2});
    const Take take = settle(mixer);
    CHECK(amplitude(take.left, 500) == Approx(0.5).epsilon(0.001));
    CHECK(amplitude(take.right, 800) == Approx(0.5).epsilon(0.001));
    CHECK(amplitude(take.left, 800) < 1e-4);
    CHECK(mixer.time(voice) == Approx(0.15));

    listen(mixer, 0.1);
    CHECK_FALSE(mixer.is_playing(voice));
    CHECK(mixer.stats().voices == 0);
    CHECK(peak(settle(mixer).left) == 0.0F);
}

TEST_CASE("A tone keeps its frequency at any rate, and pitch scales frequency and time alike") {
    const int rate = GENERATE(8'000, 44'100, 192'000);
    Mixer mixer({.headless = true});
    const Voice voice = mixer.play(Sound(cosines({400}, 1.0, rate), {.rate = rate}));
    CHECK(frequency(settle(mixer).left) == Approx(400).epsilon(0.001));
    mixer.set_pitch(voice, 1.5F);
    CHECK(frequency(settle(mixer).left) == Approx(600).epsilon(0.001));
    CHECK(mixer.time(voice) == Approx(0.15 + 1.5 * 0.15).margin(0.001));
}

TEST_CASE("Pan moves a voice from one speaker to the other, even a stereo one") {
    Mixer mixer({.headless = true});
    const Voice voice =
        mixer.play(Sound(cosines({500, 500}, 1.0), {.channels = 2}), {.loop = true, .pan = -1});
    const Take left = settle(mixer);
    CHECK(peak(left.left) == Approx(0.25).epsilon(0.01));
    CHECK(peak(left.right) < 0.001);
    mixer.set_pan(voice, 0.3F);
    const Take partly = settle(mixer);
    CHECK(peak(partly.right) > 1.5 * peak(partly.left));
    CHECK(peak(partly.left) > 0.05);
    mixer.set_pan(voice, 0.0F);
    const Take middle = settle(mixer);
    CHECK(middle.left == middle.right);
}

TEST_CASE("Nothing that starts, stops or changes a voice clicks") {
    // A constant is the worst case: any step in the mix is a click.
    const Sound constant(std::vector<float>(24'000, 0.8F));
    Mixer mixer({.headless = true, .mixed_voices = 1});
    std::vector<float> all{0.0F};
    const auto go_on = [&](double seconds = 0.05) {
        // Frames this short must not shorten the ramps.
        const Take take = listen(mixer, seconds, 0.0001);
        all.insert(all.end(), take.left.begin(), take.left.end());
        return std::abs(all.back());
    };
    Voice voice = mixer.play(constant);
    CHECK(go_on() > 0.4F);
    mixer.set_paused(voice, true);
    CHECK(go_on() == 0.0F);
    mixer.set_paused(voice, false);
    CHECK(go_on() > 0.4F);
    mixer.set_volume(voice, 0.1F);
    CHECK(go_on() < 0.1F);
    mixer.set_volume(voice, 1.0F);
    mixer.seek(voice, 0.4F);
    CHECK(go_on() > 0.4F);
    CHECK(go_on(0.1) == 0.0F);

    mixer.play(constant, {.loop = true, .start = 0.2F});
    CHECK(go_on() > 0.4F);
    voice = mixer.play(constant, {.volume = 0.2F, .priority = 1});
    CHECK(go_on() < 0.2F);
    mixer.stop(voice);
    CHECK(go_on() > 0.4F);
    mixer.stop(Bus::master);
    CHECK(go_on() == 0.0F);
    CHECK(largest_step(all) < 0.01F);
}

TEST_CASE("A sound that starts from zero keeps its attack") {
    std::vector<float> samples(2'000);
    samples[2] = samples[3] = 0.5F;
    Mixer mixer({.headless = true});
    mixer.play(Sound(samples, {.channels = 2}));
    CHECK(peak(listen(mixer, 0.05).left) == Approx(0.5));
}

TEST_CASE("A loop has no seam, from memory or from a stream") {
    const Codec codec = GENERATE(Codec::wav16, Codec::flac, Codec::vorbis, Codec::opus, Codec::mp3);
    const bool stream = GENERATE(false, true);
    CAPTURE(codec, stream);
    // It starts from zero, which a lossy codec can follow.
    const std::vector<float> wave = cosines({200, 200}, 0.14);
    const xcore::Bytes file = encode(codec, Samples(wave).subspan(120, 12'480), {.channels = 2});
    Mixer mixer({.headless = true});
    mixer.play(decode_sound(file, "loop", {.stream = stream}), {.loop = true});
    const Take take = listen(mixer, 0.6);
    const Samples repeats = part(take.left, 0.05, 0.6);
    // With one sample too many or too few at a seam, these would differ by 0.0065.
    CHECK(largest_difference(part(take.left, 0.05, 0.3), part(take.left, 0.18, 0.43)) < 0.001F);
    CHECK(amplitude(repeats, 200) == Approx(0.25).epsilon(0.03));
    if (codec == Codec::wav16 || codec == Codec::flac) {
        CHECK(largest_step(repeats) < 1.01F * step_of_tone(0.25F, 200));
    }
}

TEST_CASE("A loop plays its intro once") {
    std::vector<float> samples = cosines({300}, 0.1);
    const std::vector<float> body = cosines({700}, 0.1);
    samples.insert(samples.end(), body.begin(), body.end());
    Mixer mixer({.headless = true});
    const Voice voice = mixer.play(Sound(samples), {.loop = true, .loop_start = 0.1F});
    const Take take = listen(mixer, 0.65);
    CHECK(frequency(part(take.left, 0.01, 0.09)) == Approx(300).epsilon(0.001));
    CHECK(frequency(part(take.left, 0.11, 0.65)) == Approx(700).epsilon(0.001));
    CHECK(mixer.time(voice) == Approx(0.15));
}

TEST_CASE("A fade takes its time, even if it is asked for in every frame") {
    Mixer mixer({.headless = true});
    const Voice voice = mixer.play(tone(1000), {.loop = true});
    const float full = amplitude(settle(mixer).left, 1000);
    Take take;
    for (int frame = 0; frame < 40; ++frame) {
        mixer.set_volume(voice, 0.2F, 0.5F);
        mixer.update(1.0F / 60.0F);
        take.append(mixer.samples());
    }
    CHECK(amplitude(part(take.left, 0.24, 0.26), 1000) == Approx(0.6 * full).epsilon(0.01));
    CHECK(amplitude(part(take.left, 0.51, 0.6), 1000) == Approx(0.2 * full).epsilon(0.01));
    mixer.stop(voice, 0.3F);
    listen(mixer, 0.25);
    CHECK(mixer.is_playing(voice));
    listen(mixer, 0.1);
    CHECK_FALSE(mixer.is_playing(voice));
}

TEST_CASE("Music cross-fades at a constant power, and asking for it again does not restart it") {
    const Sound calm = tone(500);
    Mixer mixer({.headless = true});
    const Voice first = mixer.play_music(calm);
    const float full = rms(settle(mixer).left);
    CHECK(mixer.play_music(calm) == first);

    mixer.play_music(tone(1300), {.fade = 0.6F});
    const Take take = listen(mixer, 0.8);
    for (const double time : {0.1, 0.3, 0.5, 0.7}) {
        CHECK(rms(part(take.left, time - 0.01, time + 0.01)) == Approx(full).epsilon(0.01));
    }
    const Samples middle = part(take.left, 0.29, 0.31);
    CHECK(amplitude(middle, 500) == Approx(amplitude(middle, 1300)).epsilon(0.02));
    CHECK_FALSE(mixer.is_playing(first));
    mixer.stop_music(0.0F);
    CHECK(peak(settle(mixer).left) == 0.0F);
}

TEST_CASE("Random variation fills its range and stays in it") {
    const Sound sound = tone(1000);
    Mixer mixer({.headless = true});
    std::vector<double> pitches;
    std::vector<float> volumes;
    for (int trial = 0; trial < 40; ++trial) {
        mixer.stop(Bus::master);
        mixer.play(sound, {.pan = -1, .volume_variation = 0.5F, .pitch_variation = 0.1F});
        const Take take = listen(mixer, 0.05);
        pitches.push_back(frequency(part(take.left, 0.02, 0.05)) / 1000.0);
        volumes.push_back(peak(part(take.left, 0.02, 0.05)) / 0.25F);
    }
    CHECK(std::ranges::min(pitches) == Approx(0.915).margin(0.016));
    CHECK(std::ranges::max(pitches) == Approx(1.085).margin(0.016));
    CHECK(std::ranges::min(volumes) == Approx(0.575).margin(0.08));
    CHECK(std::ranges::max(volumes) == Approx(1.425).margin(0.08));
}

TEST_CASE("Of a thousand voices the most audible are mixed, unless another has priority") {
    const Sound crowd = tone(300);
    Mixer mixer({.headless = true, .mixed_voices = 2});
    for (int index = 0; index < 997; ++index) {
        mixer.play(crowd, {.loop = true, .position = glm::vec3(0, 0, -20 - index)});
    }
    const Voice faint = mixer.play(tone(500, 0.001F), {.loop = true});
    listen(mixer, 0.05);
    mixer.play(tone(700), {.loop = true});
    mixer.play(tone(900), {.loop = true, .position = glm::vec3(0, 0, -4)});
    Take take = settle(mixer);
    CHECK(mixer.stats().voices == 1000);
    CHECK(mixer.stats().mixed_voices == 2);
    CHECK_FALSE(mixer.is_mixed(faint));
    CHECK(amplitude(take.left, 700) > 0.1F);
    CHECK(amplitude(take.left, 900) > 0.025F);
    CHECK(amplitude(take.left, 300) + amplitude(take.left, 500) < 1e-5F);

    mixer.play(tone(1100), {.volume = 0.01F, .priority = 1});
    take = settle(mixer);
    CHECK(amplitude(take.left, 1100) > 0.001F);
    CHECK(amplitude(take.left, 900) < 1e-5F);
}

TEST_CASE("A voice that was virtual comes back at the very sample that it would have reached") {
    const Codec codec = GENERATE(Codec::wav16, Codec::flac, Codec::vorbis, Codec::opus, Codec::mp3);
    const bool stream = GENERATE(false, true);
    CAPTURE(codec, stream);
    const Sound sound = decode_sound(encode(codec, hiss(0.47)), "hiss", {.stream = stream});
    const auto heard_after = [&](float volume) {
        Mixer mixer({.headless = true});
        const Voice voice = mixer.play(sound, {.loop = true});
        listen(mixer, 0.05);
        mixer.set_volume(voice, volume);
        listen(mixer, 0.65);
        CHECK(mixer.is_mixed(voice) == (volume > 0.0F));
        mixer.set_volume(voice, 1.0F);
        return settle(mixer).left;
    };
    // A sample early or late, noise would differ by a hundred times this.
    CHECK(largest_difference(heard_after(0.0F), heard_after(1.0F)) < 0.002F);
}

TEST_CASE("A virtual voice follows its pitch and ends on time, and a paused one waits") {
    Mixer mixer({.headless = true});
    const Voice fast = mixer.play(tone(500), {.pitch = 2, .position = glm::vec3(5000, 0, 0)});
    const Voice paused = mixer.play(tone(500));
    listen(mixer, 0.2);
    mixer.set_paused(paused, true);
    listen(mixer, 0.25);
    CHECK(mixer.time(fast) == Approx(0.9));
    listen(mixer, 0.05);
    CHECK_FALSE(mixer.is_playing(fast));
    CHECK(mixer.time(paused) == Approx(0.2));
}

TEST_CASE("A finished voice's handle is harmless, also to the voice that takes its place") {
    Mixer mixer({.headless = true});
    const Voice old = mixer.play(Sound(cosines({500}, 0.01)));
    listen(mixer, 0.05);
    const Voice next = mixer.play(tone(500));
    REQUIRE(next.index == old.index);
    for (const Voice voice : {old, Voice{}, mixer.play(Sound())}) {
        mixer.set_volume(voice, 0.0F);
        mixer.set_pitch(voice, 2.0F);
        mixer.set_position(voice, {500, 0, 0});
        mixer.set_paused(voice, true);
        mixer.seek(voice, 9.0F);
        mixer.stop(voice);
        CHECK_FALSE(mixer.is_playing(voice));
        CHECK(mixer.time(voice) == 0.0F);
    }
    CHECK(amplitude(settle(mixer).left, 500) > 0.1F);
}

TEST_CASE("A headless mix repeats exactly, however time is cut up and whatever other mixers do") {
    const Sound noise = decode_sound(encode(Codec::flac, hiss(0.3)), "hiss", {.stream = true});
    Mixer other({.headless = true});
    other.play(tone(100), {.loop = true});
    const auto perform = [&](double frame) {
        Mixer mixer({.headless = true, .mixed_voices = 4});
        mixer.add_reverb({});
        for (int index = 0; index < 8; ++index) {
            mixer.play(noise, {.loop = true,
                               .position = glm::vec3(index - 4, 0, 2),
                               .fade_in = 0.2F,
                               .pitch_variation = 0.2F});
        }
        CHECK(amplitude(settle(other).left, 100) > 0.1F);
        return listen(mixer, 1.0, frame);
    };
    const Take take = perform(1.0 / 60.0);
    CHECK(take.left.size() == 48'000);
    CHECK(rms(take.left) > 0.01F);
    CHECK((take == perform(1.0 / 144.0)));
    CHECK((take == perform(1.0)));
}

TEST_CASE("A steady frame allocates nothing, even as voices come and go") {
    const Sound blip(cosines({500}, 0.05));
    Mixer mixer({.headless = true, .mixed_voices = 4});
    mixer.play_music(decode_sound(encode(Codec::flac, hiss(0.3)), "hiss", {.stream = true}));
    mixer.add_reverb({});
    mixer.set_ducking(Bus::music, Ducking{});
    mixer.set_occlusion(
        [](const glm::vec3& /*ears*/, const glm::vec3& /*source*/) { return 0.5F; });
    const auto play_frames = [&] {
        for (int frame = 0; frame < 30; ++frame) {
            mixer.play(blip, {.position = glm::vec3(1, 0, frame % 5)});
            mixer.play(blip, {.loop = false, .pan = 0.5F});
            mixer.set_listener({.position = {frame % 3, 0, 0}});
            mixer.update(1.0F / 60.0F);
        }
    };
    play_frames();
    CHECK(count_allocations(play_frames) == 0);
}

TEST_CASE("A bad argument throws, names itself and starts nothing") {
    const Sound sound = tone(500);
    Mixer mixer({.headless = true});
    CHECK_ERROR(mixer.play(sound, {.volume = NAN}), invalid_argument, "volume");
    CHECK_ERROR(mixer.play(sound, {.pitch = 0}), invalid_argument, "pitch");
    CHECK_ERROR(mixer.play(sound, {.position = glm::vec3(INFINITY)}), invalid_argument, "position");
    CHECK_ERROR(mixer.play(sound, {.falloff = {9, 3}}), invalid_argument, "max_distance");
    CHECK_ERROR(mixer.play(sound, {.cone = Cone{glm::vec3(0)}}), invalid_argument, "direction");
    CHECK_ERROR(mixer.play(sound, {.loop = true, .loop_start = 1}), invalid_argument, "loop_start");
    CHECK_ERROR(mixer.play(sound, {.bus = Bus{9}}), invalid_handle, "no bus 9");
    CHECK_ERROR(mixer.set_listener({.rotation = {0, 0, 0, 0}}), invalid_argument, "rotation");
    CHECK_ERROR(mixer.add_reverb({.decay = 0}), invalid_argument, "decay");
    CHECK_ERROR(mixer.update(-1), invalid_argument, "seconds");
    CHECK(mixer.stats().voices == 0);
    CHECK_ERROR(Mixer({.headless = true, .mixed_voices = 0}), invalid_argument, "mixed_voices");
    CHECK_ERROR(Sound({0.0F, NAN}), invalid_argument, "sample 1");
    CHECK_ERROR(Sound({0.0F, 0.0F, 0.0F}, {.channels = 2}), invalid_argument, "whole frames");
    CHECK_ERROR(Sound({0.0F}, {.rate = 0}), invalid_argument, "rate");
}
