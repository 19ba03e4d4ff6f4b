#include <xoal/xoal.hpp>

#include "view/shown_world.hpp"

using namespace xworld;

namespace {

xoal::Sound one_second_tone() {
    std::vector<float> samples(8000);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        samples[index] = 0.5F * std::sin(0.3F * static_cast<float>(index));
    }
    return xoal::Sound(samples, {.rate = 8000});
}

struct HeadlessMixer {
    xoal::Mixer mixer{{.headless = true, .only_headless = true}};
};

struct HeardWorld : HeadlessMixer, test::ShownWorld {
    HeardWorld() : ShownWorld({.mixer = &mixer}) { view.add_sound("tone", one_second_tone()); }

    /// Returns the peaks on the left and on the right.
    glm::vec2 listen(float seconds = 0.1F) {
        frame();
        mixer.update(seconds);
        mixer.update(0.02F);
        glm::vec2 peaks(0.0F);
        for (std::size_t index = 0; index < mixer.samples().size(); ++index) {
            float& peak = index % 2 == 0 ? peaks.x : peaks.y;
            peak = std::max(peak, mixer.samples()[index]);
        }
        return peaks;
    }
    int voices(float seconds = 0.1F) {
        listen(seconds);
        return mixer.stats().voices;
    }
};

}  // namespace

TEST_CASE_METHOD(HeardWorld,
                 "a sound from a file is heard from its object, and follows its fields") {
    xoal::save_wav(folder.path() / "hum.wav", one_second_tone());
    const Object bee =
        objects.spawn(Transform{.position = {-1, 0, 0}}, Sound{.asset = "hum.wav", .loop = true});
    view.wait();
    CHECK(mixer.stats().voices == 0);
    const glm::vec2 left = listen();
    CHECK(left.x > 2.0F * left.y);
    objects.get<Transform>(bee).position.x = 1.0F;
    objects.get<Sound>(bee).volume = 0.5F;
    CHECK(listen().y == Approx(left.x / 2.0F).epsilon(0.02));
    objects.get<Sound>(bee).bus = SoundBus::music;
    const glm::vec2 music = listen();
    CHECK(music.x == Approx(music.y));
    CHECK(music.x > 0.05F);
    objects.get<Sound>(bee).playing = false;
    CHECK(voices() == 0);
}

TEST_CASE_METHOD(HeardWorld,
                 "a one-shot plays once, again on demand, and to its end when its object dies") {
    const Object bell = objects.spawn(Sound{"tone"});
    objects.add(objects.spawn(), Sound{.asset = "tone", .playing = false});
    CHECK(voices() == 1);
    CHECK(voices(1.0F) == 0);
    objects.get<Sound>(bell).volume = 0.7F;
    CHECK(voices() == 0);
    objects.get<Sound>(bell).play();
    const Object hum = objects.spawn(Sound{.asset = "tone", .loop = true});
    CHECK(voices() == 2);
    objects.kill(bell);
    objects.kill(hum);
    CHECK(voices() == 1);
    CHECK(voices(1.0F) == 0);
}

TEST_CASE_METHOD(HeardWorld,
                 "after a load a loop plays and a one-shot does not, also for a view made later") {
    objects.spawn(Name{"bell"}, Sound{"tone"});
    objects.spawn(Sound{.asset = "tone", .loop = true});
    tick();
    CHECK(voices() == 2);
    save_and_load();
    CHECK(voices() == 1);
    {
        View later(world, {.mixer = &mixer});
        later.update({});
        CHECK(voices() == 2);
    }
    objects.get<Sound>(world.get("bell")).play();
    CHECK(voices() == 2);
}

TEST_CASE_METHOD(HeardWorld, "a missing sound or a bad volume gives one warning and silence") {
    objects.spawn(Sound{"gone.wav"});
    objects.spawn(Sound{.asset = "tone", .volume = -1.0F});
    view.wait();
    CHECK(voices() == 0);
    CHECK(voices() == 0);
    CHECK(warnings() == 2);
}

TEST_CASE_METHOD(HeardWorld, "a reverb echoes only while its object is round the listener") {
    const Object hall =
        objects.spawn(Transform{.position = {100, 0, 0}},
                      Reverb{.size = glm::vec3(10.0F), .decay = 5.0F, .volume = 1.0F});
    const Object clap = objects.spawn(Transform{.position = {0, 0, -1}}, Sound{"tone"});
    CHECK(listen(1.3F).x < 1e-4F);
    objects.get<Transform>(hall).position.x = 0.0F;
    objects.get<Sound>(clap).play();
    CHECK(listen(1.3F).x > 1e-3F);
}
