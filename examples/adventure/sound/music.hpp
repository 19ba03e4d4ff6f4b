#pragma once

#include <xoal/sound.hpp>

namespace adventure {

/// These two loop. Both are in D minor, so that either can fade into the other.
[[nodiscard]] xoal::Sound island_music();
[[nodiscard]] xoal::Sound battle_music();

[[nodiscard]] xoal::Sound treasure_jingle();
[[nodiscard]] xoal::Sound victory_jingle();
[[nodiscard]] xoal::Sound defeat_jingle();

}  // namespace adventure
