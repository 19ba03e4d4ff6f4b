#pragma once

namespace xoal {
class Mixer;
}

namespace xscript {

class Scripts;

/// Gives the game's script `sound.set_volume`, for the mixer's buses, and `sound.compose`, which
/// makes a sound from notes. `OneShots` has the calls that play. The mixer must last for as long as
/// the scripts run. Without one, or with `XENGINE_SOUND=OFF`, both only check their arguments.
void expose_audio(Scripts& scripts, xoal::Mixer* mixer);

}  // namespace xscript
