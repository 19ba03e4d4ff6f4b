#pragma once

#include <xgame/tick_input.hpp>

#include <xcore/input/input.hpp>
#include <xcore/input/keymap.hpp>

namespace xgame {

/// A value from -1 to 1 that two actions push in opposite directions.
struct ActionAxis {
    std::string name;
    std::string negative;  ///< The name of an action.
    std::string positive;
};

inline constexpr int any_gamepad = -1;
inline constexpr int no_gamepad = -2;

/// What one player plays with.
struct PlayerDevices {
    bool keyboard = true;       ///< The keyboard and the mouse.
    int gamepad = any_gamepad;  ///< A gamepad's number, `any_gamepad` or `no_gamepad`.
};

struct ActionsOptions {
    std::vector<ActionAxis> axes{};
    PlayerDevices devices{};
    /// The share of a stick's way from its centre that reads as 0. It is less than 1.
    float stick_dead_zone = 0.15F;
    float trigger_dead_zone = 0.05F;
};

/// Turns one player's keys, buttons and sticks into named actions and axes. Each is also a
/// `Control`: the actions are numbered from 0 in their order, and the axes follow them, so an enum
/// in that order names them too. An unknown name or number throws.
class Actions : public xcore::Keymap {
public:
    /// Throws for a name that is empty or repeated, an axis of unknown actions, an option that is
    /// out of range, and more than `max_controls` actions and axes.
    explicit Actions(std::vector<xcore::Action> actions, ActionsOptions options = {});

    /// Reads a frame's input. While the window does not have the focus, nothing is held.
    void update(const xcore::Input& input);
    /// Does the same, and feeds every action and axis to `ticks`.
    void update(const xcore::Input& input, TickInput& ticks);

    /// Returns the control with that name, for reading a `TickInput`.
    [[nodiscard]] Control operator[](std::string_view name) const;

    /// Tells whether any of the action's buttons is down.
    [[nodiscard]] bool held(Control control) const { return state(control).held; }
    [[nodiscard]] bool held(std::string_view name) const { return held((*this)[name]); }
    /// Tells whether one of them went down in this frame. A tap is both pressed and released.
    [[nodiscard]] bool pressed(Control control) const { return state(control).pressed; }
    [[nodiscard]] bool pressed(std::string_view name) const { return pressed((*this)[name]); }
    [[nodiscard]] bool released(Control control) const { return state(control).released; }
    [[nodiscard]] bool released(std::string_view name) const { return released((*this)[name]); }
    /// Returns 0 to 1 for an action, and -1 to 1 for an axis. A key gives all or nothing.
    [[nodiscard]] float value(Control control) const { return state(control).value; }
    [[nodiscard]] float value(std::string_view name) const { return value((*this)[name]); }
    /// Returns the pixels that the mouse has moved an action or an axis in this frame, through a
    /// `MouseMotion`. Unlike a value, this is a distance, so do not multiply it by the time.
    [[nodiscard]] float motion(Control control) const { return state(control).motion; }
    [[nodiscard]] float motion(std::string_view name) const { return motion((*this)[name]); }
    /// Returns two axes as a vector that is at most 1 long, so two keys are no faster than one.
    [[nodiscard]] glm::vec2 vector(Control x, Control y) const;
    [[nodiscard]] glm::vec2 vector(std::string_view x, std::string_view y) const {
        return vector((*this)[x], (*this)[y]);
    }

    /// Returns the button to name in a hint such as "Press E": the action's first on the kind of
    /// device that the player used last, or else its first. It is empty if the action has none.
    [[nodiscard]] std::optional<xcore::Button> hint(std::string_view name) const;
    /// Is true in the frame in which the gamepad that the player was using is unplugged.
    [[nodiscard]] bool lost_gamepad() const { return lost_gamepad_; }

    /// These throw as the constructor does.
    void set_devices(const PlayerDevices& devices);
    void set_dead_zones(float stick, float trigger);
    [[nodiscard]] const ActionsOptions& options() const { return options_; }

private:
    struct State : ControlState {
        bool stayed_down = false;  // Some button was down in the last frame, and still is.
    };

    [[nodiscard]] const State& state(Control control) const;
    void read(const xcore::Input& input, xcore::Button button, State& state);
    [[nodiscard]] State read(const xcore::Input& input, const xcore::Action& action);

    ActionsOptions options_;
    std::vector<State> states_;
    std::optional<int> used_gamepad_;  // Empty after a key.
    bool was_connected_ = false;
    bool lost_gamepad_ = false;
};

}  // namespace xgame
