#pragma once

#include <xcore/fields/value.hpp>
#include <xcore/files/user_folder.hpp>
#include <xgame/settings.hpp>
#include <xscript/controls.hpp>

#include <map>

namespace play {

/// Keeps a player's settings, bindings and saves. It gives the game's script the table `settings`,
/// and `game.set_name`, `game.save`, `game.load` and `game.saved`.
class UserFiles {
public:
    /// The files are in `folder`, or else in the system's folders for a game of that name.
    UserFiles(xscript::Scripts& scripts, xscript::Controls& controls, std::string name,
              std::optional<std::filesystem::path> folder);
    UserFiles(const UserFiles&) = delete;
    UserFiles& operator=(const UserFiles&) = delete;

    /// Reads and writes what has been asked for. Call it once a frame, outside the ticks. A file
    /// that cannot be used gives a warning.
    void update();
    /// Writes the settings that `update` has held back, because they were still changing.
    void flush();

    [[nodiscard]] const std::string& name() const { return name_; }

private:
    struct Request {
        bool saves = false;
        std::string slot{};
        xcore::Value summary{};
    };

    void expose_settings();
    void expose_saves();
    [[nodiscard]] std::filesystem::path folder(xcore::UserFolder kind);
    [[nodiscard]] std::filesystem::path save_path(const std::string& slot);
    [[nodiscard]] xcore::Value setting(const std::string& name, const xcore::Value& fallback);
    void read(const xgame::Setting& setting);
    void follow_bindings();
    void serve(const Request& request);

    xscript::Scripts* scripts_;
    xgame::Actions* actions_;
    std::string name_;
    std::optional<std::filesystem::path> folder_;
    bool has_used_name_ = false;

    std::map<std::string, xcore::Value> settings_;
    std::map<std::string, std::string> unwritten_;
    std::vector<std::vector<xcore::Button>> bindings_;  // As they were last seen.
    bool has_own_bindings_ = false;
    bool has_unwritten_bindings_ = false;
    int quiet_frames_ = 0;
    std::vector<Request> requests_;
};

}  // namespace play
