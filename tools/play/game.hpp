#pragma once

#include <xoal/mixer.hpp>
#include <xscript/states.hpp>
#include <xscript/view.hpp>
#include <xworld/navigation.hpp>
#include <xworld/physics.hpp>
#include <xworld/quests.hpp>
#include <xworld/ragdolls.hpp>
#include <xworld/view.hpp>

#include "play/user_files.hpp"

namespace play {

struct GameOptions {
    std::filesystem::path files{};  ///< The folder or the zip that has `main.lua`.
    std::optional<std::filesystem::path> mods{};
    std::optional<std::filesystem::path> user_folder{};  ///< By default the system's.
    std::uint64_t seed = 0;
    xoal::Mixer* mixer = nullptr;
};

/// What the script asks of the program round it.
struct Wishes {
    bool fullscreen = false;
    bool captures_cursor = false;
    bool quits = false;
};

/// Throws an `Error` that says what is wrong unless a folder or a zip holds a game.
void check_game(const std::filesystem::path& files);

/// A game that is all Lua and data. It needs no window, so a test can play it.
struct Game {
    /// Runs `main.lua` and the mods. Throws if there is no such game. A fault in a script does not
    /// throw, since it can be mended while the game runs.
    explicit Game(const GameOptions& options);

    /// Runs the console, the ticks that are due and the scripts' drawing. The caller then draws
    /// `view.scene()` with `camera.camera()`, and the overlay over it.
    void update(xcore::Input& input, const mingl::Frame& frame, xgfx::Overlay* overlay = nullptr);

    xworld::World world;
    xworld::Physics physics{world};
    xworld::Navigation navigation{world};
    xworld::View view;
    xworld::Ragdolls ragdolls{world};
    xworld::Quests quests{world};
    xgame::StateStack stack;

    // Each of these gives the scripts one part of their API.
    xscript::Scripts scripts{world};
    xscript::States states{scripts, stack};
    xscript::Controls controls{scripts, &stack.input()};
    xscript::OneShots one_shots{scripts};
    xscript::ScriptCamera camera{scripts, view};
    xscript::Canvas canvas{scripts, controls, camera};
    xscript::Console console{scripts};
    UserFiles user_files;

    Wishes wishes;
    bool has_started = false;  ///< `main.lua` has run to its end.

private:
    void expose_wishes();
};

}  // namespace play
