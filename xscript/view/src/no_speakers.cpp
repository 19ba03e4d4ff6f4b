#include "speakers.hpp"

namespace xscript::detail {

void set_bus_volume(xoal::Mixer& /*mixer*/, VolumeBus /*bus*/, float /*volume*/) {}

void put_composition(xcore::Assets& /*assets*/, std::string_view /*path*/,
                     std::span<const Note> /*notes*/, const Composition& /*options*/) {}

}  // namespace xscript::detail
