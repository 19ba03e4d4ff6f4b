#include "adventure/game.hpp"

#include "adventure/hud.hpp"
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

    void show(const xgame::Frame& frame) {
        session_.move_camera(frame);
        if (view_) {
            view_->update(session_.world, session_.rig.camera(), frame, game_->settings_->shadows);
            view_->clear_the_view(session_.rig, game_->settings_->camera == 2, frame.seconds);
            hud_->update(session_.world, frame.seconds);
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
    explicit Menu(Island& island) : island_(&island), world_(&island.session().world) {}

    void tick(const xgame::Tick& /*tick*/) override {
        const bool goes_on = input().pressed(Control::confirm) || input().pressed(Control::pause);
        if (input().pressed(Control::restart)) {
            island_->game().start(world_->level.seed);
        } else if (is_pause() && goes_on) {
            stack().pop();
        } else if (input().pressed(Control::confirm)) {
            island_->game().start(world_->level.seed + 1);
        }
    }

    void frame(const xgame::Frame& /*frame*/) override {
        if (Hud* hud = island_->hud()) {
            is_pause() ? hud->draw_pause() : hud->draw_ending(*world_);
        }
    }

    [[nodiscard]] bool is_overlay() const override { return true; }

private:
    [[nodiscard]] bool is_pause() const { return world_->ending() == Ending::none; }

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
        if (since_ending_ > 1.5F || input().pressed(Control::pause)) {
            stack().push<Menu>(*island_);
        }
    }

    void frame(const xgame::Frame& frame) override {
        island_->show(frame);
        if (Hud* hud = island_->hud()) {
            Session& session = island_->session();
            hud->draw(session.world, island_->fog(), session.rig.camera(), frame.fraction);
        }
    }

private:
    std::unique_ptr<Island> island_;
    float since_ending_ = 0.0F;
};

class Game::Title : public xgame::GameState {
public:
    explicit Title(std::unique_ptr<Island> island) : island_(std::move(island)) {}

    void tick(const xgame::Tick& /*tick*/) override {
        if (input().pressed(Control::confirm) || input().released(Control::walk) ||
            input().pressed(Control::attack)) {
            stack().replace<Play>(std::move(island_));
        }
    }

    void frame(const xgame::Frame& frame) override {
        island_->show(frame);
        if (Hud* hud = island_->hud()) {
            hud->draw_title(island_->session().world.level);
        }
    }

private:
    std::unique_ptr<Island> island_;
};

Game::Game(const GameOptions& options, Settings& settings)
    : options_(options), settings_(&settings) {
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

void Game::update(mingl::Input& input, glm::ivec2 picture_size, float seconds, bool draws) {
    if (options_.autoplay) {
        autoplayer_.play(*session_, input, picture_size, seconds);
    }
    draws_ = draws;
    feed(states_.input(), input);
    session_->watch_mouse(input, picture_size);
    states_.update(seconds);
}

}  // namespace adventure
