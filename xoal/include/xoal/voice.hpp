#pragma once

#include <xoal/space.hpp>

#include <cstdint>
#include <optional>

namespace xoal {

/// Names one playing of a sound. Once that has finished, or if the handle is null, calls that take
/// it do nothing.
using Voice = xcore::Handle<struct VoiceTag>;

/// A group of voices that share a volume and a pause. The last three are below `master`, and
/// `Mixer::add_bus` makes more.
enum class Bus : std::uint16_t { master, music, effects, ui };

/// Volumes are factors of amplitude, from 0 to 16. Times are in seconds.
struct PlayOptions {
    float volume = 1.0F;
    float pitch = 1.0F;  ///< From 1/16 to 16. At 2 it is an octave higher and twice as fast.
    bool loop = false;
    Bus bus = Bus::effects;

    /// With a position the voice is heard from that place in the world, and in mono.
    std::optional<glm::vec3> position{};
    glm::vec3 velocity{0.0F};  ///< Metres a second. It only shifts pitch.
    Falloff falloff{};
    std::optional<Cone> cone{};
    /// Moves a voice without a position from -1, which is left, to 1. Except at 0, it is mono.
    float pan = 0.0F;

    float fade_in = 0.0F;
    float start = 0.0F;       ///< The voice begins this far into the sound.
    float loop_start = 0.0F;  ///< A loop goes back to here, so what comes before is an intro.
    /// The volume is scaled by a random factor up to this far from 1. It is at most 1.
    float volume_variation = 0.0F;
    /// The pitch is scaled likewise. At 0.06 it strays by a semitone, and it is at most 0.5.
    float pitch_variation = 0.0F;
    /// From -100 to 100. When there are too many voices, a higher one is mixed before all lower.
    int priority = 0;
};

struct MusicOptions {
    float volume = 1.0F;
    float fade = 2.0F;  ///< The cross-fade from the music before takes this many seconds.
    bool loop = true;
    float start = 0.0F;       ///< See `PlayOptions::start`.
    float loop_start = 0.0F;  ///< See `PlayOptions::loop_start`.
};

/// Turns a bus down while another one sounds, as music is for speech.
struct Ducking {
    Bus by = Bus::effects;  ///< A voice on this bus, or on one below it, starts the ducking.
    float volume = 0.3F;    ///< The ducked bus is scaled by this, from 0 to 1.
    float attack = 0.1F;    ///< It goes down in this many seconds.
    float release = 0.6F;   ///< It comes back in this many seconds.
};

}  // namespace xoal
