#include "speakers.hpp"

#include <xoal/mixer.hpp>

namespace xscript::detail {

void set_bus_volume(xoal::Mixer& mixer, VolumeBus bus, float volume) {
    const std::array buses{xoal::Bus::master, xoal::Bus::effects, xoal::Bus::music, xoal::Bus::ui};
    mixer.set_volume(buses.at(static_cast<std::size_t>(bus)), volume);
}

void put_composition(xcore::Assets& assets, std::string_view path, std::span<const Note> notes,
                     const Composition& options) {
    assets.put(path, xoal::Sound(synthesize(notes, options), {.rate = synthesizer_rate}), "sound");
}

}  // namespace xscript::detail
