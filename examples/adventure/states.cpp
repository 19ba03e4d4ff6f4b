// The screens of the game: the title, the lobby, the wait for a host's world, and the play.

#include "adventure/game.hpp"
#include "adventure/rules/coop.hpp"

namespace adventure {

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

class Game::Gathering : public xgame::GameState {
public:
    explicit Gathering(Game& game) : game_(&game) {}

    void frame(const xgame::Frame& frame) override {
        game_->show(frame);
        Menus& menus = game_->menus_;
        const auto party = game_->lobby_.show(menus.ui, menus.message, game_->has_save_);
        if (!party) {
            return;
        }
        menus.message.clear();
        try {
            if (party->role == Role::alone) {
                game_->show_title();
            } else if (party->role == Role::guest) {
                game_->join(*party);
            } else {
                game_->host(*party);
            }
        } catch (const xcore::Error& error) {
            menus.message = xcore::concat("That did not work: ", error.what());
        }
    }

private:
    Game* game_;
};

/// The title's island stays in the picture until the host's world has come.
class Game::Joining : public xgame::GameState {
public:
    Joining(Game& game, const Party& party)
        : game_(&game),
          caption_("Joining " + party.address + "..."),
          session_(std::make_unique<Session>(
              Start{.seed = game.options_.seed, .mods = game.options_.mods, .is_empty = true},
              *game.settings_)),
          client_(&adventure::join(
              session_->world,
              xnet::Guest(party.address, link_options(party.password, game.options_.conditions)),
              game.settings_->name)) {}

    void tick(const xgame::Tick& tick) override {
        session_->world.play({}, tick);
        if (const auto why = why_cut_off(session_->world)) {
            game_->menus_.message = "Could not join: " + *why;
            game_->wants_to_quit_ = game_->options_.autoplay;
            game_->show_lobby();
        } else if (has_arrived(session_->world)) {
            game_->take(std::move(session_));
            game_->play();
        }
    }

    void frame(const xgame::Frame& frame) override {
        game_->show(frame);
        xgfx::Ui& ui = game_->menus_.ui;
        const bool is_let_in = client_->status() != xworld::ClientStatus::joining;
        ui.panel({.modal = true}, [&] {
            ui.label(caption_, {.align = xgfx::TextAlign::center});
            ui.label(is_let_in ? "The island is on its way." : "Waiting for the host's answer.",
                     {17.0F, ui.theme().dim_text, xgfx::TextAlign::center});
            if (ui.button("Cancel") || ui.back()) {
                game_->show_lobby();
            }
        });
    }

private:
    Game* game_;
    std::string caption_;
    std::unique_ptr<Session> session_;
    xworld::Client* client_;
};

class Game::Play : public xgame::GameState {
public:
    explicit Play(Game& game) : game_(&game), sheet_(game.sheet_) {}

    void tick(const xgame::Tick& tick) override {
        if (!is_still()) {
            static const xgame::TickInput idle;
            game_->session_->tick(sheet_ == Sheet::none ? input() : idle, tick,
                                  game_->options_.autoplay);
        }
        World& world = game_->session_->world;
        since_ending_ = world.voyage().ending == Ending::none ? 0.0F : since_ending_ + tick.seconds;
        if (const auto why = why_cut_off(world)) {
            game_->wants_to_quit_ = game_->options_.autoplay;
            game_->follow(game_->options_.autoplay ? Pick::nothing : Pick::title);
            game_->menus_.message = "The game is over: " + *why;
        } else if (!game_->menus_.shows_options()) {
            change_sheet();
        }
    }

    void frame(const xgame::Frame& frame) override {
        fraction_ = is_still() ? fraction_ : frame.fraction;
        Hud* hud = game_->show({is_still() ? 0.0F : frame.seconds, fraction_});
        xworld::QuestWidgets& widgets = *game_->widgets_;
        World& world = game_->session_->world;
        if (hud != nullptr) {
            sheet_ == Sheet::ending ? hud->draw_ending()
                                    : hud->draw(widgets, game_->settings_->actions);
        }
        if (sheet_ == Sheet::pause) {
            game_->follow(game_->menus_.pause(game_->role()));
        } else if (sheet_ == Sheet::ending) {
            game_->follow(game_->menus_.ending(game_->role()));
        } else if (sheet_ == Sheet::journal) {
            sheet_ = widgets.journal() ? sheet_ : Sheet::none;
        } else if (game_->shows_) {
            widgets.tracker();
            if (const auto answer = widgets.dialogue(world.hero())) {
                world.answer(*answer);
            }
        }
    }

private:
    [[nodiscard]] bool is_still() const {
        return sheet_ != Sheet::none && game_->role() == Role::alone;
    }

    void change_sheet() {
        const bool is_interrupted = std::exchange(game_->is_interrupted_, false);
        const bool is_menu = sheet_ == Sheet::pause || sheet_ == Sheet::ending;
        if (is_menu && input().pressed(Control::restart) && game_->role() != Role::guest) {
            game_->follow(Pick::restart);
        } else if (since_ending_ > 1.5F || sheet_ == Sheet::ending) {
            sheet_ = since_ending_ > 1.5F ? Sheet::ending : Sheet::none;
        } else if (input().pressed(Control::pause) || (is_interrupted && sheet_ == Sheet::none)) {
            game_->menus_.message.clear();
            sheet_ = sheet_ == Sheet::none ? Sheet::pause : Sheet::none;
        } else if (input().pressed(Control::journal) && !is_menu) {
            sheet_ = sheet_ == Sheet::none ? Sheet::journal : Sheet::none;
        }
    }

    Game* game_;
    Sheet& sheet_;
    float since_ending_ = 0.0F;
    float fraction_ = 0.0F;
};

void Game::show_title() {
    const std::filesystem::path& slot = options_.slot;
    has_save_ = !slot.empty() && (xworld::read_save_info(slot) ||
                                  xworld::read_save_info(xworld::previous_save(slot)));
    is_under_way_ = false;
    sheet_ = Sheet::none;
    states_.clear();
    states_.push<Title>(*this);
}

void Game::show_lobby() {
    states_.clear();
    states_.push<Gathering>(*this);
}

void Game::join(const Party& party) {
    states_.replace<Joining>(*this, party);
}

// A message is about the save that has been loaded, so the game then starts in a pause.
void Game::play() {
    is_under_way_ = true;
    is_interrupted_ = false;
    sheet_ = menus_.message.empty() ? Sheet::none : Sheet::pause;
    states_.clear();
    states_.push<Play>(*this);
}

}  // namespace adventure
