#include <xoal/xoal.hpp>

#include <xcore/error.hpp>

#include "fuzz/target.hpp"
#include "xoal/listening.hpp"
#include "xoal/sample_sounds.hpp"

#include <optional>

namespace fuzz {
namespace {

std::optional<xoal::Sound> try_decode(xcore::ByteView input, bool stream) {
    try {
        return xoal::decode_sound(input, "fuzzed", {.stream = stream, .max_seconds = 5.0F});
    } catch (const xcore::Error&) {
        return std::nullopt;
    }
}

void check_mix(const xoal::Sound& sound) {
    static xoal::Mixer mixer({.headless = true, .mixed_voices = 2, .only_headless = true});
    mixer.play(sound, {.start = std::min(sound.duration() / 2.0F, 1000.0F)});
    require(test::peak(test::listen(mixer, 1.0 / 60.0).left) < 1.001F, "the mix is within range");
    mixer.stop(xoal::Bus::master);
}

bool run(xcore::ByteView input) {
    const std::optional<xoal::Sound> whole = try_decode(input, false);
    if (whole) {
        require(std::ssize(whole->samples()) == whole->frames() * whole->channels(),
                "a sound has all its frames");
        check_mix(*whole);
    }
    if (const std::optional<xoal::Sound> stream = try_decode(input, true)) {
        check_mix(*stream);
    }
    return whole.has_value();
}

std::vector<xcore::Bytes> seeds() {
    std::vector<xcore::Bytes> files;
    for (const test::Codec codec : test::supported_codecs) {
        const std::vector<double> hertz(codec == test::Codec::wav24 ? 3 : 2, 440.0);
        files.push_back(test::encode(codec, test::cosines(hertz, 0.03, 16'000),
                                     {16'000, static_cast<int>(hertz.size())}));
    }
    return files;
}

}  // namespace

Target sound_target() {
    return {run, seeds};
}

}  // namespace fuzz
