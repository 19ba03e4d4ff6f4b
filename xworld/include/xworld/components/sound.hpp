#pragma once

// The components that are heard.

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xworld {

enum class SoundBus { effects, music, ui };

/// Plays a sound. A loop starts again when a save is restored, and any other sound does not.
struct Sound {
    std::string asset{};  ///< Its path.
    float volume = 1.0F;  ///< From 0 to 16.
    float pitch = 1.0F;   ///< From 1/16 to 16. At 2 it is an octave higher and twice as fast.
    bool loop = false;
    SoundBus bus = SoundBus::effects;
    /// Switching this off stops it, and switching it on starts it anew. It stays on after the end.
    bool playing = true;

    /// Whether it is heard from the object. By default an effect is, if the object has a place.
    std::optional<bool> positional{};
    float min_distance = 1.0F;     ///< Within this many metres it has its full volume.
    float max_distance = 1000.0F;  ///< Beyond this many metres it is silent.
    float rolloff = 1.0F;          ///< At 1 the volume halves each time that the distance doubles.
    float radius = 0.0F;           ///< To a listener this near, it comes from all sides.

    float fade = 0.0F;  ///< It comes in and goes out over this many seconds.
    /// The pitch is scaled by a random factor up to this far from 1. At 0.06 that is a semitone.
    float pitch_variation = 0.0F;
    int priority = 0;  ///< From -100 to 100. When there are too many sounds, the higher are mixed.
    /// It starts at a point of its own, so that several objects with one loop are not in step.
    bool random_start = false;

    std::uint32_t starts = 0;  ///< Counts the calls of `play`. Saves leave it out.

    /// Plays it from its start, even if it is playing or has ended.
    void play() {
        playing = true;
        ++starts;
    }
};

/// Adds an echo to the sounds that have a place, while the listener is near the object.
struct Reverb {
    /// The box round the object, in metres along the world's axes. Without one it is everywhere.
    std::optional<glm::vec3> size{};
    float decay = 1.5F;    ///< It falls by 60 dB in this many seconds, from 0.1 to 20.
    float volume = 0.3F;   ///< From 0 to 1.
    float damping = 0.3F;  ///< From 0 for bare stone to 1 for curtains.
    float margin = 2.0F;   ///< It fades out over this many metres outside the box.
};

void describe(xcore::FieldTable<SoundBus>& table);
void describe(xcore::FieldTable<Sound>& table);
void describe(xcore::FieldTable<Reverb>& table);

}  // namespace xworld
