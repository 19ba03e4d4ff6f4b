#include "adventure/game.hpp"

#include "adventure/hud.hpp"
#include "adventure/sound/audio.hpp"
#include "adventure/view.hpp"
#include "common/stage.hpp"

namespace adventure {

/// A session with what shows it. The title screen owns it first, and then the play.
class Game::Island {
public:
    Island(Game& game, std::uint32_t seed) : game_(&game), session_(seed, *game.settings_) {
        if (game.options_.stage != nullptr) {
            view_ = std::make_unique<View>(session_.world,
                                           game.options_.stage->window().device().caps().tier);
            hud_ = std::make_unique<Hud>(*game.options_.stage, session_.world.level);
        }
        game.session_ = &session_;
    }
    ~Island() {
        if (game_->audio_ != nullptr) {
            game_->audio_->leave(session_.world);
        }
    }

    void show(const xgame::Frame& frame) {
        session_.move_camera(frame);
        if (view_) {
            view_->update(session_.world, session_.rig.camera(), frame, game_->settings_->shadows);
            view_->clear_the_view(session_.rig, game_->settings_->camera == 2, frame.seconds);
            hud_->update(session_.world, frame.seconds);
        }
        if (game_->audio_ != nullptr) {
            game_->audio_->follow(session_.world, session_.rig.camera().rotation, frame,
                                  view_ ? view_->steppers() : std::span<const xgame::Object>());
        }
        session_.world.news.clear();
        if (hud() != nullptr) {
            game_->options_.stage->draw(view_->scene(), session_.rig.camera());
        }
    }

    /// Null in a frame that is not drawn.
    [[nodiscard]] Hud* hud() const { return game_->draws_ ? hud_.get() : nullptr; }
    [[nodiscard]] const xgfx::Lightmap& fog() const { return view_->lightmap(); }
    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Game& game() const { return *game_; }

private:
    Game* game_;
    Session session_;
    std::unique_ptr<View> view_;
    std::unique_ptr<Hud> hud_;
};

/// The pause, or the ending. The play stands still below it.
class Game::Menu : public xgame::GameState {
public:
    explicit Menu(Island& island)
        : game_(&island.game()), island_(&island), world_(&island.session().world) {}

    void tick(const xgame::Tick& /*tick*/) override {
        if (game_->menus_.shows_options()) {
            return;
        }
        if (input().pressed(Control::restart)) {
            game_->leave_menu(Pick::restart);
        } else if (is_pause() && input().pressed(Control::pause)) {
            stack().pop();
        }
    }

    void frame(const xgame::Frame& /*frame*/) override {
        if (Hud* hud = island_->hud(); hud != nullptr && !is_pause()) {
            hud->draw_ending(*world_);
        }
        if (game_->audio_ != nullptr && is_pause()) {
            game_->audio_->pause();
        }
        const Pick pick = is_pause() ? game_->menus_.pause() : game_->menus_.ending();
        if (pick == Pick::play) {
            stack().pop();
        }
        game_->is_interrupted_ = false;
        game_->leave_menu(pick);
    }

    [[nodiscard]] bool is_overlay() const override { return true; }

private:
    [[nodiscard]] bool is_pause() const { return world_->ending() == Ending::none; }

    Game* game_;
    Island* island_;
    World* world_;
};

class Game::Play : public xgame::GameState {
public:
    explicit Play(std::unique_ptr<Island> island) : island_(std::move(island)) {}

    void tick(const xgame::Tick& tick) override {
        Session& session = island_->session();
        session.tick(input(), tick);
        since_ending_ += session.world.ending() == Ending::none ? 0.0F : tick.seconds;
        if (is_over() || input().pressed(Control::pause) || island_->game().is_interrupted_) {
            stack().push<Menu>(*island_);
        }
    }

    void frame(const xgame::Frame& frame) override {
        island_->show(frame);
        if (Hud* hud = island_->hud(); hud != nullptr && !is_over()) {
            Session& session = island_->session();
            hud->draw(session.world, island_->fog(), session.rig.camera(), frame.fraction);
        }
    }

private:
    [[nodiscard]] bool is_over() const { return since_ending_ > 1.5F; }

    std::unique_ptr<Island> island_;
    float since_ending_ = 0.0F;
};

class Game::Title : public xgame::GameState {
public:
    explicit Title(std::unique_ptr<Island> island) : island_(std::move(island)) {}

    void frame(const xgame::Frame& frame) override {
        Game& game = island_->game();
        island_->show(frame);
        if (Hud* hud = island_->hud(); hud != nullptr && !game.menus_.shows_options()) {
            hud->draw_title(island_->session().world.level, game.settings_->actions);
        }
        const Pick pick = game.menus_.title();
        game.is_interrupted_ = false;
        game.leave_menu(pick);
        // The menu does not get an Enter that was pressed while the island was being made.
        if (pick == Pick::play || game.input_->pressed(mingl::Key::enter)) {
            stack().replace<Play>(std::move(island_));
        }
    }

private:
    std::unique_ptr<Island> island_;
};

Game::Game(const GameOptions& options, Settings& settings)
    : options_(options), settings_(&settings), menus_(settings) {
    if (options.autoplay) {
        start(options.seed);
    } else {
        states_.push<Title>(std::make_unique<Island>(*this, options.seed));
    }
}

void Game::start(std::uint32_t seed) {
    states_.clear();
    states_.push<Play>(std::make_unique<Island>(*this, seed));
}

void Game::leave_menu(Pick pick) {
    const std::uint32_t seed = session_->world.level.seed;
    if (pick == Pick::restart || pick == Pick::next_island) {
        start(pick == Pick::restart ? seed : seed + 1);
    } else if (pick == Pick::title) {
        states_.clear();
        states_.push<Title>(std::make_unique<Island>(*this, seed));
    }
    wants_to_quit_ |= pick == Pick::quit;
}

void Game::update(mingl::Input& input, glm::ivec2 picture_size, float seconds, bool draws) {
    xgame::Actions& actions = options_.autoplay ? autoplayer_actions_ : settings_->actions;
    if (options_.autoplay) {
        // The computer plays on behind other windows, and keeps its hands off the menus.
        input.send_focus(true);
        if (menus_.ui.focused().empty()) {
            autoplayer_.play(*session_, input, picture_size, seconds);
        }
    }
    draws_ = draws && options_.stage != nullptr;
    input_ = &input;
    actions.update(input, states_.input());
    is_interrupted_ |= actions.lost_gamepad() || !input.focused();
    session_->watch_mouse(input, picture_size);

    const bool was_fullscreen = settings_->fullscreen;
    menus_.ui.begin(input,
                    {.seconds = seconds,
                     .size = picture_size,
                     .display_scale = draws_ ? options_.stage->window().display_scale() : 1.0F});
    states_.update(seconds);
    if (audio_ != nullptr) {
        audio_->finish_frame(*settings_, menus_.ui.feedback(), seconds);
    }
    if (!draws_) {
        menus_.ui.end();
        return;
    }
    menus_.ui.end(options_.stage->overlay());
    if (settings_->fullscreen != was_fullscreen) {
        options_.stage->window().set_fullscreen(settings_->fullscreen);
    }
}

}  // namespace adventure
