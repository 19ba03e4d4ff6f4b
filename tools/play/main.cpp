#include <xcore/files/files.hpp>
#include <xscript/annotations.hpp>

#include "common/sound_flags.hpp"
#include "common/stage.hpp"
#include "play/game.hpp"

#include <climits>
#include <random>
#include <sstream>

namespace {

constexpr const char* usage = R"(usage: play GAME [FLAGS]

Runs a game that is all Lua and data. GAME is a folder or a zip that has main.lua.

  --mods FOLDER          Load the mods in that folder.
  --annotations FILE     Only write the LuaLS annotations of the engine and the game.
  --user-folder FOLDER   Keep settings and saves there, and not in the system's folders.
  --seed N               Start the random numbers there. Headless, the default is 0.
  --eval LUA             Run these lines in the console before the first frame.
  --console              Start with the console open.
  --record-audio FILE    With --headless, write what is heard to a WAV file.
  --headless             No window. Time advances 1/60 s a frame, so runs repeat exactly.
  --frames N             Stop after N frames. Headless, the default is 1.
  --screenshot FILE.png  Save the last frame.
  --size WxH, --tier fixed|gl2|gl3, --no-lod, --stats, --profile
  --help

The key below Escape opens the console, F3 shows the statistics, and F5 starts the game again.
)";

struct Options {
    play::GameOptions game;
    std::optional<std::string> first_lines;
    bool opens_console = false;
};

void throw_first_fault(const xscript::Scripts& scripts) {
    for (const xscript::Fault& fault : scripts.faults()) {
        if (fault.script == "game") {
            xcore::reject("the game's script has failed at ", fault.file, ":", fault.line);
        }
    }
}

// Returns false if the window was closed meanwhile.
bool show_loading_screen(examples::Stage& stage, play::Game& game) {
    const xgfx::Camera& camera = game.camera.camera();
    for (float done = 0.0F; done < 1.0F;) {
        const std::optional<mingl::Frame> frame = stage.next_frame();
        if (!frame) {
            return false;
        }
        done = game.view.prepare(stage.renderer(), camera);
        const mingl::Pass clearing(stage.window().device(), {.clear_color = mingl::srgb(0x0D111A)});
        const glm::vec2 middle = glm::vec2(frame->size) / 2.0F;
        const glm::vec2 bar(middle.y, middle.y / 50.0F);
        const glm::vec2 corner(middle.x - bar.x / 2.0F, middle.y + bar.y);
        xgfx::Overlay& overlay = stage.overlay();
        overlay.text(game.user_files.name(), middle - glm::vec2(0.0F, 2.0F * bar.y),
                     {.size = std::round(middle.y / 9.0F), .anchor = xgfx::Anchor::bottom});
        overlay.box(corner, bar, {.color = mingl::srgb(0x2A3349), .radius = bar.y});
        overlay.box(corner, {done * bar.x, bar.y},
                    {.color = game.canvas.ui().theme().accent, .radius = bar.y});
    }
    return true;
}

void grant(mingl::Window& window, const play::Wishes& wishes, play::Wishes& granted) {
    if (wishes.fullscreen != granted.fullscreen) {
        window.set_fullscreen(wishes.fullscreen);
    }
    if (wishes.captures_cursor != granted.captures_cursor) {
        window.set_cursor_captured(wishes.captures_cursor);
    }
    if (wishes.quits) {
        window.close();
    }
    granted = wishes;
}

// Returns true if the game should start again.
bool run_game(examples::Stage& stage, const Options& options, play::Wishes& granted) {
    mingl::Window& window = stage.window();
    xoal::Mixer& mixer = *options.game.mixer;
    xcore::Input untouched;
    play::Game game(options.game);
    game.update(untouched, {});  // The first state loads its level in this frame.
    game.console.set_open(options.opens_console);
    std::istringstream lines(options.first_lines.value_or(""));
    for (std::string line; std::getline(lines, line);) {
        game.console.enter(line);
    }
    window.set_title(game.user_files.name());
    if (!window.headless() && !show_loading_screen(stage, game)) {
        return false;
    }

    bool starts_again = false;
    while (!starts_again) {
        const std::optional<mingl::Frame> frame = stage.next_frame();
        if (!frame) {
            break;
        }
        game.update(window.input(), *frame, &stage.overlay());
        if (window.headless()) {
            game.view.wait();  // So that a run does not depend on how fast files load.
        }

        const xgfx::Camera& camera = game.camera.camera();
        stage.draw(game.view.scene(), camera);
        mixer.set_listener({game.camera.target(), camera.rotation});
        mixer.update(frame->seconds);

        play::Wishes wishes = game.wishes;
        wishes.captures_cursor &= !game.console.is_open();
        grant(window, wishes, granted);
        // A game whose first run failed starts by itself once that has been mended.
        starts_again = window.input().pressed(xcore::Key::f5) ||
                       (!game.has_started && game.scripts.faults().empty());
    }
    game.user_files.flush();
    mixer.stop(xoal::Bus::master);
    if (window.headless() && !starts_again) {
        throw_first_fault(game.scripts);
    }
    return starts_again;
}

void run(examples::Arguments& arguments) {
    const auto path = [&](const char* flag) {
        const std::optional<std::string> text = arguments.text(flag);
        return text ? std::optional(xcore::path_from_utf8(*text)) : std::nullopt;
    };
    examples::StageOptions stage_options(arguments, "play");
    stage_options.show_help = false;
    stage_options.escape_quits = false;
    stage_options.keys = {{"`", "Console"}, {"F5", "Start again"}};
    const bool is_headless =
        stage_options.window.headless || std::getenv("XENGINE_HEADLESS") != nullptr;
    const xoal::MixerOptions mixer_options = examples::mixer_options(arguments, is_headless);
    const std::optional<int> seed = arguments.integer("--seed", 0, INT_MAX);
    const auto annotations = path("--annotations");
    Options options{{.mods = path("--mods"), .user_folder = path("--user-folder")},
                    arguments.text("--eval"),
                    arguments.flag("--console")};
    const std::optional<std::string> files = arguments.operand();
    if (!files) {
        throw examples::UsageError("name the folder or the zip of a game");
    }
    arguments.finish();
    options.game.files = xcore::path_from_utf8(*files);
    play::check_game(options.game.files);

    if (annotations) {
        const play::Game game(options.game);
        xscript::write_annotations(game.scripts, *annotations);
        throw_first_fault(game.scripts);
        return;
    }
    examples::Stage stage(stage_options);
    xoal::Mixer mixer(mixer_options);
    options.game.mixer = &mixer;
    play::Wishes granted;
    do {
        options.game.seed = seed ? *seed : is_headless ? 0 : std::random_device()();
    } while (run_game(stage, options, granted));
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, run, examples::Draws::no);
}
