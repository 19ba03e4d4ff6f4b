#pragma once

#include <xoal/voice.hpp>

#include "mixing/fader.hpp"
#include "mixing/voice_reader.hpp"
#include "openal/source.hpp"

#include <optional>

namespace xoal::detail {

inline constexpr int no_source = -1;

/// All that is known of a voice. It needs no device, which only lends it a source while it is
/// among the most audible.
struct VoiceState {
    /// Moves the fades on by `seconds`, and sets the two gains and `pitch_factor`.
    void hear(const Listener& listener, float bus_gain, float seconds);
    [[nodiscard]] SourceParameters parameters() const;
    /// Returns `Chunk::clarity` for what stands in the way.
    [[nodiscard]] float clarity() const;
    /// Returns 1 if the voice has a place or a pan, and otherwise its sound's count.
    [[nodiscard]] int channels() const;

    bool is_live = false;
    bool paused = false;
    bool has_jumped = false;  ///< The cursor was set, so what a source has queued is wrong.
    bool is_placed = false;
    Bus bus = Bus::effects;
    int priority = 0;
    int source = no_source;

    double cursor = 0.0;  ///< The next frame to be heard, as `VoiceReader` counts them.
    double end = 0.0;
    float rate = 0.0F;  ///< Of the sound, as the loudness is.
    float loudness = 0.0F;
    float gain = 0.0F;
    float source_gain = 0.0F;   ///< It lacks the distance law, which OpenAL applies.
    float pitch_factor = 0.0F;  ///< It is 0 while the voice stands still.

    Fader volume{};
    Fader pitch{};
    Fader envelope{};  ///< For the fades in and out. Its target is 0 once the voice is stopped.
    Fader occlusion{0.0F};
    float random_volume = 1.0F;
    float random_pitch = 1.0F;

    glm::vec3 position{0.0F};
    glm::vec3 velocity{0.0F};
    Falloff falloff{};
    std::optional<Cone> cone{};  ///< Its direction has unit length.
    float pan = 0.0F;
    float until_query = 0.0F;  ///< Seconds until the occlusion is asked for again.
    VoiceReader reader{};
};

}  // namespace xoal::detail
