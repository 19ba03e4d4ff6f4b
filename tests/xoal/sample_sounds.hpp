#pragma once

#include <xoal/sound.hpp>

#include <xcore/bytes.hpp>

#include <array>
#include <span>
#include <vector>

namespace test {

/// Returns a cosine for each of `hertz`, interleaved as channels. So it starts with a step.
[[nodiscard]] std::vector<float> cosines(const std::vector<double>& hertz, double seconds,
                                         int rate = 48'000, float amplitude = 0.25F);
/// One second of a mono cosine, which loops cleanly if `hertz` is whole.
[[nodiscard]] xoal::Sound tone(double hertz, float amplitude = 0.25F);
/// Mono white noise at 48 kHz, up to 0.25.
[[nodiscard]] std::vector<float> hiss(double seconds);

enum class Codec { wav16, wav24, wav_float, flac, vorbis, opus, mp3, aiff };
inline constexpr std::array supported_codecs{Codec::wav16, Codec::wav24,  Codec::wav_float,
                                             Codec::flac,  Codec::vorbis, Codec::opus,
                                             Codec::mp3};

/// Returns the file that libsndfile writes.
[[nodiscard]] xcore::Bytes encode(Codec codec, std::span<const float> samples,
                                  const xoal::SoundFormat& format = {});

}  // namespace test
