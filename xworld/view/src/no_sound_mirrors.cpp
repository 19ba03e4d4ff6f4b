// A build without xoal has this in place of sound_mirrors.cpp.

#include "mirror.hpp"

namespace xworld::detail {

void add_sound_mirrors(MirrorContext& /*context*/, Mirrors& /*mirrors*/) {}

}  // namespace xworld::detail
