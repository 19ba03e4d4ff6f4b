#pragma once

#include <xcore/input/button.hpp>

#include <span>
#include <string>
#include <vector>

namespace xcore {

/// Something that the player can do, and the buttons that do it.
struct Action {
    std::string name;  ///< What code and the settings file call it.
    std::vector<Button> buttons{};
    std::string label{};  ///< What a menu calls it. By default "turn_left" is "Turn left".
    /// Actions of different groups, such as "walking" and "driving", may share a button. One with
    /// no group conflicts with all.
    std::string group{};
};

/// A button that two actions both have. The names are valid for as long as the keymap is.
struct BindingConflict {
    Button button;
    std::string_view first;
    std::string_view second;
};

/// Says which buttons are bound to which actions. `xgame::Actions` is one, a settings file stores
/// it, and `xgfx::Ui::key_binder` edits it. A gamepad's button is bound without its pad's number. A
/// name that no action has throws `not_found` with the nearest names.
class Keymap {
public:
    /// The actions' buttons are their defaults. Throws if a name is empty or repeated.
    explicit Keymap(std::vector<Action> actions);

    /// Returns the actions in the order in which they were given, with their present buttons.
    [[nodiscard]] std::span<const Action> actions() const { return actions_; }
    [[nodiscard]] const Action& action(std::string_view name) const;

    /// Replaces an action's buttons. Of a button that is repeated, the first is kept.
    void bind(std::string_view name, std::vector<Button> buttons);
    [[nodiscard]] std::span<const Button> default_buttons(std::string_view name) const;
    /// Gives every action its default buttons again.
    void reset();

    /// Returns another action that conflicts with this one if it has `button`, or else null.
    [[nodiscard]] const Action* conflict(std::string_view name, Button button) const;
    [[nodiscard]] std::vector<BindingConflict> conflicts() const;

private:
    [[nodiscard]] std::size_t place_of(std::string_view name) const;

    std::vector<Action> actions_;
    std::vector<std::vector<Button>> defaults_;
};

}  // namespace xcore
