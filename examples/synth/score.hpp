#pragma once

#include "synth/instruments.hpp"

#include <map>
#include <string_view>
#include <tuple>

namespace synth {

struct Part {
    Instrument instrument;
    float level = 1.0F;
    float pan = 0.0F;  ///< From -1 to 1.
};

/// Notes for several instruments, which are played in a hall.
class Score {
public:
    explicit Score(float beat_seconds) : beat_seconds_(beat_seconds) {}

    /// Plays a MIDI note. Times are in beats.
    void note(const Part& part, int pitch, float beat, float length = 1.0F);
    /// Plays notes such as "D5 C#5:0.5 -:2 Bb4", where - is a rest and the length is one beat
    /// unless it follows a colon. Bar lines are for the reader.
    void tune(const Part& part, float beat, std::string_view notes);
    /// Plays chords such as "Dm Bb A", one in each `bar` beats. `pattern` is played over each in
    /// notes of equal length. Its digits count up the chord from the root, and - holds a note.
    void accompany(const Part& part, float bar, std::string_view chords, std::string_view pattern);

    /// Returns the performance in stereo, at a root mean square of `loudness`. With a length in
    /// beats, the last notes ring on into the first, so that it loops.
    [[nodiscard]] xoal::Sound perform(float loudness, float loop_beats = 0.0F) &&;

private:
    float beat_seconds_;
    Wave left_;
    Wave right_;
    std::map<std::tuple<std::uintptr_t, int, float>, Wave> played_;
    examples::Random random_{3};
};

}  // namespace synth
