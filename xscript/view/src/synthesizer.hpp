#pragma once

#include <xcore/fields/field_table.hpp>

#include <span>

namespace xscript::detail {

inline constexpr int synthesizer_rate = 44'100;

enum class Waveform { sine, triangle, square, saw, bell, noise };

/// A tone that swells and then dies away. Times are in seconds.
struct Note {
    Waveform wave = Waveform::triangle;
    float pitch = 60.0F;  ///< In semitones, as MIDI counts them: 60 is middle C, and 69 is 440 Hz.
    float slide = 0.0F;   ///< The semitones by which it has risen at its end.
    float at = 0.0F;
    float seconds = 0.25F;
    float attack = 0.005F;
    float volume = 0.4F;
};

struct Composition {
    /// Cuts the sound to this many seconds, and lets what lies beyond ring on into its start.
    std::optional<float> loop{};
    float echo = 0.0F;  ///< How loud each repeat is, a quarter of a second after the one before.
};

void describe(xcore::FieldTable<Waveform>& table);
void describe(xcore::FieldTable<Note>& table);
void describe(xcore::FieldTable<Composition>& table);

/// Throws if the notes last for more than 20 minutes together.
void check_notes(std::span<const Note> notes);
/// Returns mono samples from -1 to 1.
[[nodiscard]] std::vector<float> synthesize(std::span<const Note> notes,
                                            const Composition& options);

}  // namespace xscript::detail
