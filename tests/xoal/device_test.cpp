// The sound device here is OpenAL Soft's file writer, which runs in real time on its own thread.

#include <xoal/xoal.hpp>

#include <xcore/files/files.hpp>

#include "support/catch.hpp"
#include "xoal/listening.hpp"
#include "xoal/sample_sounds.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>

using namespace test;
using namespace xoal;

namespace {

// OpenAL Soft reads its settings once, so this exists before any case runs.
class Jack {
public:
    Jack() {
        const auto settings = folder_.write("alsoft.conf",
                                            "[general]\ndrivers = wave\nchannels = "
                                            "stereo\nsample-type = float32\nfrequency = 48000\n"
                                            "[wave]\nfile = " +
                                                speaker().string() + "\n");
        setenv("ALSOFT_CONF", settings.c_str(), 1);
        setenv("ALSOFT_DRIVERS", "wave", 1);
        unsetenv("XENGINE_HEADLESS");
        std::signal(SIGPIPE, SIG_IGN);
    }

    [[nodiscard]] std::filesystem::path speaker() const { return folder_.path() / "jack/out.wav"; }
    /// While its folder is missing, the device cannot be opened.
    void empty() const { std::filesystem::remove_all(speaker().parent_path()); }
    void plug_in() const { std::filesystem::create_directory(speaker().parent_path()); }

    /// Returns what has been played so far.
    [[nodiscard]] Take played() const {
        const xcore::Bytes file = xcore::read_file(speaker());
        const std::size_t start = xcore::text_of(file).find("data") + 8;
        Take take;
        if (start > 8 && start < file.size()) {
            std::vector<float> samples((file.size() - start) / sizeof(float));
            std::memcpy(samples.data(), &file[start], samples.size() * sizeof(float));
            take.append(samples);
        }
        return take;
    }

private:
    TempFolder folder_;
};

const Jack jack;

bool eventually(const std::function<bool()>& holds) {
    for (int attempt = 0; attempt < 1'000 && !holds(); ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return holds();
}

}  // namespace

TEST_CASE("On a device, music plays through a frame of over a second, and ends without a click") {
    jack.empty();
    jack.plug_in();
    {
        Mixer mixer;
        mixer.play_music(
            decode_sound(encode(Codec::flac, cosines({200}, 0.3)), "a", {.stream = true}));
        CHECK_FALSE(mixer.device_name().empty());
        mixer.update(0.0F);
        CHECK(mixer.samples().empty());
        REQUIRE(eventually([] { return std::filesystem::file_size(jack.speaker()) > 550'000; }));
    }
    const Take take = jack.played();
    const auto first = std::ranges::find_if(take.left, [](float sample) { return sample > 0.1F; });
    REQUIRE(take.left.end() - first > 55'000);
    const Samples second = Samples(first + 1'000, 48'000);
    CHECK(frequency(second) == Approx(200).margin(0.01));
    CHECK(amplitude(second, 200) == Approx(peak(second)).epsilon(0.001));
    CHECK(largest_step(take.left) < 1.5F * step_of_tone(peak(second), 200));
    CHECK(take.left.back() == 0.0F);
}

TEST_CASE("With no device there is one warning, and voices run their course in silence") {
    jack.empty();
    const LogCapture log;
    {
        Mixer mixer;
        CHECK(mixer.device_name().empty());
        const Voice voice = mixer.play(Sound(cosines({500}, 1.2)));
        CHECK(eventually([&] { return !mixer.is_playing(voice); }));
    }
    CHECK_THAT(log.text(), CONTAINS_TEXT("no sound device"));
    CHECK(std::ranges::count(log.text(), '\n') == 1);
}

TEST_CASE("An unplugged device is replaced, and the music goes on from where it would be") {
    // The device writes to a pipe, and is lost when the pipe's reader goes.
    jack.empty();
    jack.plug_in();
    REQUIRE(mkfifo(jack.speaker().c_str(), 0600) == 0);
    const int reader = open(jack.speaker().c_str(), O_RDONLY | O_NONBLOCK);
    std::vector<float> samples = cosines({300}, 0.5);
    const std::vector<float> later = cosines({700}, 1.0);
    samples.insert(samples.end(), later.begin(), later.end());

    const LogCapture log;
    Mixer mixer;
    const Voice voice = mixer.play_music(Sound(samples), {.loop_start = 0.5F});
    CHECK(eventually([&] { return mixer.is_mixed(voice); }));
    jack.empty();
    close(reader);
    CHECK(eventually([&] { return mixer.device_name().empty() && mixer.time(voice) > 0.5F; }));

    jack.plug_in();
    REQUIRE(eventually([&] { return mixer.is_mixed(voice); }));
    REQUIRE(eventually([] { return peak(jack.played().left) > 0.1F; }));
    CHECK(frequency(jack.played().left) == Approx(700).epsilon(0.02));
}

TEST_CASE("XENGINE_HEADLESS keeps a mixer off the device") {
    jack.empty();
    jack.plug_in();
    const ScopedVariable headless("XENGINE_HEADLESS", "1");
    Mixer mixer;
    mixer.play(tone(500));
    CHECK(amplitude(settle(mixer).left, 500) > 0.1F);
    CHECK_FALSE(std::filesystem::exists(jack.speaker()));
}

TEST_CASE("A headless mixer leaves the device to later ones, unless it promises that none comes") {
    // OpenAL Soft starts once in a process, so each of these needs a new one.
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").string();
    for (const char* promises : {"no", "yes"}) {
        const Outcome outcome =
            run(xcore::concat("PROMISES=", promises, " '", program, "' [first]"));
        INFO(outcome.output);
        CHECK(outcome.exit_code == 0);
    }
}

TEST_CASE("The first mixer of a process is headless", "[.][first]") {
    const char* answer = std::getenv("PROMISES");
    const bool promises = answer != nullptr && answer == std::string_view("yes");
    unsetenv("ALSOFT_DRIVERS");  // The settings file still names the file writer alone.
    jack.plug_in();
    const Mixer first({.headless = true, .only_headless = promises});
    CHECK(Mixer().device_name().empty() == promises);
}
