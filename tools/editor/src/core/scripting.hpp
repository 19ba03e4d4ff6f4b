#pragma once

#include <xeditor/editor.hpp>

#include <map>

namespace xeditor {

/// Runs Lua files that perform actions and define new ones.
class Scripting {
public:
    explicit Scripting(Session& session);
    ~Scripting();

    /// Runs a file as one step. Throws if it fails. It stays loaded if it has defined an action.
    void run(const std::filesystem::path& file);
    /// Runs the files in the folder "scripts" of the user's folder, and logs their errors.
    void run_user_scripts();
    /// Returns the LuaLS annotations of what a script can use.
    [[nodiscard]] std::string annotations();

private:
    class Script;

    Session& session_;
    std::map<std::string, std::shared_ptr<Script>, std::less<>> authors_;  // By the action's name.
};

/// Returns "Align torches" for "game.align_torches".
[[nodiscard]] std::string label_from_action(std::string_view name);

}  // namespace xeditor
