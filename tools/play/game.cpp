#include "play/game.hpp"

#include <xcore/files/files.hpp>
#include <xgfx/import.hpp>
#include <xscript/mods.hpp>
#include <xscript/navigation.hpp>
#include <xscript/physics.hpp>
#include <xscript/quests.hpp>

namespace play {
namespace {

namespace fs = std::filesystem;

// A game may also be named by its main.lua.
fs::path root_of(const fs::path& files) {
    std::error_code ignored;
    if (!fs::exists(files, ignored)) {
        xcore::fail(xcore::ErrorCode::not_found, "there is no folder or zip '",
                    xcore::to_utf8(files), "'");
    }
    const fs::path whole = fs::weakly_canonical(fs::absolute(files));
    return whole.filename() == "main.lua" ? whole.parent_path() : whole;
}

std::string name_of(const fs::path& root) {
    return xcore::to_utf8(fs::is_directory(root) ? root.filename() : root.stem());
}

// Zipping a folder puts all files one level down.
void find_main_script(xcore::Mounts& mounts, const fs::path& root) {
    if (mounts.contains("main.lua")) {
        return;
    }
    std::string hint = "a game starts with that script";
    for (const std::string& path : mounts.list()) {
        const std::size_t slash = path.find('/');
        const std::string file = path.substr(slash + 1);
        if (file == "main.lua" && !fs::is_directory(root)) {
            mounts.mount(root, {}, path.substr(0, slash));
            return;
        }
        if (xcore::to_lower(file).starts_with("main.lua")) {
            hint = "there is '" + path + "'";
        }
    }
    xcore::fail(xcore::ErrorCode::not_found, "'", xcore::to_utf8(root), "' has no main.lua; ",
                hint);
}

}  // namespace

void check_game(const fs::path& files) {
    xcore::Mounts mounts;
    mounts.mount(root_of(files));
    find_main_script(mounts, root_of(files));
}

Game::Game(const GameOptions& options)
    : world(
          {.mounts = {root_of(options.files)}, .importer = xgfx::cook_asset, .seed = options.seed}),
      view(world, {.mixer = options.mixer}),
      user_files(scripts, controls, name_of(root_of(options.files)), options.user_folder) {
    find_main_script(world.assets.files(), root_of(options.files));
    xscript::expose_audio(scripts, options.mixer);
    xscript::expose_navigation(scripts, navigation);
    xscript::expose_physics(scripts, physics);
    xscript::expose_quests(scripts, quests);
    canvas.expose_quests(quests);
    expose_wishes();

    has_started = scripts.run("main.lua");
    if (options.mods) {
        xscript::load_mods(scripts, *options.mods);
    }
    quests.reload();
    user_files.update();
}

void Game::expose_wishes() {
    scripts.expose("game.quit", [this] { wishes.quits = true; },
                   {.summary = "Ends the program after this frame.", .for_mods = false});
    scripts.expose("game.set_fullscreen", [this](bool on) { wishes.fullscreen = on; },
                   {"on", "Covers the monitor, or goes back to a window.", false});
    scripts.expose("game.capture_cursor", [this](bool on) { wishes.captures_cursor = on; },
                   {"on", "Hides the cursor and keeps it in the window, for mouse look.", false});
}

void Game::update(xcore::Input& input, const mingl::Frame& frame, xgfx::Overlay* overlay) {
    if (stack.empty()) {
        states.push("world");
    }
    console.update(input, frame);
    controls.update(input);
    canvas.begin(input, frame, overlay);
    const xgame::Frame shown = states.update(frame.seconds);
    user_files.update();
    view.update(shown);
    ragdolls.update(view, shown);
    camera.update(frame.seconds);
    canvas.end();
    console.end(input, overlay);
}

}  // namespace play
