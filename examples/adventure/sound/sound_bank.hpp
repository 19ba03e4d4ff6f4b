#pragma once

#include <xoal/sound.hpp>

#include <array>

namespace adventure {

/// Several takes of one sound, which are played in turn so that it does not seem to repeat.
class Takes {
public:
    explicit Takes(xoal::Sound (*make)(std::uint32_t seed))
        : sounds_{make(1), make(2), make(3), make(4), make(5)} {}

    [[nodiscard]] const xoal::Sound& next() { return sounds_.at(played_++ % sounds_.size()); }

private:
    std::array<xoal::Sound, 5> sounds_;
    std::size_t played_ = 0;
};

/// All that the game plays, which is synthesised when this is made.
struct SoundBank {
    SoundBank();

    Takes grass_step, stone_step, swish, blow, rattle;
    xoal::Sound wound, vanish, stomp, gate, bolt, burst, heart, gear, click, fire, surf;
    xoal::Sound island, battle, treasure, victory, defeat;
};

}  // namespace adventure
