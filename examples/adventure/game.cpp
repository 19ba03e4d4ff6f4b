#include "adventure/game.hpp"

#include "adventure/hud.hpp"
#include "adventure/view.hpp"
#include "common/stage.hpp"

namespace adventure {

/// The island, in which the rules run while nothing lies over it.
class Game::Play : public xgame::GameState {
public:
    Play(Game& game, std::uint32_t seed)
        : game_(&game), session_(seed, *game.settings_), has_begun_(game.options_.autoplay) {
        if (game.options_.stage != nullptr) {
            view_ = std::make_unique<View>(session_.world);
            hud_ = std::make_unique<Hud>(*game.options_.stage, session_.world.level);
        }
        game.session_ = &session_;
    }

    void tick(const xgame::Tick& tick) override;
    void frame(const xgame::Frame& frame) override;

    /// Puts another island in place of this one and of the menu over it.
    void restart(std::uint32_t seed) {
        stack().clear();
        stack().push<Play>(*game_, seed).begin();
    }
    void begin() { has_begun_ = true; }

    /// Null in a frame that is not drawn.
    [[nodiscard]] Hud* hud() const { return game_->draws_ ? hud_.get() : nullptr; }
    [[nodiscard]] World& world() { return session_.world; }

private:
    Game* game_;
    Session session_;
    std::unique_ptr<View> view_;
    std::unique_ptr<Hud> hud_;
    bool has_begun_;  // Until then it is the title screen.
    float since_ending_ = 0.0F;
};

class Game::Pause : public xgame::GameState {
public:
    explicit Pause(Play& play) : play_(&play) {}

    void tick(const xgame::Tick& /*tick*/) override {
        if (input().pressed(Control::restart)) {
            play_->restart(play_->world().level.seed);
        } else if (input().pressed(Control::pause) || input().pressed(Control::confirm)) {
            stack().pop();
        }
    }
    void frame(const xgame::Frame& /*frame*/) override {
        if (Hud* hud = play_->hud()) {
            hud->draw_pause();
        }
    }
    [[nodiscard]] bool is_overlay() const override { return true; }

private:
    Play* play_;
};

class Game::Credits : public xgame::GameState {
public:
    explicit Credits(Play& play) : play_(&play) {}

    void tick(const xgame::Tick& /*tick*/) override {
        if (input().pressed(Control::restart)) {
            play_->restart(play_->world().level.seed);
        } else if (input().pressed(Control::confirm)) {
            play_->restart(play_->world().level.seed + 1);
        }
    }
    void frame(const xgame::Frame& /*frame*/) override {
        if (Hud* hud = play_->hud()) {
            hud->draw_ending(play_->world());
        }
    }
    [[nodiscard]] bool is_overlay() const override { return true; }

private:
    Play* play_;
};

void Game::Play::tick(const xgame::Tick& tick) {
    if (!has_begun_) {
        has_begun_ = input().pressed(Control::confirm) || input().pressed(Control::walk) ||
                     input().pressed(Control::attack);
        return;
    }
    session_.tick(input(), tick);
    since_ending_ += world().ending() == Ending::none ? 0.0F : tick.seconds;
    if (since_ending_ > 1.5F) {
        stack().push<Credits>(*this);
    } else if (input().pressed(Control::pause)) {
        stack().push<Pause>(*this);
    }
}

void Game::Play::frame(const xgame::Frame& frame) {
    session_.move_camera(frame);
    const xgfx::Camera& camera = session_.rig.camera();
    if (view_) {
        view_->update(world(), camera, frame, game_->settings_->shadows);
        hud_->update(world(), frame.seconds);
    }
    world().news.clear();
    if (hud() == nullptr) {
        return;
    }
    game_->options_.stage->draw(view_->scene(), camera);
    if (has_begun_) {
        hud_->draw(world(), view_->lightmap(), camera, frame.fraction);
    } else {
        hud_->draw_title(world().level);
    }
}

Game::Game(const GameOptions& options, Settings& settings)
    : options_(options), settings_(&settings) {
    states_.push<Play>(*this, options.seed);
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
