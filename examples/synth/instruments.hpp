#pragma once

#include "synth/synth.hpp"

namespace synth {

/// Plays a MIDI note. One that is plucked or struck rings on, whatever `seconds` is.
using Instrument = Wave (*)(int note, float seconds);

[[nodiscard]] Wave harp(int note, float seconds = 0.0F);
[[nodiscard]] Wave pizzicato(int note, float seconds = 0.0F);
[[nodiscard]] Wave bell(int note, float seconds = 0.0F);
[[nodiscard]] Wave drum(int note, float seconds = 0.0F);
[[nodiscard]] Wave flute(int note, float seconds);
[[nodiscard]] Wave horn(int note, float seconds);
[[nodiscard]] Wave strings(int note, float seconds);

/// These two loop.
[[nodiscard]] xoal::Sound fire();
[[nodiscard]] xoal::Sound surf();

}  // namespace synth
