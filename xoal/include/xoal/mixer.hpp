#pragma once

#include <xoal/sound.hpp>
#include <xoal/space.hpp>
#include <xoal/voice.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace xoal {

/// A headless mixer makes this many stereo frames a second.
inline constexpr int headless_rate = 48'000;

struct MixerOptions {
    /// Opens no device, and mixes only the time that `update` is given. `XENGINE_HEADLESS=1`.
    bool headless = false;
    /// A headless mixer writes all that it mixes to this file, as 16-bit stereo WAV.
    std::filesystem::path record{};
    /// This many of the most audible voices are mixed, from 1 to 1,024.
    int mixed_voices = 64;
    /// Filters voices as a head does, so that in headphones they come from above and behind too.
    bool hrtf = false;
    /// Seeds the random variation of volume and pitch.
    std::uint32_t seed = 1;
    /// With `headless`, promises that all of the program's mixers are, so that the system's sound
    /// server need not be contacted. `XENGINE_HEADLESS=1` does the same.
    bool only_headless = false;
};

struct MixerStats {
    int voices = 0;        ///< This counts all that have not finished.
    int mixed_voices = 0;  ///< The others are virtual: they are silent, and keep their place.
};

/// Plays sounds on the system's default device:
///
///     xoal::Mixer mixer;
///     mixer.play(xoal::load_sound("jump.ogg"));
///
/// With no device it logs one warning and works on in silence. An argument that is not finite or
/// is out of range throws. Times are in seconds.
class Mixer {
public:
    Mixer();
    /// Throws if the file to record to cannot be written, or if there is one without `headless`.
    explicit Mixer(const MixerOptions& options);
    Mixer(Mixer&& other) noexcept;
    Mixer& operator=(Mixer&& other) noexcept;
    ~Mixer();

    /// Call this once a frame. It asks the occlusion query, and if headless it mixes `seconds` of
    /// sound. On a device, sound goes on by itself however late the call is.
    void update(float seconds);

    /// Starts a voice, which keeps the sound alive.
    Voice play(const Sound& sound, const PlayOptions& options = {});
    /// Cross-fades to `music` from what this call last started, on `Bus::music` and with the
    /// highest priority. If that is the same sound and is still playing, it just goes on.
    Voice play_music(const Sound& music, const MusicOptions& options = {});
    /// Fades out what `play_music` started.
    void stop_music(float fade = 2.0F);

    /// Fades a voice out and finishes it.
    void stop(Voice voice, float fade = 0.0F);
    void set_paused(Voice voice, bool paused);
    void set_volume(Voice voice, float volume, float fade = 0.0F);
    void set_pitch(Voice voice, float pitch, float glide = 0.0F);
    void set_pan(Voice voice, float pan);
    /// Places a voice in the world, even if it was started without a position.
    void set_position(Voice voice, const glm::vec3& position,
                      const glm::vec3& velocity = glm::vec3(0.0F));
    void set_falloff(Voice voice, const Falloff& falloff);
    void set_cone(Voice voice, const std::optional<Cone>& cone);
    /// Jumps to a time in the sound. Past the end, a loop wraps round and another voice finishes.
    void seek(Voice voice, float seconds);

    /// Says whether a voice has not finished. It may be paused or virtual.
    [[nodiscard]] bool is_playing(Voice voice) const;
    /// Says whether a voice is among those that are being mixed.
    [[nodiscard]] bool is_mixed(Voice voice) const;
    /// Returns how far into its sound a voice is, or 0 if it has finished.
    [[nodiscard]] float time(Voice voice) const;

    /// Makes a bus below `parent`, whose volume, pause and ducking then apply to it too.
    [[nodiscard]] Bus add_bus(Bus parent = Bus::master);
    /// Stops all voices on a bus and below it.
    void stop(Bus bus, float fade = 0.0F);
    void set_paused(Bus bus, bool paused);
    void set_volume(Bus bus, float volume, float fade = 0.0F);
    /// Replaces or removes a bus's ducking. Throws if the bus would duck itself.
    void set_ducking(Bus bus, const std::optional<Ducking>& ducking);
    /// These two return what was last set for that bus itself.
    [[nodiscard]] bool is_paused(Bus bus) const;
    [[nodiscard]] float volume(Bus bus) const;

    void set_listener(const Listener& listener);
    /// Muffles the voices that `query` says are behind something. Only `play` and `update` call
    /// it, on their own thread. An empty query muffles nothing.
    void set_occlusion(OcclusionQuery query);
    /// See `MixerOptions::hrtf`. The change can cause a short gap in the sound.
    void set_hrtf(bool enabled);

    /// Adds a zone. Where zones overlap, the smallest is heard.
    ReverbZone add_reverb(const Reverb& reverb);
    /// These two throw if the handle is null, stale or foreign.
    void set_reverb(ReverbZone zone, const Reverb& reverb);
    void remove(ReverbZone zone);

    /// Returns what the last `update` mixed, as interleaved stereo at `headless_rate`. It is empty
    /// unless the mixer is headless.
    [[nodiscard]] std::span<const float> samples() const;
    /// Returns the name of the device that is playing, which is empty if there is none.
    [[nodiscard]] std::string device_name() const;
    [[nodiscard]] MixerStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xoal
