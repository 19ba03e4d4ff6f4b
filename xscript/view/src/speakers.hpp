#pragma once

// All that needs xoal. A build without sound has `no_speakers.cpp` in place of `speakers.cpp`.

#include <xscript/audio.hpp>

#include <xcore/assets/assets.hpp>

#include "synthesizer.hpp"

namespace xscript::detail {

enum class VolumeBus { master, effects, music, ui };

void set_bus_volume(xoal::Mixer& mixer, VolumeBus bus, float volume);
/// Makes the notes the sound at `path`.
void put_composition(xcore::Assets& assets, std::string_view path, std::span<const Note> notes,
                     const Composition& options);

}  // namespace xscript::detail
