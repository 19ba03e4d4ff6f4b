#pragma once

#include "core/session.hpp"
#include "window/settings.hpp"
#include "window/shortcut.hpp"

#include <map>

namespace xeditor {

/// Lays the user's shortcuts over those that the actions came with.
class KeyBindings {
public:
    KeyBindings(Session& session, Settings& settings) : session_(session), settings_(settings) {}

    /// Brings the actions up to date with the settings. A script may have added or replaced some.
    void apply();
    /// Gives all actions of that name a shortcut, or with nothing their own again. Empty text is no
    /// shortcut. Throws if the text is not one.
    void set(const std::string& action, const std::optional<std::string>& keys);
    [[nodiscard]] bool is_changed(const Action& action) const { return own_.contains(&action); }

    /// Returns the enabled action that has this shortcut, or null. One that the user chose wins.
    [[nodiscard]] const Action* find(const Shortcut& shortcut) const;
    /// Returns the labels of the other actions that have its shortcut for the document in front.
    [[nodiscard]] std::string rivals_of(const Action& action) const;

private:
    Session& session_;
    Settings& settings_;
    std::map<const Action*, std::string> own_;  // The shortcuts that have been replaced.
};

}  // namespace xeditor
