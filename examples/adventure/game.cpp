#include "adventure/game.hpp"

#include <xcore/log.hpp>
#include <xnet/checks.hpp>

#include "adventure/rules/coop.hpp"
#include "adventure/sound/audio.hpp"
#include "common/stage.hpp"

namespace adventure {

Game::Game(GameOptions options, Settings& settings)
    : options_(std::move(options)),
      settings_(&settings),
      menus_(settings),
      lobby_(settings, options_.neighbourhood) {
    open(options_.seed, options_.load);
    show_title();
    if (options_.party.role == Role::guest) {
        join(options_.party);
    } else if (options_.party.role == Role::host) {
        host(options_.party);
    } else if (options_.autoplay || !options_.load.empty()) {
        play();
    }
}

Role Game::role() const {
    const World& world = session_->world;
    const Role shared = world.is_replica() ? Role::guest : Role::host;
    return world.network ? shared : Role::alone;
}

// If the save does not load, it throws and the session before stays.
void Game::open(std::uint32_t seed, const std::filesystem::path& save) {
    take(std::make_unique<Session>(Start{seed, options_.mods, save}, *settings_));
}

void Game::take(std::unique_ptr<Session> session) {
    hud_.reset();
    widgets_.reset();
    console_.reset();
    session_ = std::move(session);
    console_ = std::make_unique<xscript::Console>(session_->world.scripts);
    widgets_ = std::make_unique<xworld::QuestWidgets>(menus_.ui, session_->world.quests);
    fit_view();
}

// The art is made for one island, so it is made anew when a host has started again.
void Game::fit_view() {
    World& world = session_->world;
    examples::Stage* stage = options_.stage;
    Audio* audio = options_.audio;
    const Object voyage = world.objects.first<Voyage>();
    if (std::exchange(viewed_voyage_, voyage) != voyage || !has_arrived(world)) {
        hud_.reset();
        session_->view.reset();
    }
    if (session_->view || !has_arrived(world) || (stage == nullptr && audio == nullptr)) {
        return;
    }
    session_->view = std::make_unique<View>(
        world, audio != nullptr ? &audio->mixer : nullptr,
        stage != nullptr && stage->window().device().caps().tier == mingl::Tier::gl3);
    if (audio != nullptr) {
        audio->enter(*session_);
    }
    if (stage != nullptr) {
        hud_ = std::make_unique<Hud>(*stage, *session_);
        world.navigation.mesh().bake_in_background();
    }
}

void Game::host(const Party& party) {
    xnet::Host link(party.address, link_options(party.password, options_.conditions));
    if (party.is_announced) {
        const std::string& name = settings_->name;
        link.announce(xnet::to_text(name.empty() ? "An island" : name + "'s island", 64),
                      options_.neighbourhood.search_port);
    }
    const std::string address = link.address();
    if (!party.resumes || resume()) {
        adventure::host(session_->world, std::move(link), settings_->name, party.players);
        tell(session_->world, {},
             "Friends can join on port " + address.substr(address.rfind(':') + 1), 6.0F);
        play();
    }
}

// A save that cannot be read gives way to the one before it.
bool Game::resume() {
    for (const auto& file : {options_.slot, xworld::previous_save(options_.slot)}) {
        try {
            open(0, file);
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning, error.what());
            continue;
        }
        if (file != options_.slot) {
            menus_.message = "Your last save could not be read, so this is the one before it.";
        }
        return true;
    }
    menus_.message = "Your saved game is damaged, or is from another version of the game.";
    return false;
}

void Game::start_again(std::uint32_t seed) {
    if (role() == Role::host) {
        Session fresh({.seed = seed, .mods = options_.mods, .is_empty = true}, *settings_);
        adventure::start_again(session_->world, fresh.world);
    } else {
        open(seed);
    }
    play();
}

void Game::save_for_later() {
    if (is_under_way_ && !options_.slot.empty() && role() != Role::guest &&
        session_->world.voyage().ending == Ending::none) {
        session_->save(options_.slot);
    }
}

// Whoever asks again after a warning leaves without a save.
void Game::leave() {
    try {
        save_for_later();
    } catch (const xcore::Error& error) {
        if (!std::exchange(has_failed_to_save_, true)) {
            menus_.message = xcore::concat("The game could not be saved: ", error.what());
            return;
        }
    }
    has_failed_to_save_ = false;
    open(session_->world.island.seed);
    show_title();
}

void Game::follow(Pick pick) {
    if (pick == Pick::nothing) {
        return;
    }
    const std::uint32_t seed = session_->world.island.seed;
    has_failed_to_save_ &= pick == Pick::title;
    menus_.message.clear();
    if (pick == Pick::play && is_under_way_) {
        sheet_ = Sheet::none;
    } else if (pick == Pick::play || (pick == Pick::resume && resume())) {
        play();
    } else if (pick == Pick::together) {
        show_lobby();
    } else if (pick == Pick::restart || pick == Pick::next_island) {
        start_again(pick == Pick::restart ? seed : seed + 1);
    } else if (pick == Pick::title) {
        leave();
    }
    wants_to_quit_ |= pick == Pick::quit;
}

Hud* Game::show(const xgame::Frame& frame) {
    if (!shows_) {
        return nullptr;
    }
    fit_view();
    session_->show(frame);
    if (options_.stage != nullptr && session_->view) {
        xgfx::Renderer& renderer = options_.stage->renderer();
        xgfx::RendererOptions drawing = renderer.options();
        const int lamps = settings_->shadows ? 128 : 0;
        if (std::exchange(drawing.max_shadowed_lamps, lamps) != lamps) {
            renderer.set_options(drawing);
        }
        options_.stage->draw(session_->view->mirror.scene(), session_->rig.camera());
    } else if (options_.stage != nullptr) {
        options_.stage->draw(xgfx::Scene(), {});
    }
    return hud_.get();
}

void Game::update(mingl::Input& input, glm::ivec2 picture_size, float seconds, bool shows) {
    examples::Stage* stage = shows ? options_.stage : nullptr;
    const mingl::Frame frame{
        .seconds = seconds,
        .size = picture_size,
        .display_scale = stage != nullptr ? stage->window().display_scale() : 1.0F};
    shows_ = shows;
    input_ = &input;
    console_->update(input, frame);
    settings_->actions.update(input, states_.input());
    // The computer plays on behind other windows, and so does a shared game.
    is_interrupted_ |= !options_.autoplay && role() == Role::alone &&
                       (settings_->actions.lost_gamepad() || !input.focused());
    session_->watch_mouse(input, picture_size);

    const bool was_fullscreen = settings_->fullscreen;
    menus_.ui.begin(input, frame);
    states_.update(seconds);
    if (shows && options_.audio != nullptr && session_->view) {
        const bool is_paused =
            role() == Role::alone && (sheet_ == Sheet::pause || sheet_ == Sheet::journal);
        options_.audio->update(*settings_, menus_.ui.feedback(), is_paused, seconds);
    }
    stage != nullptr ? menus_.ui.end(stage->overlay()) : menus_.ui.end();
    console_->end(input, stage != nullptr ? &stage->overlay() : nullptr);
    if (stage != nullptr && settings_->fullscreen != was_fullscreen) {
        stage->window().set_fullscreen(settings_->fullscreen);
    }
}

}  // namespace adventure
