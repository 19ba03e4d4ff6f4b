// Sounds, voices, buses, space and recording.

#include <xoal/xoal.hpp>

#include "compat/check.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

using namespace compat;

namespace {

xoal::Sound beep() {
    std::vector<float> samples(24'000);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        samples[index] = 0.3F * std::sin(2.0F * pi * 440.0F * static_cast<float>(index) / 48'000);
    }
    return xoal::Sound(samples, {.rate = 48'000, .channels = 1});
}

// Returns the peaks on the left and on the right, once all ramps are over.
glm::vec2 levels(xoal::Mixer& mixer) {
    mixer.update(0.25F);
    mixer.update(0.05F);
    glm::vec2 peaks(0.0F);
    for (std::size_t index = 0; index < mixer.samples().size(); ++index) {
        peaks[index % 2 == 0 ? 0 : 1] =
            std::max(peaks[index % 2 == 0 ? 0 : 1], mixer.samples()[index]);
    }
    return peaks;
}

}  // namespace

TEST_CASE("A sound is saved, loaded, streamed and recorded") {
    const test::TempFolder folder;
    xoal::save_wav(folder.path() / "beep.wav", beep());
    CHECK_CLOSE(xoal::load_sound(folder.path() / "beep.wav").duration(), 0.5F);
    CHECK_REFUSED(xoal::load_sound(folder.path() / "beep.wav", {.max_seconds = 0.1F}));
    CHECK_REFUSED(xoal::decode_sound({}, "nothing"));

    xoal::Mixer mixer({.headless = true, .record = folder.path() / "mix.wav"});
    mixer.play_music(xoal::load_sound(folder.path() / "beep.wav", {.stream = true}),
                     {.fade = 3.0F});
    CHECK(levels(mixer).x > 0.1F);
    mixer.stop_music(0.1F);
    CHECK(levels(mixer).x == 0.0F);
    CHECK_CLOSE(xoal::load_sound(folder.path() / "mix.wav").duration(), 0.6F);
}

TEST_CASE("A voice is steered through its handle and its bus") {
    xoal::Mixer mixer({.headless = true});
    const xoal::Bus speech = mixer.add_bus();
    mixer.set_ducking(xoal::Bus::music, xoal::Ducking{.by = speech, .volume = 0.25F});
    const xoal::Voice voice = mixer.play(
        beep(), {.volume = 0.5F, .loop = true, .bus = speech, .pan = -1.0F, .fade_in = 0.1F});
    CHECK_CLOSE(levels(mixer), glm::vec2(0.15F, 0.0F));
    mixer.set_volume(voice, 1.0F, 0.1F);
    mixer.set_pitch(voice, 1.5F);
    mixer.set_volume(xoal::Bus::master, 0.2F);
    CHECK_CLOSE(levels(mixer), glm::vec2(0.06F, 0.0F));
    mixer.set_paused(speech, true);
    mixer.seek(voice, 0.1F);
    CHECK(levels(mixer).x == 0.0F);
    CHECK_CLOSE(mixer.time(voice), 0.1F);
    mixer.stop(voice, 0.1F);
    mixer.update(0.2F);
    CHECK_FALSE(mixer.is_playing(voice));
}

TEST_CASE("A voice in space follows its place, the listener, walls and reverb") {
    xoal::Mixer mixer({.headless = true, .mixed_voices = 8});
    const xoal::Voice voice = mixer.play(
        beep(), {.loop = true, .position = glm::vec3(4, 0, 0), .falloff = {.min_distance = 2.0F}});
    CHECK_CLOSE(levels(mixer), glm::vec2(0.0F, 0.15F));
    mixer.set_listener({.position = {6, 0, 0}});
    CHECK_CLOSE(levels(mixer), glm::vec2(0.3F, 0.0F));
    mixer.set_occlusion(
        [](const glm::vec3& /*ears*/, const glm::vec3& /*source*/) { return 1.0F; });
    CHECK(levels(mixer).x < 0.15F);
    const xoal::ReverbZone zone = mixer.add_reverb({.decay = 3.0F, .volume = 0.4F});
    CHECK(levels(mixer).y > 0.001F);
    mixer.remove(zone);
    mixer.set_position(voice, {5000, 0, 0});
    mixer.update(0.1F);
    CHECK(mixer.stats().mixed_voices == 0);
}
