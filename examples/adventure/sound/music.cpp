#include "adventure/sound/sound_bank.hpp"

#include "synth/score.hpp"

namespace adventure {
namespace {

using synth::Score;

// A slow waltz. The flute has two verses, and then rests while bells answer it.
xoal::Sound island_music() {
    constexpr std::string_view chords =
        "Dm F C G Dm Bb Gm A | F C Dm Am Bb Gm A Dm | Bb F Gm Dm Bb F Gm A";
    Score score(0.64F);
    score.accompany({synth::harp, 0.38F, -0.35F}, 3, chords, "023454");
    score.accompany({synth::strings, 0.2F, 0.0F}, 3, chords, "0");
    score.accompany({synth::strings, 0.12F, 0.6F}, 3, chords, "4");
    score.accompany({synth::strings, 0.09F, -0.6F}, 3, chords, "5");
    score.tune({synth::flute, 0.42F, 0.25F}, 0,
               "A4 D5:1.5 E5:0.5 | F5:2 E5:0.5 D5:0.5 | E5:1.5 C5:0.5 G4 | B4:2 D5 | "
               "A4 D5:1.5 E5:0.5 | F5:1.5 G5:0.5 F5 | D5:1.5 Bb4:0.5 D5 | C#5:2 - | "
               "A5:2 G5:0.5 F5:0.5 | G5:2 E5 | F5:1.5 E5:0.5 D5 | E5:2 C5 | "
               "D5 F5 D5 | Bb4 D5 G5 | E5:1.5 D5:0.5 C#5 | D5:3");
    score.tune({synth::bell, 0.4F, 0.45F}, 48,
               "- D5 F5 | A5:2 F5 | G5 Bb5 G5 | A5:3 | - F5 Bb5 | C6:2 A5 | Bb5 G5 D5 | E5:3");
    return std::move(score).perform(0.06F, 72);
}

// A jig, counted in quavers, for a horn over plucked basses and drums.
xoal::Sound battle_music() {
    constexpr std::string_view chords = "Dm Dm Bb C Dm Dm Bb A | Gm Gm Dm Dm Bb C A A";
    Score score(0.19F);
    score.accompany({synth::pizzicato, 0.42F, -0.3F}, 6, chords, "002032");
    score.accompany({synth::strings, 0.16F, 0.6F}, 6, chords, "4");
    score.accompany({synth::strings, 0.13F, -0.6F}, 6, chords, "5");
    score.tune({synth::horn, 0.36F, 0.2F}, 0,
               "D4:3 A4:3 | F4:2 G4 A4:3 | Bb4:3 F4:3 | G4:2 E4 C4:3 | "
               "D4:3 A4:3 | F4:2 A4 D5:3 | D5:2 C5 Bb4:3 | A4:5 - | "
               "Bb4:3 G4:3 | D5:2 C5 Bb4:3 | A4:3 F4:3 | D4:2 F4 A4:3 | "
               "Bb4:3 D5:3 | C5:3 E5:3 | C#5:3 A4:3 | E4:3 A4:2 -");
    for (int bar = 0; bar < 16; ++bar) {
        const auto beat = static_cast<float>(6 * bar);
        score.tune({synth::drum, 0.6F, 0.0F}, beat, "D2:3 D2:3");
        score.tune({synth::drum, 0.26F, 0.4F}, beat,
                   bar % 4 == 3 ? "- D3 D3 - A2 A2" : "-:2 D3:3 A2");
    }
    return std::move(score).perform(0.065F, 96);
}

// A drone, with a heartbeat and a few bells.
xoal::Sound dungeon_music() {
    constexpr std::string_view chords = "Dm Dm Gm A | Dm Bb Gm A";
    Score score(0.8F);
    score.accompany({synth::strings, 0.3F, -0.2F}, 4, chords, "0");
    score.accompany({synth::strings, 0.12F, 0.5F}, 4, chords, "2");
    score.accompany({synth::pizzicato, 0.3F, 0.0F}, 4, chords, "00");
    score.tune({synth::bell, 0.3F, -0.4F}, 2, "D5 F5:5 G4 Bb4:3 C#5:4 A4 D5:3 F5:4 G5 D5:3 E5");
    return std::move(score).perform(0.045F, 32);
}

// It has no third, so it suits whatever chord the music is on.
xoal::Sound treasure_jingle() {
    Score score(0.09F);
    score.tune({synth::harp, 0.7F, -0.3F}, 0, "D4 A4 D5");
    score.tune({synth::bell, 0.7F, 0.3F}, 2, "D5 E5 A5:2 D6");
    return std::move(score).perform(0.05F);
}

xoal::Sound victory_jingle() {
    Score score(0.16F);
    score.tune({synth::horn, 0.5F, 0.2F}, 0, "D4 F4 A4 | Bb4:2 Bb4 D5:3 | C5:2 C5 E5:3 | F#5:10");
    score.tune({synth::horn, 0.3F, -0.3F}, 3, "F4:6 G4:6 A4:10");
    score.tune({synth::strings, 0.5F, 0.0F}, 3, "Bb2:4 -:2 C3:4 -:2 D3:10");
    score.tune({synth::drum, 0.6F, 0.0F}, 3, "Bb1:6 C2:4 A2 A2 D2");
    score.tune({synth::bell, 0.3F, 0.4F}, 15, "D5 F#5 A5 D6 F#6 A6");
    return std::move(score).perform(0.08F);
}

xoal::Sound defeat_jingle() {
    Score score(0.42F);
    score.tune({synth::flute, 0.4F, 0.2F}, 1, "Bb4 G4 F4 E4 D4:4");
    score.tune({synth::harp, 0.5F, -0.3F}, 1, "G2:2 A2:2 D3:0.3 F3:0.3 A3");
    return std::move(score).perform(0.055F);
}

}  // namespace

// Those that loop are all in D minor, so that each can fade into another.
SoundBank make_music() {
    return {{"island", island_music()},    {"battle", battle_music()},
            {"dungeon", dungeon_music()},  {"treasure", treasure_jingle()},
            {"victory", victory_jingle()}, {"defeat", defeat_jingle()}};
}

}  // namespace adventure
