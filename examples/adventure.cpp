// A small, complete game: find the keys, open the gates, and carry the chalice home.
//
// The rules are in adventure/rules, and need no graphics. The quest, the dungeon, the monsters and
// the effects are files in assets/chalice, and mods/ has a mod. adventure/view and hud show the
// world, and adventure/game and menus tie it to the player.

#include <xgame/settings.hpp>

#include <xcore/files/files.hpp>
#include <xcore/files/user_folder.hpp>
#include <xscript/annotations.hpp>

#include "adventure/game.hpp"
#include "adventure/sound/audio.hpp"
#include "common/character.hpp"
#include "common/sound_flags.hpp"
#include "common/stage.hpp"

#include <climits>
#include <cstdio>
#include <thread>

namespace {

using adventure::Ending;
using adventure::Game;
using adventure::GameOptions;
using adventure::Role;
using adventure::Settings;
using Clock = std::chrono::steady_clock;

constexpr const char* usage = R"(usage: adventure [FLAGS]
Find the keys, open the gates, and carry the chalice home.

  --seed N               Picks the island. The default is 1.
  --autoplay             The computer plays, prints won or lost, and exits 0 only if it won.
  --no-render            With --autoplay: draw nothing, and play as fast as possible.
  --skip SECONDS         Play that long before the first picture.
  --save FILE            Save the game at exit.
  --load FILE            Start from a save, on its island.
  --record-audio FILE    Without a window: save the sound, from the first picture on, as WAV.
  --settings FILE        By default adventure.ini in the user's folder, or if headless none.
  --mods FOLDER          Load the mods in that folder.
  --annotations FILE     Write what mods can use, for a Lua editor, and exit.
  --host ADDRESS:PORT    Let friends join. With :PORT alone, on all of this machine's networks.
  --players N            With --host: wait until N play, the host included. From 1 to 4.
  --join ADDRESS:PORT    Join a friend's game.
  --name NAME            What the others call you.
  --password TEXT        The host and its guests must give the same.
  --lag MS               Delay each packet by that much, each way.
  --loss SHARE           Lose that share of the packets, each way.
  --speed N              Without a window, a shared game runs N times as fast as real time.
                         Give all players the same N, from 1 to 20.)";

constexpr float time_limit = 1800.0F;  // Seconds, after which the computer has lost.

bool is_over(const Game& game) {
    const adventure::Voyage& voyage = game.session().world.voyage();
    return voyage.ending != Ending::none || voyage.seconds > time_limit;
}

// A game that is cut short, as by --frames, Quit or a host who has gone, is neither won nor lost.
void report(const Game& game) {
    const bool has_won = game.session().world.voyage().ending == Ending::won;
    const std::string& message = game.menus().message;
    std::puts(has_won ? "won" : (is_over(game) ? "lost" : "unfinished"));
    if (!has_won) {
        throw std::runtime_error(message.empty() ? "the chalice did not come home" : message);
    }
}

/// Holds frames that no window paces to the clock, so that a host and its guests keep in step.
struct Pace {
    void wait() {
        if (speed > 0) {
            next = std::max(next + std::chrono::microseconds(16'667 / speed),
                            Clock::now() - std::chrono::milliseconds(100));
            std::this_thread::sleep_until(next);
        }
    }

    int speed = 0;  ///< With 0 it never waits.
    Clock::time_point next = Clock::now();
};

// At the end a host waits for its guests to leave, so that each of them hears of the ending.
void play_unseen(Game& game, std::uint64_t frames, bool is_heard, Pace pace) {
    mingl::Input input;
    Clock::time_point last_call = Clock::now();
    for (std::uint64_t frame = 0; frame < frames && !game.wants_to_quit(); ++frame) {
        if (!is_over(game)) {
            last_call = Clock::now() + std::chrono::seconds(10);
        } else if (game.role() != Role::host || Clock::now() >= last_call ||
                   game.session().world.network->players().size() < 2) {
            return;
        }
        game.update(input, {1280, 720}, 1.0F / 60.0F, is_heard);
        pace.wait();
    }
}

void play_on_stage(Game& game, examples::Stage& stage, bool closes_at_the_end, Pace pace) {
    float since_ending = 0.0F;
    while (const auto frame = stage.next_frame()) {
        game.update(stage.window().input(), frame->size, frame->seconds);
        since_ending += is_over(game) ? frame->seconds : 0.0F;
        if (game.wants_to_quit() || (closes_at_the_end && since_ending > 3.0F)) {
            stage.window().close();
        }
        if (stage.window().headless()) {
            pace.wait();
        }
    }
}

adventure::Party read_party(examples::Arguments& arguments) {
    const std::optional<std::string> host = arguments.text("--host");
    const std::optional<std::string> join = arguments.text("--join");
    const std::optional<int> players = arguments.integer("--players", 1, adventure::most_heroes);
    if ((host && join) || (players && !host)) {
        throw examples::UsageError(host ? "give --host or --join, not both"
                                        : "--players needs --host");
    }
    return {.role = host ? Role::host : (join ? Role::guest : Role::alone),
            .address = host.value_or(join.value_or("")),
            .password = arguments.text("--password").value_or(""),
            .players = players.value_or(1)};
}

GameOptions read_rules(examples::Arguments& arguments) {
    GameOptions rules{
        .seed = static_cast<std::uint32_t>(arguments.integer("--seed", 0, INT_MAX).value_or(1)),
        .autoplay = arguments.flag("--autoplay"),
        .load = arguments.text("--load").value_or(""),
        .mods = arguments.text("--mods").value_or(""),
        .party = read_party(arguments),
        .conditions = {.lag = arguments.number("--lag").value_or(0.0F) / 1000.0,
                       .loss = arguments.number("--loss").value_or(0.0F)}};
    const xnet::Conditions& link = rules.conditions;
    if (link.lag < 0.0 || link.lag > 5.0 || link.loss < 0.0 || link.loss > 1.0) {
        throw examples::UsageError("--lag needs 0 to 5000 milliseconds, and --loss 0 to 1");
    }
    return rules;
}

void check(const GameOptions& rules, bool renders, float skip, bool saves) {
    if (!renders && !rules.autoplay) {
        throw examples::UsageError("--no-render needs --autoplay");
    }
    if (skip < 0.0F || skip > time_limit) {
        throw examples::UsageError(xcore::concat("--skip needs 0 to ", time_limit, " seconds"));
    }
    if (rules.party.role == Role::guest && (saves || !rules.load.empty())) {
        throw examples::UsageError("only the host can use --save and --load");
    }
}

void prepare(examples::StageOptions& options, const Settings& settings, bool autoplay) {
    options.window.samples = settings.smooth_edges ? 4 : 1;
    options.window.fullscreen = settings.fullscreen;
    options.show_help = options.show_help.value_or(false);
    options.escape_quits = false;
    options.keys = {{"Wheel", "Zoom"}, {"Options", "Shows and changes the other keys"}};
    // Headless, the stage would otherwise stop after one frame.
    if (autoplay && options.window.frames == 0 && std::getenv("XENGINE_FRAMES") == nullptr) {
        options.window.frames = UINT64_MAX;
    }
}

// A file beside the program comes first, so that the game can be carried about with its settings.
std::filesystem::path default_settings_file() {
    const std::filesystem::path beside = xcore::executable_folder() / "adventure.ini";
    return std::filesystem::exists(beside) ? beside
                                           : xcore::user_folder("xengine") / "adventure.ini";
}

bool draws_in_software() {
    mingl::Window probe({.size = {16, 16}});
    return examples::mentions(probe.device().caps().renderer, {"llvmpipe", "softpipe", "software"});
}

// The computer's games must not replace the player's.
std::filesystem::path slot_for(bool autoplay) {
    return autoplay ? std::filesystem::path()
                    : xcore::user_folder("xengine", xcore::UserFolder::saves) / "adventure.save";
}

std::vector<xgame::Setting> names_of(Settings& settings) {
    return {{"camera", settings.camera, 0, 2},
            {"shake", settings.shake, 0.0F, 2.0F},
            {"shadows", settings.shadows},
            {"smooth_edges", settings.smooth_edges},
            {"fullscreen", settings.fullscreen},
            {"volume.master", settings.master_volume, 0.0F, 1.0F},
            {"volume.music", settings.music_volume, 0.0F, 1.0F},
            {"volume.effects", settings.effects_volume, 0.0F, 1.0F},
            {"name", settings.name},
            {"last_address", settings.last_address},
            {"key", settings.actions}};
}

void program(examples::Arguments& arguments) {
    examples::StageOptions options(arguments, "The Chalice");
    GameOptions rules = read_rules(arguments);
    const bool renders = !arguments.flag("--no-render");
    const float skip = arguments.number("--skip").value_or(0.0F);
    const std::optional<std::string> save = arguments.text("--save");
    const std::optional<std::string> name = arguments.text("--name");
    const std::optional<std::string> annotations = arguments.text("--annotations");
    const int speed = arguments.integer("--speed", 1, 20).value_or(1);
    std::filesystem::path file = arguments.text("--settings").value_or("");
    const xoal::MixerOptions sound =
        examples::mixer_options(arguments, options.window.headless || !renders);
    arguments.finish();
    check(rules, renders, skip, save.has_value());

    Settings settings;
    if (annotations) {
        adventure::Session session({.mods = rules.mods, .is_empty = true}, settings);
        xscript::write_annotations(session.world.scripts, *annotations);
        return;
    }
    const bool has_window =
        renders && !options.window.headless && std::getenv("XENGINE_HEADLESS") == nullptr;
    if (has_window) {
        file = file.empty() ? default_settings_file() : file;
        rules.slot = slot_for(rules.autoplay);
        if (!std::filesystem::exists(file) && draws_in_software()) {
            settings.shadows = settings.smooth_edges = false;
        }
    }
    if (!file.empty()) {
        xgame::load_settings(file, names_of(settings));
    }
    settings.name = name.value_or(settings.name);

    const bool is_heard = !sound.headless || !sound.record.empty();
    const auto audio = is_heard ? std::make_unique<adventure::Audio>(sound) : nullptr;
    rules.audio = audio.get();
    std::optional<examples::Stage> stage;
    if (renders) {
        prepare(options, settings, rules.autoplay);
        rules.stage = &stage.emplace(options);
    }
    Game game(rules, settings);
    const int pace = rules.party.role == Role::alone ? 0 : speed;
    if (stage) {
        play_unseen(game, static_cast<std::uint64_t>(std::ceil(skip * 60.0F)), false, {pace});
        play_on_stage(game, *stage, rules.autoplay, {pace});
    } else {
        const std::uint64_t frames = options.window.frames;
        play_unseen(game, frames > 0 ? frames : UINT64_MAX, is_heard, {pace});
    }
    if (save) {
        game.session().save(*save);
    }
    game.save_for_later();
    if (renders && !file.empty()) {
        xgame::save_settings(file, names_of(settings));
    }
    if (rules.autoplay) {
        report(game);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, program);
}
