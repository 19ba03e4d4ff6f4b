#pragma once

#include <xcore/input/keymap.hpp>

#include <cfloat>
#include <climits>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <variant>

namespace xgame {

namespace detail {
class SettingsFile;
}

/// Ties a name in a settings file to a variable, which must outlive it. A name is made of letters,
/// digits, `_`, `.` and `-`, and its case does not matter.
class Setting {
public:
    Setting(std::string name, bool& value);
    Setting(std::string name, int& value, int lowest = INT_MIN, int highest = INT_MAX);
    Setting(std::string name, float& value, float lowest = -FLT_MAX, float highest = FLT_MAX);
    /// One line of UTF-8.
    Setting(std::string name, std::string& value);
    /// Stores each action's buttons in a line of its own. With the prefix `key`, that may be
    /// `key.jump = Space, Pad A`. An unknown button is logged with its line, and does not throw.
    Setting(std::string prefix, xcore::Keymap& keymap);

private:
    friend class detail::SettingsFile;

    std::string name_;
    std::variant<bool*, int*, float*, std::string*> variable_;
    double lowest_ = 0.0;
    double highest_ = 0.0;
    xcore::Keymap* keymap_ = nullptr;  // In place of a variable.
    std::string action_;
};

/// Reads a file of `name = value` lines. A variable that it does not name keeps its value, as all
/// do if there is no such file. Unknown names are logged. A broken line or a value out of range
/// throws an `Error` that names the file and the line, and then no variable has changed.
void load_settings(const std::filesystem::path& path, std::span<const Setting> settings);
void load_settings(const std::filesystem::path& path, std::initializer_list<Setting> settings);

/// Writes the variables, and keeps the file's comments, order and unknown names. It throws, and
/// leaves the file alone, if `load_settings` would throw for it either before or afterwards.
void save_settings(const std::filesystem::path& path, std::span<const Setting> settings);
void save_settings(const std::filesystem::path& path, std::initializer_list<Setting> settings);

}  // namespace xgame
