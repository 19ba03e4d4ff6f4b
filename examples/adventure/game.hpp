#pragma once

#include <xscript/console.hpp>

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
    std::filesystem::path mods{};
    Party party{};  ///< A host or a guest starts without the title.
    xnet::Conditions conditions{};
    Neighbourhood neighbourhood{};
    examples::Stage* stage = nullptr;
    Audio* audio = nullptr;
};

/// Leads from the title to the play and back, alone or with friends. states.cpp has the screens.
class Game {
public:
    /// Throws if the save cannot be loaded, or if the host's address cannot be used.
    Game(GameOptions options, Settings& settings);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Plays for one frame. One that it does not show is neither seen nor heard.
    void update(mingl::Input& input, glm::ivec2 picture_size, float seconds, bool shows = true);
    /// Saves a game that is under way in the slot, unless it is a guest's. Call it when the player
    /// leaves.
    void save_for_later();

    [[nodiscard]] Session& session() const { return *session_; }
    [[nodiscard]] const Menus& menus() const { return menus_; }
    [[nodiscard]] Role role() const;
    [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }

private:
    class Title;
    class Gathering;
    class Joining;
    class Play;
    /// What lies over the play. It stops the time, unless the game is shared.
    enum class Sheet { none, pause, journal, ending };

    // These are in states.cpp.
    void show_title();
    void show_lobby();
    void play();
    void join(const Party& party);

    void open(std::uint32_t seed, const std::filesystem::path& save = {});
    void take(std::unique_ptr<Session> session);
    void fit_view();
    void host(const Party& party);
    [[nodiscard]] bool resume();
    void start_again(std::uint32_t seed);
    void leave();
    void follow(Pick pick);
    /// Returns the HUD to draw over the picture, or null if there is no picture.
    Hud* show(const xgame::Frame& frame);

    GameOptions options_;
    Settings* settings_;
    Menus menus_;
    Lobby lobby_;
    const mingl::Input* input_ = nullptr;  // During `update`.
    Sheet sheet_ = Sheet::none;
    bool is_interrupted_ = false;  // The game must pause, and no tick knows yet.
    bool is_under_way_ = false;
    bool has_save_ = false;
    bool has_failed_to_save_ = false;
    bool wants_to_quit_ = false;
    bool shows_ = false;
    Object viewed_voyage_;
    std::unique_ptr<Session> session_;
    std::unique_ptr<xscript::Console> console_;
    std::unique_ptr<xworld::QuestWidgets> widgets_;
    std::unique_ptr<Hud> hud_;
    xgame::StateStack states_{{.rate = tick_rate}};
};

}  // namespace adventure
