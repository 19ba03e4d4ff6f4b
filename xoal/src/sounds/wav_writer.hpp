#pragma once

#include <xoal/sound.hpp>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

namespace xoal::detail {

/// Writes a 16-bit WAV file piece by piece. After each call the file is whole and valid.
class WavWriter {
public:
    WavWriter(std::filesystem::path path, const SoundFormat& format);

    void append(std::span<const float> samples);

private:
    void put(std::uint32_t number, int bytes);

    std::filesystem::path path_;
    SoundFormat format_;
    std::ofstream file_;
    std::uint32_t size_ = 0;  // Of the samples, in bytes.
};

}  // namespace xoal::detail
