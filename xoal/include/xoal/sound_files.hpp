#pragma once

#include <xoal/sound.hpp>

#include <xcore/bytes.hpp>

#include <filesystem>
#include <string_view>

namespace xoal {

struct SoundOptions {
    /// Keeps the file's bytes and decodes them during playback, which suits music and long speech.
    bool stream = false;
    /// A longer sound is refused, unless it is streamed.
    float max_seconds = 600.0F;
};

/// Reads a WAV, Ogg Vorbis, Opus, FLAC or MP3 file, which is recognised by its content. More than
/// two channels become stereo. Throws an `Error` that names the file if it is missing, truncated,
/// too long or of another kind.
[[nodiscard]] Sound load_sound(const std::filesystem::path& path, const SoundOptions& options = {});

/// Does the same for a file in memory, which need not outlive the call. `name` stands for it in
/// errors and warnings.
[[nodiscard]] Sound decode_sound(xcore::ByteView bytes, std::string_view name,
                                 const SoundOptions& options = {});

/// Writes a sound as a 16-bit WAV file. Throws if the sound is streamed or the file cannot be
/// written.
void save_wav(const std::filesystem::path& path, const Sound& sound);

}  // namespace xoal
