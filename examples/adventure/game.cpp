#include "adventure/game.hpp"

#include <xcore/log.hpp>

#include "adventure/sound/audio.hpp"
#include "common/stage.hpp"

namespace adventure {

/// The pause, or the ending. The play stands still below it.
class Game::Menu : public xgame::GameState {
public:
    explicit Menu(Game& game)
        : game_(&game), is_pause_(game.session_->world.quest().ending == Ending::none) {}

    void tick(const xgame::Tick& /*tick*/) override {
        if (game_->menus_.shows_options()) {
            return;
        }
        if (input().pressed(Control::restart)) {
            game_->follow(Pick::restart);
        } else if (is_pause_ && input().pressed(Control::pause)) {
            game_->follow(Pick::play);
        }
    }

    void frame(const xgame::Frame& /*frame*/) override {
        if (game_->hud_ && game_->shows_ && !is_pause_) {
            game_->hud_->draw_ending();
        }
        game_->follow(is_pause_ ? game_->menus_.pause() : game_->menus_.ending());
    }

    [[nodiscard]] bool is_overlay() const override { return true; }

private:
    Game* game_;
    bool is_pause_;
};

class Game::Play : public xgame::GameState {
public:
    explicit Play(Game& game) : game_(&game) {}

    void tick(const xgame::Tick& tick) override {
        Session& session = *game_->session_;
        session.tick(input(), tick, game_->options_.autoplay);
        since_ending_ += session.world.quest().ending == Ending::none ? 0.0F : tick.seconds;
        if (is_over() || input().pressed(Control::pause) || game_->is_interrupted_) {
            stack().push<Menu>(*game_);
        }
    }

    void frame(const xgame::Frame& frame) override {
        if (Hud* hud = game_->show(frame); hud != nullptr && !is_over()) {
            hud->draw();
        }
    }

private:
    [[nodiscard]] bool is_over() const { return since_ending_ > 1.5F; }

    Game* game_;
    float since_ending_ = 0.0F;
};

class Game::Title : public xgame::GameState {
public:
    explicit Title(Game& game) : game_(&game) {}

    void frame(const xgame::Frame& frame) override {
        Menus& menus = game_->menus_;
        if (Hud* hud = game_->show(frame); hud != nullptr && !menus.shows_options()) {
            hud->draw_title(game_->settings_->actions);
        }
        const Pick pick = menus.title(game_->has_save_);
        // The menu does not get an Enter that was pressed while the island was being made.
        const bool is_eager =
            std::exchange(is_new_, false) && game_->input_->pressed(mingl::Key::enter);
        const Pick first = game_->has_save_ ? Pick::resume : Pick::play;
        game_->follow(is_eager ? first : pick);
    }

private:
    Game* game_;
    bool is_new_ = true;
};

Game::Game(GameOptions options, Settings& settings)
    : options_(std::move(options)), settings_(&settings), menus_(settings) {
    open(options_.load.empty() ? options_.seed : seed_of(options_.load), options_.load);
    if (options_.autoplay || !options_.load.empty()) {
        play();
    } else {
        show_title();
    }
}

// If the save does not load, it throws and the session before stays.
void Game::open(std::uint32_t seed, const std::filesystem::path& save) {
    auto next = std::make_unique<Session>(seed, *settings_, save);
    hud_.reset();
    session_ = std::move(next);
    examples::Stage* stage = options_.stage;
    Audio* audio = options_.audio;
    if (stage != nullptr || audio != nullptr) {
        session_->view = std::make_unique<View>(
            session_->world, audio != nullptr ? &audio->mixer : nullptr,
            stage != nullptr && stage->window().device().caps().tier == mingl::Tier::gl3);
    }
    if (audio != nullptr) {
        audio->enter(*session_);
    }
    if (stage != nullptr) {
        hud_ = std::make_unique<Hud>(*stage, *session_);
        session_->world.navigation.mesh().bake_in_background();
    }
}

void Game::show_title() {
    const std::filesystem::path& slot = options_.slot;
    has_save_ = !slot.empty() && (xworld::read_save_info(slot) ||
                                  xworld::read_save_info(xworld::previous_save(slot)));
    is_under_way_ = false;
    states_.clear();
    states_.push<Title>(*this);
}

void Game::play() {
    is_under_way_ = true;
    states_.clear();
    states_.push<Play>(*this);
}

// A save that cannot be read gives way to the one before it, and the game then starts in a pause.
void Game::resume() {
    for (const auto& file : {options_.slot, xworld::previous_save(options_.slot)}) {
        try {
            open(seed_of(file), file);
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning, error.what());
            continue;
        }
        play();
        if (file != options_.slot) {
            menus_.message = "Your last save could not be read, so this is the one before it.";
            states_.push<Menu>(*this);
        }
        return;
    }
    menus_.message = "Your saved game is damaged or too new, and there is no earlier one.";
}

void Game::save_for_later() {
    if (is_under_way_ && !options_.slot.empty() && session_->world.quest().ending == Ending::none) {
        session_->save(options_.slot);
    }
}

void Game::follow(Pick pick) {
    is_interrupted_ = false;
    if (pick == Pick::nothing) {
        return;
    }
    const std::uint32_t seed = session_->world.island.seed;
    const bool was_warned = std::exchange(has_failed_to_save_, false);
    menus_.message.clear();
    if (pick == Pick::play && is_under_way_) {
        states_.pop();
    } else if (pick == Pick::play) {
        play();
    } else if (pick == Pick::resume) {
        resume();
    } else if (pick == Pick::restart || pick == Pick::next_island) {
        open(pick == Pick::restart ? seed : seed + 1);
        play();
    } else if (pick == Pick::title) {
        try {
            save_for_later();
        } catch (const xcore::Error& error) {
            if (!was_warned) {  // Whoever asks again leaves without a save.
                has_failed_to_save_ = true;
                menus_.message = xcore::concat("The game could not be saved: ", error.what());
                return;
            }
        }
        open(seed);
        show_title();
    }
    wants_to_quit_ |= pick == Pick::quit;
}

Hud* Game::show(const xgame::Frame& frame) {
    if (!shows_) {
        return nullptr;
    }
    session_->show(frame);
    if (options_.stage != nullptr) {
        xgfx::Renderer& renderer = options_.stage->renderer();
        xgfx::RendererOptions drawing = renderer.options();
        const int lamps = settings_->shadows ? 128 : 0;
        if (std::exchange(drawing.max_shadowed_lamps, lamps) != lamps) {
            renderer.set_options(drawing);
        }
        options_.stage->draw(session_->view->mirror.scene(), session_->rig.camera());
    }
    return hud_.get();
}

void Game::update(mingl::Input& input, glm::ivec2 picture_size, float seconds, bool shows) {
    examples::Stage* stage = shows ? options_.stage : nullptr;
    shows_ = shows;
    input_ = &input;
    settings_->actions.update(input, states_.input());
    // The computer plays on behind other windows.
    is_interrupted_ |=
        !options_.autoplay && (settings_->actions.lost_gamepad() || !input.focused());
    session_->watch_mouse(input, picture_size);

    const bool was_fullscreen = settings_->fullscreen;
    menus_.ui.begin(input,
                    {.seconds = seconds,
                     .size = picture_size,
                     .display_scale = stage != nullptr ? stage->window().display_scale() : 1.0F});
    states_.update(seconds);
    if (shows && options_.audio != nullptr) {
        const bool is_paused = states_.size() > 1 && session_->world.quest().ending == Ending::none;
        options_.audio->update(*settings_, menus_.ui.feedback(), is_paused, seconds);
    }
    if (stage == nullptr) {
        menus_.ui.end();
        return;
    }
    menus_.ui.end(stage->overlay());
    if (settings_->fullscreen != was_fullscreen) {
        stage->window().set_fullscreen(settings_->fullscreen);
    }
}

}  // namespace adventure
