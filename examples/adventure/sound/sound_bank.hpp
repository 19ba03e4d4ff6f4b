#pragma once

#include <xoal/sound.hpp>

#include <map>
#include <string>

namespace adventure {

/// Sounds by their names. Prefabs know each as "sounds/NAME".
using SoundBank = std::map<std::string, xoal::Sound>;

/// Synthesises all that the game plays, with the music.
[[nodiscard]] SoundBank make_sounds();
[[nodiscard]] SoundBank make_music();

}  // namespace adventure
