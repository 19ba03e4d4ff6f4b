#pragma once

// The editor as a library, so that a game can build one that knows its own components. Link
// `xengine::editor`.

#include <xcore/fields/value.hpp>
#include <xgame/objects.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace xcore {
class Input;
}
namespace xworld {
class World;
}

namespace xeditor {

class Editor;
class Session;

/// Says where the editor finds its files, and what a game adds to it.
struct EditorOptions {
    /// The folders that assets come from, as in `xworld::WorldOptions`. By default the editor looks
    /// for them from the file's own folder upwards.
    std::vector<std::filesystem::path> mounts{};
    /// Holds the settings and the unsaved work. By default it is the system's folder for those.
    std::filesystem::path user_folder{};
    /// Names the game's components. It is called for the world of each level, and for each play.
    std::function<void(xworld::World& world)> add_types{};
    /// Starts the game's rules in a world that is about to be played, before the level is loaded.
    /// The world gets `xgame::Frame` before each frame's ticks, and `input` is the window's. Both
    /// last until play stops, and what this returns is dropped just before.
    std::function<std::shared_ptr<void>(xworld::World& world, const xcore::Input& input)>
        start_game{};
    /// Is called once, before any file is opened. Add the game's own actions here.
    std::function<void(Editor& editor)> set_up{};
};

/// Something that a game adds to the menus and the palette.
struct CustomAction {
    std::string name{};          ///< What scripts and settings call it, as "game.align_torches".
    std::string label{};         ///< What the menu calls it. By default it is made from the name.
    std::string menu = "Tools";  ///< A submenu follows a slash.
    std::string shortcut{};      ///< For example "Ctrl+Shift+T".
    /// Without this, the action is enabled whenever a file is open.
    std::function<bool(Editor& editor)> enabled{};
    /// All that it does to the components of `Editor::world` is one step to undo. If it throws,
    /// they are put back.
    std::function<void(Editor& editor)> run{};
};

/// The open files and the actions on them. It needs no window.
class Editor {
public:
    explicit Editor(EditorOptions options = {});
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor();

    /// Runs an action, and returns what it made or found, or else null. `arguments` maps the names
    /// of its parameters to values. Throws if the action is unknown or disabled, or if it fails;
    /// nothing has changed then.
    xcore::Value perform(std::string_view action, const xcore::Value& arguments = {});
    /// Returns whether `perform` would accept the action now. Throws if it is unknown.
    [[nodiscard]] bool is_enabled(std::string_view action);
    /// Adds an action to the menus and the palette. Throws if its name is taken.
    void add_action(CustomAction action);
    /// Runs a Lua file as one step to undo. If it fails, its changes are put back, and this throws.
    void run_script(const std::filesystem::path& file);

    /// Returns the objects of the file in front. Throws if none is open.
    [[nodiscard]] xworld::World& world();
    /// Returns those that are selected, the newest choice last.
    [[nodiscard]] std::span<const xgame::Object> selection();

    /// Nothing in it is part of the API.
    [[nodiscard]] Session& session() { return *session_; }

private:
    std::unique_ptr<Session> session_;
};

/// Is the whole of the program `editor`, with its flags and its window. Returns the exit status.
int run(int argc, char** argv, EditorOptions options = {});

}  // namespace xeditor
