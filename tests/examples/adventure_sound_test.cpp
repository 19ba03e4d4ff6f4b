#include <xoal/xoal.hpp>

#include <xcore/files/files.hpp>

#include "adventure/game.hpp"
#include "adventure/sound/audio.hpp"
#include "support/catch.hpp"
#include "synth/instruments.hpp"
#include "xoal/listening.hpp"

TEST_CASE("The instruments play the A above middle C at 440 Hz") {
    for (const synth::Instrument instrument :
         {synth::harp, synth::pizzicato, synth::bell, synth::flute, synth::horn, synth::strings}) {
        const synth::Wave wave = instrument(69, 0.5F);
        const auto level = [&](double hertz) { return test::amplitude(wave, hertz, synth::rate); };
        // These are a tenth of a semitone away.
        CHECK(level(440) > level(437.5));
        CHECK(level(440) > level(442.5));
        CHECK(level(440) > 2 * level(660));
    }
}

TEST_CASE("The adventure's sound follows the hero's feet, the pause, the menus and the volumes") {
    adventure::Settings settings;
    adventure::Audio audio({.headless = true});
    adventure::Game game({.seed = 7, .audio = &audio}, settings);
    mingl::Input input;
    int starts = 0;
    const auto play = [&](int frames) {
        test::Take take;
        for (int frame = 0; frame < frames; ++frame) {
            const int voices = audio.mixer.stats().voices;
            game.update(input, {1280, 720}, 1.0F / 60);
            input.begin_frame();
            take.append(audio.mixer.samples());
            starts += audio.mixer.stats().voices > voices ? 1 : 0;
        }
        return test::rms(take.left);
    };
    const auto press = [&](mingl::Key key, int frames = 4) {
        input.send_button(key, true);
        const float level = play(frames);
        input.send_button(key, false);
        return level;
    };

    const float with_music = play(60);
    settings.music_volume = 0.0F;
    press(mingl::Key::enter);
    play(20);
    const float camp = play(30);
    CHECK(camp > 0.005F);
    CHECK(with_music > 1.5F * camp);

    starts = 0;
    play(30);
    CHECK(starts == 0);
    press(mingl::Key::s, 60);
    CHECK(starts >= 2);

    press(mingl::Key::p);
    play(20);
    CHECK(play(10) == 0.0F);
    CHECK(press(mingl::Key::down) > 0.001F);

    // Starting again leaves no voice of the island before.
    const int voices = audio.mixer.stats().voices;
    press(mingl::Key::r);
    play(40);
    CHECK(play(10) > 0.005F);
    CHECK(audio.mixer.stats().voices <= voices);
    settings.master_volume = 0.0F;
    play(3);
    CHECK(play(3) == 0.0F);
}

TEST_CASE("--record-audio saves the frames' time, repeats exactly, and starts no sound system") {
    test::TempFolder folder;
    // Left to itself, OpenAL Soft would start the back end that this file names.
    const std::filesystem::path settings = folder.write("alsoft.conf", "drivers = wave\n");
    const auto record = [&](const char* program) {
        const std::filesystem::path path = folder.path() / "mix.wav";
        const test::Outcome outcome = test::run(
            xcore::concat("env -u ALSOFT_DRIVERS GALLIUM_NOOP=1 ALSOFT_LOGLEVEL=3 ALSOFT_CONF='",
                          settings.string(), "' ", program,
                          " --headless --size 32x24 --tier fixed --frames 15 --record-audio '",
                          path.string(), "'"));
        CHECK_THAT(outcome.errors, CONTAINS_TEXT(R"(Initialized backend "null")"));
        CHECK(std::filesystem::file_size(path) == 44 + 12'000 * 2 * 2);
        const xoal::Sound mix = xoal::load_sound(path);
        CHECK(test::rms(mix.samples()) > 0.005F);
        CHECK(test::peak(mix.samples()) < 0.9F);
        return xcore::read_file(path);
    };
    CHECK((record("sound") == record("sound")));
    record("adventure --autoplay --skip 0.5");
    CHECK(test::run("ALSOFT_DRIVERS=null adventure --record-audio mix.wav").exit_code == 2);
}
