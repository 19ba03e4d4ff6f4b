#include <xoal/xoal.hpp>

#include "support/catch.hpp"
#include "xoal/listening.hpp"
#include "xoal/sample_sounds.hpp"

#include <cmath>

using namespace test;
using namespace xoal;

namespace {

float level_from(Mixer& mixer, const glm::vec3& ears) {
    mixer.set_listener({ears});
    return amplitude(settle(mixer).left, 1000);
}

// Returns how fast the tail of a burst at the listener falls, in decibels a second.
float decay_at(Mixer& mixer, const glm::vec3& ears) {
    mixer.set_listener({ears});
    mixer.play(Sound(hiss(0.05)), {.position = ears});
    const Take take = listen(mixer, 0.6);
    const float early = rms(part(take.left, 0.2, 0.3));
    return early < 1e-6F ? INFINITY
                         : 20.0F * std::log10(early / rms(part(take.left, 0.5, 0.6))) / 0.3F;
}

}  // namespace

TEST_CASE("A voice is heard from its side, which turns with the listener, even if it is stereo") {
    Mixer mixer({.headless = true});
    mixer.play(Sound(cosines({500, 800}, 1.0), {.channels = 2}), {.position = glm::vec3(11, 0, 0)});
    mixer.set_listener({.position = {10, 0, 0}});
    Take take = settle(mixer);
    CHECK(amplitude(take.right, 500) == Approx(0.125).epsilon(0.01));
    CHECK(amplitude(take.right, 800) == Approx(0.125).epsilon(0.01));
    CHECK(peak(take.left) < 0.002F);

    // A quarter turn to the right faces it, and another leaves it on the left.
    mixer.set_listener({{10, 0, 0}, glm::angleAxis(glm::radians(-90.0F), glm::vec3(0, 1, 0))});
    take = settle(mixer);
    CHECK(largest_difference(take.left, take.right) < 1e-5F);
    mixer.set_listener({{10, 0, 0}, glm::angleAxis(glm::radians(-180.0F), glm::vec3(0, 1, 0))});
    take = settle(mixer);
    CHECK(peak(take.left) > 0.2F);
    CHECK(peak(take.right) < 0.002F);
}

TEST_CASE("A voice at the listener is in the middle, even far from the origin") {
    const glm::vec3 place(3000.7F, 20.1F, -4000.3F);
    Mixer mixer({.headless = true});
    mixer.set_listener({place, glm::angleAxis(0.7F, glm::vec3(0, 1, 0))});
    mixer.play(tone(500), {.position = place});
    const Take take = settle(mixer);
    CHECK(peak(take.left) > 0.1F);
    CHECK(peak(take.left) == Approx(peak(take.right)).epsilon(0.02));
}

TEST_CASE("Amplitude falls as one over distance, between the least and the greatest") {
    Mixer mixer({.headless = true});
    const Voice voice =
        mixer.play(tone(1000), {.loop = true, .position = glm::vec3(0), .falloff = {2, 102}});
    const float full = level_from(mixer, {1.5F, 0, 0});
    CHECK(full == Approx(0.25).epsilon(0.001));
    for (const float distance : {2.0F, 4.0F, 10.0F, 80.0F}) {
        CHECK(level_from(mixer, {distance, 0, 0}) == Approx(full * 2 / distance).epsilon(0.001));
    }
    CHECK(level_from(mixer, {92, 0, 0}) == Approx(0.5 * full * 2 / 92).epsilon(0.001));
    CHECK(level_from(mixer, {102, 0, 0}) == 0.0F);
    mixer.set_falloff(voice, {.rolloff = 0});
    CHECK(level_from(mixer, {300, 0, 0}) == Approx(full).epsilon(0.001));
}

TEST_CASE("A cone is loud inside, quiet outside and halfway between its edges") {
    Mixer mixer({.headless = true});
    const Voice voice = mixer.play(tone(1000), {.position = glm::vec3(0)});
    const float full = level_from(mixer, {0, 0, 1});
    const auto turned_by = [&](float angle) {
        mixer.set_cone(voice,
                       Cone{3.0F * glm::vec3(std::sin(angle), 0, std::cos(angle)), 1, 3, 0.2F});
        return level_from(mixer, {0, 0, 1}) / full;
    };
    CHECK(turned_by(0.45F) == Approx(1.0).epsilon(0.001));
    CHECK(turned_by(1.0F) == Approx(0.6).epsilon(0.001));
    CHECK(turned_by(1.6F) == Approx(0.2).epsilon(0.001));
}

TEST_CASE("Doppler's formula gives the frequency of a moving source and a moving listener") {
    constexpr double c = 343.3;
    Mixer mixer({.headless = true});
    const Voice voice = mixer.play(tone(1000), {.loop = true});
    const auto heard = [&](const glm::vec3& source_velocity, const glm::vec3& listener_velocity) {
        mixer.set_position(voice, {0, 0, -5}, source_velocity);
        mixer.set_listener({.velocity = listener_velocity});
        return frequency(settle(mixer).left);
    };
    CHECK(heard({0, 0, 40}, {0, 0, 0}) == Approx(1000 * c / (c - 40)).margin(0.3));
    CHECK(heard({0, 0, -40}, {0, 0, 0}) == Approx(1000 * c / (c + 40)).margin(0.3));
    CHECK(heard({0, 0, 0}, {0, 0, -40}) == Approx(1000 * (c + 40) / c).margin(0.3));
    CHECK(heard({40, 0, 0}, {0, 0, 0}) == Approx(1000).margin(0.3));
    CHECK(heard({0, 0, 30}, {0, 0, 30}) == Approx(1000).margin(0.3));
    CHECK(heard({0, 0, 1000}, {0, 0, 0}) == Approx(2000).margin(0.3));
    mixer.set_falloff(voice, {.doppler = 0});
    CHECK(heard({0, 0, 40}, {0, 0, 0}) == Approx(1000).margin(0.3));
}

TEST_CASE(
    "With HRTF a sound from one side reaches the other ear two thirds of a millisecond late") {
    Mixer mixer({.headless = true, .hrtf = true});
    mixer.play(Sound(hiss(1.0)), {.position = glm::vec3(2, 0, 0)});
    const Take take = settle(mixer);
    // Woodworth's formula gives 0.66 ms for a head with a radius of 8.75 cm.
    CHECK(lag(take.right, take.left, 60) / 48.0 == Approx(0.66).margin(0.12));
    CHECK(rms(take.right) > 2 * rms(take.left));

    mixer.set_hrtf(false);
    const Take plain = settle(mixer);
    CHECK(rms(plain.right) > 0.05F);
    CHECK(rms(plain.left) < 0.001F);
}

TEST_CASE("A wall muffles a voice from its first sample, and the treble most of all") {
    const auto behind_wall = [](const glm::vec3& ears, const glm::vec3& source) {
        return (ears.z > 0) != (source.z > 0) ? 1.0F : 0.0F;
    };
    Mixer mixer({.headless = true});
    mixer.set_occlusion(behind_wall);
    mixer.set_listener({{0, 0, 1}});
    const Voice voice =
        mixer.play(Sound(cosines({100, 6000}, 1.0), {.channels = 2}), {.position = glm::vec3(0)});
    const Take muffled = listen(mixer, 0.1);
    mixer.set_position(voice, {0, 0, 0.5F});
    const Take change = listen(mixer, 0.25);
    const Take clear = settle(mixer);
    CHECK(amplitude(muffled.left, 100) / amplitude(clear.left, 100) == Approx(0.4).epsilon(0.05));
    CHECK(amplitude(muffled.left, 6000) / amplitude(clear.left, 6000) < 0.02F);
    CHECK(largest_step(change.left) < 1.05F * largest_step(clear.left));

    mixer.set_occlusion([](const glm::vec3& /*ears*/, const glm::vec3& /*source*/) { return NAN; });
    CHECK_ERROR(listen(mixer, 0.1), invalid_argument, "occlusion query");
}

TEST_CASE("Going behind a wall and coming out again does not click") {
    float wall = 0.0F;
    Mixer mixer({.headless = true});
    mixer.set_occlusion(
        [&](const glm::vec3& /*ears*/, const glm::vec3& /*source*/) { return wall; });
    mixer.play(tone(47), {.loop = true, .position = glm::vec3(0, 0, -1)});
    const float smooth = largest_step(settle(mixer).left);
    for (const float next : {1.0F, 0.3F, 0.0F}) {
        wall = next;
        CHECK(largest_step(listen(mixer, 0.5).left) < 1.05F * smooth);
    }
}

TEST_CASE("Muting or pausing the master bus silences the echo too") {
    Mixer mixer({.headless = true});
    mixer.add_reverb({.decay = 8, .volume = 1});
    mixer.play(tone(200), {.position = glm::vec3(0, 0, -1)});
    listen(mixer, 0.2);
    GENERATE(false, true) ? mixer.set_paused(Bus::master, true) : mixer.set_volume(Bus::master, 0);
    CHECK(peak(settle(mixer).left) < 1e-5F);
}

TEST_CASE("A reverb falls by 60 dB in its decay time, in its zone alone, and the smallest wins") {
    const auto decay_with_zones_at = [](const glm::vec3& ears) {
        Mixer mixer({.headless = true});
        mixer.add_reverb({xcore::Aabb{glm::vec3(-2), glm::vec3(2)}, 0.75F, 0.5F, 0.0F});
        mixer.add_reverb({xcore::Aabb{glm::vec3(-20), glm::vec3(20)}, 2.0F, 0.5F, 0.0F});
        mixer.remove(mixer.add_reverb({}));
        return decay_at(mixer, ears);
    };
    CHECK(decay_with_zones_at({0, 0, 0}) == Approx(60 / 0.75).epsilon(0.15));
    CHECK(decay_with_zones_at({10, 0, 0}) == Approx(60 / 2.0).epsilon(0.15));
    CHECK(decay_with_zones_at({23, 0, 0}) == INFINITY);
}

TEST_CASE("A voice without a position gets no reverb, and a removed zone's handle throws") {
    Mixer mixer({.headless = true});
    const ReverbZone zone = mixer.add_reverb({.volume = 1});
    mixer.play(Sound(hiss(0.04)));
    CHECK(peak(settle(mixer).left) < 1e-6F);
    mixer.remove(zone);
    CHECK_ERROR(mixer.set_reverb(zone, {}), invalid_handle, "reverb zone");
}
