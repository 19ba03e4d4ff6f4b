#include <xoal/xoal.hpp>

#include <xcore/files/files.hpp>

#include "support/allocated_bytes.hpp"
#include "support/catch.hpp"
#include "xoal/listening.hpp"
#include "xoal/sample_sounds.hpp"

#include <algorithm>
#include <cmath>

using namespace test;
using namespace xoal;

namespace {

void overwrite(xcore::Bytes& file, std::size_t offset, std::initializer_list<int> values) {
    for (const int value : values) {
        file.at(offset++) = static_cast<std::byte>(value);
    }
}

}  // namespace

TEST_CASE("Each format loads with its length, its rate and its channels, whatever it is called") {
    const Codec codec = supported_codecs.at(GENERATE(0, 1, 2, 3, 4, 5, 6));
    CAPTURE(codec);
    const int rate = codec == Codec::opus ? 24'000 : 22'050;
    TempFolder folder;
    const auto path =
        folder.write("Zoë's tune.DAT", encode(codec, cosines({400, 900}, 0.4, rate), {rate, 2}));
    const Sound sound = load_sound(path);
    CHECK(sound.rate() == rate);
    CHECK(sound.channels() == 2);
    CHECK(sound.frames() == rate * 4 / 10);
    Take take;
    take.append(sound.samples());
    CHECK(amplitude(take.left, 400, rate) == Approx(0.25).epsilon(0.05));
    CHECK(amplitude(take.right, 900, rate) == Approx(0.25).epsilon(0.05));

    // A stream needs its file no more once it is loaded.
    const Sound stream = load_sound(path, {.stream = true});
    std::filesystem::remove(path);
    CHECK(stream.is_streamed());
    CHECK(stream.frames() == sound.frames());
    const auto mix_of = [](const Sound& played) {
        Mixer mixer({.headless = true});
        mixer.play(played);
        return listen(mixer, 0.45).left;
    };
    CHECK(largest_difference(mix_of(stream), mix_of(sound)) < 1e-5F);
}

TEST_CASE("Surround sound becomes stereo by ITU-R BS.775, in each format's order of channels") {
    // Left, right, centre, low frequencies, left surround and right surround.
    const std::vector<float> in_wav_order = cosines({300, 500, 700, 0, 900, 1100}, 0.2);
    const std::vector<float> in_vorbis_order = cosines({300, 700, 500, 900, 1100, 0}, 0.2);
    for (const Sound& sound :
         {Sound(in_wav_order, {.channels = 6}),
          decode_sound(encode(Codec::flac, in_wav_order, {.channels = 6}), "a"),
          decode_sound(encode(Codec::vorbis, in_vorbis_order, {.channels = 6}), "b")}) {
        REQUIRE(sound.channels() == 2);
        Take take;
        take.append(sound.samples());
        CHECK(amplitude(take.left, 300) == Approx(0.25).epsilon(0.05));
        CHECK(amplitude(take.left, 700) == Approx(0.25 * 0.7071).epsilon(0.05));
        CHECK(amplitude(take.left, 900) == Approx(0.25 * 0.7071).epsilon(0.05));
        CHECK(amplitude(take.left, 500) + amplitude(take.left, 1100) < 0.01F);
        CHECK(amplitude(take.right, 1100) == Approx(0.25 * 0.7071).epsilon(0.05));
    }
}

TEST_CASE("A file that is cut short anywhere is refused by name, whole or streamed") {
    const Codec codec = supported_codecs.at(GENERATE(0, 1, 2, 3, 4, 5, 6));
    const xcore::Bytes file = encode(codec, hiss(0.4));
    for (const std::size_t size :
         {std::size_t{10}, std::size_t{30}, file.size() / 2, file.size() - 3}) {
        for (const bool stream : {false, true}) {
            CAPTURE(codec, size, stream);
            CHECK_ERROR(decode_sound(std::span(file).first(size), "cut.snd", {.stream = stream}),
                        bad_data, "cannot load 'cut.snd'");
        }
    }
}

TEST_CASE("A missing, foreign or senseless file is refused by name") {
    TempFolder folder;
    CHECK_ERROR(load_sound(folder.path() / "none.ogg"), not_found, "none.ogg");
    CHECK_ERROR(load_sound(folder.write("empty.wav", "")), unsupported, "empty.wav");
    CHECK_ERROR(load_sound(folder.write("page.mp3", "<html>Not found</html>")), unsupported,
                "page.mp3': it is not a WAV");
    CHECK_ERROR(decode_sound(encode(Codec::aiff, hiss(0.01)), "a.aiff"), unsupported, "a.aiff");
    CHECK_ERROR(decode_sound(encode(Codec::wav_float, std::vector{0.0F, NAN}), "nan.wav"), bad_data,
                "nan.wav': a sample is not finite");
    CHECK_ERROR(decode_sound(encode(Codec::wav16, hiss(0.01), {.rate = 7}), "slow.wav"),
                unsupported, "7 Hz");
}

TEST_CASE("A sound past the stated length is refused before memory is set aside, unless streamed") {
    const xcore::Bytes file = encode(Codec::flac, std::vector<float>(601'000), {.rate = 1'000});
    CHECK_ERROR(decode_sound(file, "long.flac"), too_large, "long.flac': it is longer than 600");
    CHECK(decode_sound(file, "long.flac", {.stream = true}).duration() == 601.0F);
    CHECK(decode_sound(file, "long.flac", {.max_seconds = 601}).duration() == 601.0F);

    // FLAC's count of frames ends 26 bytes into the file.
    xcore::Bytes liar = encode(Codec::flac, hiss(0.01));
    overwrite(liar, 22, {0x01, 0, 0, 0});
    const auto load = [&] { CHECK_ERROR(decode_sound(liar, "liar"), bad_data, "480 of its"); };
    CHECK(count_allocated_bytes(load) < 1'000'000);
}

TEST_CASE("Files with tags, or without a stated length, load whole") {
    xcore::Bytes piped = encode(Codec::wav16, hiss(0.1));
    overwrite(piped, 4, {0xFF, 0xFF, 0xFF, 0xFF});
    overwrite(piped, 40, {0xFF, 0xFF, 0xFF, 0xFF});
    xcore::Bytes unmeasured = encode(Codec::flac, hiss(0.1));
    overwrite(unmeasured, 22, {0, 0, 0, 0});
    xcore::Bytes tagged = encode(Codec::mp3, hiss(0.1));
    xcore::Bytes bare = tagged;
    tagged.insert(tagged.begin(), 210, std::byte{0});
    overwrite(tagged, 0, {'I', 'D', '3', 3, 0, 0, 0, 0, 1, 72});
    overwrite(bare, xcore::text_of(bare).find("Xing"), {0, 0, 0, 0});

    for (const bool stream : {false, true}) {
        CHECK(decode_sound(piped, "piped", {.stream = stream}).frames() == 4'800);
        CHECK(decode_sound(unmeasured, "unmeasured", {.stream = stream}).frames() == 4'800);
        CHECK(decode_sound(tagged, "tagged", {.stream = stream}).frames() == 4'800);
        CHECK(decode_sound(bare, "bare", {.stream = stream}).frames() >= 4'800);
    }
}

TEST_CASE("A stream that breaks ends with one warning, and the other voices go on") {
    std::vector<float> samples = cosines({200}, 2.0);
    samples[48'000] = NAN;
    const LogCapture log;
    Mixer mixer({.headless = true});
    const Voice voice = mixer.play_music(
        decode_sound(encode(Codec::wav_float, samples), "bad.wav", {.stream = true}));
    const Voice other = mixer.play(tone(100), {.loop = true});
    const Take take = listen(mixer, 1.2);
    CHECK(amplitude(part(take.left, 0.4, 0.5), 200) > 0.1F);
    CHECK(largest_step(part(take.left, 0.1, 1.2)) < step_of_tone(0.25F, 300));
    CHECK_FALSE(mixer.is_playing(voice));
    CHECK(mixer.is_playing(other));
    CHECK_THAT(log.text(), CONTAINS_TEXT("'bad.wav' ends early"));
    CHECK(std::ranges::count(log.text(), '\n') == 1);
}

TEST_CASE("A recording is the mix in 16-bit stereo, and is whole after every update") {
    TempFolder folder;
    const auto path = folder.path() / "mix.wav";
    Mixer mixer({.headless = true, .record = path});
    mixer.play(tone(440), {.pan = 0.4F});
    const Take take = listen(mixer, 0.1);
    CHECK(std::filesystem::file_size(path) == 44 + 4'800 * 2 * 2);
    const Sound recording = load_sound(path);
    Take saved;
    saved.append(recording.samples());
    CHECK(recording.rate() == 48'000);
    CHECK(largest_difference(saved.left, take.left) <= 0.5F / 32'768);
    CHECK(largest_difference(saved.right, take.right) <= 0.5F / 32'768);

    save_wav(folder.path() / "copy.wav", recording);
    CHECK((xcore::read_file(folder.path() / "copy.wav") == xcore::read_file(path)));
    CHECK_ERROR(Mixer({.headless = true, .record = folder.path() / "no" / "mix.wav"}), io,
                "mix.wav");
    CHECK_ERROR(Mixer({.record = path}), invalid_argument, "headless");
}

TEST_CASE("An MP3 file that does not state its length is whole, though its bit rate falls") {
    std::vector<float> samples = hiss(0.2);
    samples.resize(96'000);
    xcore::Bytes file = encode(Codec::mp3, samples);
    overwrite(file, xcore::text_of(file).find("Xing"), {0, 0, 0, 0});
    for (const bool stream : {false, true}) {
        CHECK(decode_sound(file, "bare", {.stream = stream}).duration() ==
              Approx(2.05).margin(0.05));
    }
}

TEST_CASE("A stream that starts anywhere has the samples of the whole sound") {
    const Codec codec = GENERATE(Codec::vorbis, Codec::opus, Codec::mp3);
    const xcore::Bytes file = encode(codec, cosines({317, 473}, 5.01, 8'000), {8'000, 2});
    const Sound whole = decode_sound(file, "whole");
    const Sound stream = decode_sound(file, "stream", {.stream = true});
    for (const float start : {1.3F, 3.7F, 4.9F}) {
        const auto mix_of = [start](const Sound& played) {
            Mixer mixer({.headless = true, .mixed_voices = 1});
            mixer.play(played, {.start = start});
            return listen(mixer, 0.05).left;
        };
        CAPTURE(codec, start);
        CHECK(largest_difference(mix_of(stream), mix_of(whole)) < 0.005F);
    }
}

TEST_CASE("A WAV file's mask says where its channels go") {
    // Left, right, centre and back centre. Without a mask, the third of four is on the left.
    xcore::Bytes file = encode(Codec::wav24, cosines({300, 500, 700, 900}, 0.1), {.channels = 4});
    overwrite(file, 40, {0x07, 0x01, 0, 0});
    const Sound sound = decode_sound(file, "4.0");
    Take take;
    take.append(sound.samples());
    CHECK(amplitude(take.right, 500) == Approx(0.25).epsilon(0.01));
    CHECK(amplitude(take.right, 700) == Approx(0.25 * 0.7071).epsilon(0.01));
    CHECK(amplitude(take.left, 900) == Approx(0.25 * 0.7071).epsilon(0.01));
    CHECK(amplitude(take.left, 500) < 0.001F);
}

TEST_CASE("Sizes of zero, a tag's footer and padding, and a cover in an Ogg file lose no sound") {
    xcore::Bytes piped = encode(Codec::wav16, hiss(0.1));
    overwrite(piped, 4, {36, 0, 0, 0});
    overwrite(piped, 40, {0, 0, 0, 0});
    xcore::Bytes tagged = encode(Codec::mp3, hiss(0.1));
    tagged.insert(tagged.begin(), 300, std::byte{0});
    overwrite(tagged, 0, {'I', 'D', '3', 4, 0, 0x10, 0, 0, 0, 0, '3', 'D', 'I', 4, 0, 0x10});
    const xcore::Bytes plain = encode(Codec::vorbis, hiss(0.1));
    xcore::Bytes covered = plain;
    covered.insert(covered.begin(), 35, std::byte{0});
    overwrite(covered, 0, {'O', 'g', 'g', 'S', 0, 6});
    overwrite(covered, 26, {1, 7, 0x80, 't', 'h', 'e', 'o', 'r', 'a'});
    for (const bool stream : {false, true}) {
        CHECK(decode_sound(piped, "piped", {.stream = stream}).frames() == 4'800);
        CHECK(decode_sound(tagged, "tagged", {.stream = stream}).frames() == 4'800);
        CHECK(decode_sound(covered, "covered", {.stream = stream}).frames() == 4'800);
    }
    xcore::Bytes joined = plain;
    joined.insert(joined.end(), plain.begin(), plain.end());
    CHECK_ERROR(decode_sound(joined, "joined.ogg"), unsupported, "several Ogg files");
}
