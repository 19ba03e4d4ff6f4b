#include <xcore/input/keymap.hpp>

#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>

#include <algorithm>

namespace xcore {
namespace {

bool has_button(const std::vector<Button>& buttons, Button button) {
    return std::ranges::find(buttons, button) != buttons.end();
}

bool share_a_group(const Action& first, const Action& second) {
    return first.group == second.group || first.group.empty() || second.group.empty();
}

std::string label_from(std::string name) {
    std::ranges::replace(name, '_', ' ');
    if (name[0] >= 'a' && name[0] <= 'z') {
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
    }
    return name;
}

}  // namespace

Keymap::Keymap(std::vector<Action> actions) : actions_(std::move(actions)) {
    for (Action& action : actions_) {
        if (action.name.empty() || place_of(action.name) != defaults_.size()) {
            reject("the action '", action.name, "' has an empty or repeated name");
        }
        action.label = action.label.empty() ? label_from(action.name) : action.label;
        bind(action.name, action.buttons);
        defaults_.push_back(action.buttons);
    }
}

std::size_t Keymap::place_of(std::string_view name) const {
    if (const auto found = std::ranges::find(actions_, name, &Action::name);
        found != actions_.end()) {
        return static_cast<std::size_t>(found - actions_.begin());
    }
    detail::NameIndex names;
    for (const Action& action : actions_) {
        names.push_back(action.name);
    }
    return names.at(name, "action");
}

const Action& Keymap::action(std::string_view name) const {
    return actions_[place_of(name)];
}

void Keymap::bind(std::string_view name, std::vector<Button> buttons) {
    Action& action = actions_[place_of(name)];
    auto end = buttons.begin();
    for (const Button button : buttons) {
        if (std::find(buttons.begin(), end, button.on_gamepad(0)) == end) {
            *end++ = button.on_gamepad(0);
        }
    }
    buttons.erase(end, buttons.end());
    action.buttons = std::move(buttons);
}

std::span<const Button> Keymap::default_buttons(std::string_view name) const {
    return defaults_[place_of(name)];
}

void Keymap::reset() {
    for (std::size_t place = 0; place < actions_.size(); ++place) {
        actions_[place].buttons = defaults_[place];
    }
}

const Action* Keymap::conflict(std::string_view name, Button button) const {
    const Action& own = action(name);
    const auto found = std::ranges::find_if(actions_, [&](const Action& other) {
        return &other != &own && share_a_group(own, other) &&
               has_button(other.buttons, button.on_gamepad(0));
    });
    return found != actions_.end() ? &*found : nullptr;
}

std::vector<BindingConflict> Keymap::conflicts() const {
    std::vector<BindingConflict> found;
    for (auto first = actions_.begin(); first != actions_.end(); ++first) {
        for (auto second = first + 1; second != actions_.end(); ++second) {
            for (const Button button : first->buttons) {
                if (share_a_group(*first, *second) && has_button(second->buttons, button)) {
                    found.push_back({button, first->name, second->name});
                }
            }
        }
    }
    return found;
}

}  // namespace xcore
