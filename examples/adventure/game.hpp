#pragma once

#include <xgame/state_stack.hpp>

#include "adventure/autoplayer.hpp"
#include "adventure/menus.hpp"

namespace examples {
class Stage;
}

namespace adventure {

class Audio;

struct GameOptions {
    std::uint32_t seed = 1;
    bool autoplay = false;
    examples::Stage* stage = nullptr;  ///< Without one, nothing is drawn or even built to be.
};

/// The title, the play, the pause and the ending, and what they share.
class Game {
public:
    Game(const GameOptions& options, Settings& settings);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Plays for one frame. The autoplayer sends its events to `input`.
    void update(mingl::Input& input, glm::ivec2 picture_size, float seconds, bool draws = true);

    /// The game is silent until it is given one, which must outlive it.
    void set_audio(Audio* audio) { audio_ = audio; }

    [[nodiscard]] Session& session() const { return *session_; }
    [[nodiscard]] const xgfx::Ui& ui() const { return menus_.ui; }
    [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }

private:
    class Island;
    class Title;
    class Play;
    class Menu;

    void start(std::uint32_t seed);
    /// Does what the ways out of a menu have in common.
    void leave_menu(Pick pick);

    GameOptions options_;
    Settings* settings_;
    Audio* audio_ = nullptr;
    Autoplayer autoplayer_;
    xgame::Actions autoplayer_actions_ = default_actions();  // It knows no other keys.
    Menus menus_;
    const mingl::Input* input_ = nullptr;  // During `update`.
    bool is_interrupted_ = false;          // The window or the gamepad has gone, and no tick knows.
    bool wants_to_quit_ = false;
    bool draws_ = false;
    Session* session_ = nullptr;  // Of the newest island.
    xgame::StateStack states_{{.rate = tick_rate}};
};

}  // namespace adventure
