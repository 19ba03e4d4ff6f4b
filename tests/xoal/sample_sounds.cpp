#include "xoal/sample_sounds.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <random>
#include <stdexcept>

namespace test {
namespace {

struct GrowingFile {
    xcore::Bytes bytes;
    sf_count_t position = 0;

    static GrowingFile& of(void* user) { return *static_cast<GrowingFile*>(user); }
    static sf_count_t size(void* user) { return std::ssize(of(user).bytes); }
    static sf_count_t tell(void* user) { return of(user).position; }
    static sf_count_t seek(sf_count_t offset, int whence, void* user) {
        const sf_count_t base = whence == SEEK_CUR ? tell(user) : size(user);
        return of(user).position = offset + (whence == SEEK_SET ? 0 : base);
    }
    static sf_count_t write(const void* source, sf_count_t count, void* user) {
        of(user).bytes.resize(std::max(size(user), tell(user) + count));
        std::copy_n(static_cast<const std::byte*>(source), count,
                    of(user).bytes.begin() + tell(user));
        of(user).position += count;
        return count;
    }
};

}  // namespace

std::vector<float> cosines(const std::vector<double>& hertz, double seconds, int rate,
                           float amplitude) {
    std::vector<float> samples(std::lround(seconds * rate) * hertz.size());
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const std::size_t frame = index / hertz.size();
        const double turns = hertz[index % hertz.size()] * static_cast<double>(frame) / rate;
        samples[index] = amplitude * static_cast<float>(std::cos(2.0 * std::numbers::pi * turns));
    }
    return samples;
}

xoal::Sound tone(double hertz, float amplitude) {
    return xoal::Sound(cosines({hertz}, 1.0, 48'000, amplitude));
}

std::vector<float> hiss(double seconds) {
    std::mt19937 random(1);
    std::vector<float> samples(std::lround(seconds * 48'000));
    for (float& sample : samples) {
        sample = static_cast<float>(random() % 2001) / 4000.0F - 0.25F;
    }
    return samples;
}

xcore::Bytes encode(Codec codec, std::span<const float> samples, const xoal::SoundFormat& format) {
    constexpr std::array<int, 8> formats{
        SF_FORMAT_WAV | SF_FORMAT_PCM_16,          SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
        SF_FORMAT_WAV | SF_FORMAT_FLOAT,           SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
        SF_FORMAT_OGG | SF_FORMAT_VORBIS,          SF_FORMAT_OGG | SF_FORMAT_OPUS,
        SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, SF_FORMAT_AIFF | SF_FORMAT_PCM_16};
    SF_INFO info{0, format.rate, format.channels, formats.at(static_cast<int>(codec)), 0, 0};
    SF_VIRTUAL_IO callbacks{GrowingFile::size, GrowingFile::seek, nullptr, GrowingFile::write,
                            GrowingFile::tell};
    GrowingFile result;
    SNDFILE* file = sf_open_virtual(&callbacks, SFM_WRITE, &info, &result);
    if (file == nullptr) {
        throw std::runtime_error(sf_strerror(nullptr));
    }
    sf_write_float(file, samples.data(), std::ssize(samples));
    sf_close(file);
    return result.bytes;
}

}  // namespace test
