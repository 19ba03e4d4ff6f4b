// A small, complete game: find the keys, open the gates, and carry the chalice home.
//
// The rules are in adventure/rules, and need no graphics. The dungeon, the monsters and the effects
// are files in assets/chalice. adventure/view and hud show the world, and adventure/game and menus
// tie it to the player.

#include <xgame/settings.hpp>

#include <xcore/files/files.hpp>
#include <xcore/files/user_folder.hpp>

#include "adventure/game.hpp"
#include "adventure/sound/audio.hpp"
#include "common/character.hpp"
#include "common/sound_flags.hpp"
#include "common/stage.hpp"

#include <climits>
#include <cstdio>

namespace {

using adventure::Ending;
using adventure::Game;
using adventure::GameOptions;
using adventure::Settings;

constexpr const char* usage = R"(usage: adventure [FLAGS]
Find the keys, open the gates, and carry the chalice home.

  --seed N               Picks the island. The default is 1.
  --autoplay             The computer plays, prints won or lost, and exits 0 only if it won.
  --no-render            With --autoplay: draw nothing, and play as fast as possible.
  --skip SECONDS         Play that long before the first picture.
  --save FILE            Save the game at exit.
  --load FILE            Start from a save, on its island.
  --record-audio FILE    Without a window: save the sound, from the first picture on, as WAV.
  --settings FILE        By default adventure.ini in the user's folder, or if headless none.)";

constexpr float time_limit = 1800.0F;  // Seconds, after which the computer has lost.

bool is_over(const Game& game) {
    const adventure::Quest& quest = game.session().world.quest();
    return quest.ending != Ending::none || quest.seconds > time_limit;
}

// A game that is cut short, as by --frames or Quit, is neither won nor lost.
void report(const Game& game) {
    const bool has_won = game.session().world.quest().ending == Ending::won;
    std::puts(has_won ? "won" : (is_over(game) ? "lost" : "unfinished"));
    if (!has_won) {
        throw std::runtime_error("the chalice did not come home");
    }
}

void play_unseen(Game& game, std::uint64_t frames, bool is_heard) {
    mingl::Input input;
    for (std::uint64_t frame = 0; frame < frames && !is_over(game); ++frame) {
        game.update(input, {1280, 720}, 1.0F / 60.0F, is_heard);
    }
}

void play_on_stage(Game& game, examples::Stage& stage, bool closes_at_the_end) {
    float since_ending = 0.0F;
    while (const auto frame = stage.next_frame()) {
        game.update(stage.window().input(), frame->size, frame->seconds);
        since_ending += is_over(game) ? frame->seconds : 0.0F;
        if (game.wants_to_quit() || (closes_at_the_end && since_ending > 3.0F)) {
            stage.window().close();
        }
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
            {"key", settings.actions}};
}

void program(examples::Arguments& arguments) {
    examples::StageOptions options(arguments, "The Chalice");
    GameOptions rules{
        .seed = static_cast<std::uint32_t>(arguments.integer("--seed", 0, INT_MAX).value_or(1)),
        .autoplay = arguments.flag("--autoplay"),
        .load = arguments.text("--load").value_or("")};
    const bool renders = !arguments.flag("--no-render");
    const float skip = arguments.number("--skip").value_or(0.0F);
    const std::optional<std::string> save = arguments.text("--save");
    std::filesystem::path file = arguments.text("--settings").value_or("");
    const xoal::MixerOptions sound =
        examples::mixer_options(arguments, options.window.headless || !renders);
    arguments.finish();
    if (!renders && !rules.autoplay) {
        throw examples::UsageError("--no-render needs --autoplay");
    }
    if (skip < 0.0F || skip > time_limit) {
        throw examples::UsageError(xcore::concat("--skip needs 0 to ", time_limit, " seconds"));
    }

    Settings settings;
    if (renders && !options.window.headless && std::getenv("XENGINE_HEADLESS") == nullptr) {
        file = file.empty() ? default_settings_file() : file;
        rules.slot = slot_for(rules.autoplay);
        if (!std::filesystem::exists(file) && draws_in_software()) {
            settings.shadows = settings.smooth_edges = false;
        }
    }
    if (!file.empty()) {
        xgame::load_settings(file, names_of(settings));
    }

    const bool is_heard = !sound.headless || !sound.record.empty();
    const auto audio = is_heard ? std::make_unique<adventure::Audio>(sound) : nullptr;
    rules.audio = audio.get();
    std::optional<examples::Stage> stage;
    if (renders) {
        prepare(options, settings, rules.autoplay);
        rules.stage = &stage.emplace(options);
    }
    Game game(rules, settings);
    if (stage) {
        play_unseen(game, static_cast<std::uint64_t>(std::ceil(skip * 60.0F)), false);
        play_on_stage(game, *stage, rules.autoplay);
    } else {
        play_unseen(game, options.window.frames > 0 ? options.window.frames : UINT64_MAX, is_heard);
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
