#include "window/key_bindings.hpp"

#include <algorithm>

namespace xeditor {

void KeyBindings::apply() {
    for (Action& action : session_.actions()) {
        const auto binding =
            std::ranges::find(settings_.shortcuts, action.name, &Settings::Binding::action);
        if (binding != settings_.shortcuts.end()) {
            own_.try_emplace(&action, action.shortcut);
            action.shortcut = binding->keys;
        } else if (auto own = own_.extract(&action)) {
            action.shortcut = std::move(own.mapped());
        }
    }
}

void KeyBindings::set(const std::string& action, const std::optional<std::string>& keys) {
    const std::string name = session_.action(action).name;
    const std::optional<Shortcut> shortcut = parse_shortcut(keys.value_or(""));
    if (keys && !keys->empty() && !shortcut) {
        xcore::reject("'", *keys, "' is not a shortcut such as Ctrl+Shift+K");
    }
    std::erase_if(settings_.shortcuts,
                  [&name](const Settings::Binding& binding) { return binding.action == name; });
    if (keys) {
        settings_.shortcuts.push_back({name, shortcut ? to_string(*shortcut) : ""});
    }
    apply();
}

const Action* KeyBindings::find(const Shortcut& shortcut) const {
    const Action* found = nullptr;
    bool is_bound = false;
    for (const Action& action : session_.actions()) {
        if (session_.applies(action) && parse_shortcut(action.shortcut) == shortcut) {
            is_bound = true;
            if ((found == nullptr || is_changed(action)) && session_.is_enabled(action)) {
                found = &action;
            }
        }
    }
    // Two habits from other programs work too, unless their keys have been given a use.
    if (!is_bound && shortcut == Shortcut{xcore::Key::y, true}) {
        return find({xcore::Key::z, true, true});
    }
    if (!is_bound && shortcut == Shortcut{xcore::Key::backspace}) {
        return find({xcore::Key::del});
    }
    return found;
}

std::string KeyBindings::rivals_of(const Action& action) const {
    const std::optional<Shortcut> shortcut = parse_shortcut(action.shortcut);
    std::string labels;
    for (const Action& other : session_.actions()) {
        if (shortcut && other.name != action.name && session_.applies(other) &&
            parse_shortcut(other.shortcut) == shortcut) {
            labels += (labels.empty() ? "" : ", ") + other.label;
        }
    }
    return labels;
}

}  // namespace xeditor
