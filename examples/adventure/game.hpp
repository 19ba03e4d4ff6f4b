#pragma once

#include <xgame/state_stack.hpp>

#include "adventure/hud.hpp"
#include "adventure/menus.hpp"

namespace adventure {

class Audio;

/// The stage and the audio must outlive the game. Without either, no scene is even built.
struct GameOptions {
    std::uint32_t seed = 1;
    bool autoplay = false;
    std::filesystem::path load{};  ///< The game starts from this save, without the title.
    std::filesystem::path slot{};  ///< The save behind "Continue". Without one, that is disabled.
    examples::Stage* stage = nullptr;
    Audio* audio = nullptr;
};

/// The title, the play, the pause and the ending, and what they share.
class Game {
public:
    Game(GameOptions options, Settings& settings);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Plays for one frame. One that it does not show is neither seen nor heard.
    void update(mingl::Input& input, glm::ivec2 picture_size, float seconds, bool shows = true);
    /// Saves a game that is under way in the slot. Call it when the player leaves.
    void save_for_later();

    [[nodiscard]] Session& session() const { return *session_; }
    [[nodiscard]] const Menus& menus() const { return menus_; }
    [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }

private:
    class Title;
    class Play;
    class Menu;

    void open(std::uint32_t seed, const std::filesystem::path& save = {});
    void show_title();
    void play();
    void resume();
    void follow(Pick pick);
    /// Returns the HUD to draw over the picture, or null if there is no picture.
    Hud* show(const xgame::Frame& frame);

    GameOptions options_;
    Settings* settings_;
    Menus menus_;
    const mingl::Input* input_ = nullptr;  // During `update`.
    bool is_interrupted_ = false;          // The game must pause, and no tick knows yet.
    bool is_under_way_ = false;
    bool has_save_ = false;
    bool has_failed_to_save_ = false;
    bool wants_to_quit_ = false;
    bool shows_ = false;
    std::unique_ptr<Session> session_;
    std::unique_ptr<Hud> hud_;
    xgame::StateStack states_{{.rate = tick_rate}};
};

}  // namespace adventure
