#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace xgame {

inline constexpr std::size_t max_controls = 128;

/// Something that the player can do, named by a value of the game's own enum. A value outside 0 to
/// `max_controls` - 1 throws where it is used.
class Control {
public:
    template <typename Enum>
        requires std::is_enum_v<Enum>
    Control(Enum value) : value_(static_cast<std::int64_t>(value)) {}

private:
    friend class TickInput;
    [[nodiscard]] std::size_t index() const;
    std::int64_t value_;
};

/// Carries presses from frames to ticks. Each is seen by exactly one tick, whether a frame has many
/// ticks or none. Several presses between two ticks are seen by as many ticks in a row.
class TickInput {
public:
    /// Once a frame for each control. `pressed` says that it went down since the last frame, which
    /// is only needed for a tap that is already over.
    void feed(Control control, bool held, bool pressed = false);

    /// The same from a `mingl::Input`, for a control that any of `buttons` works.
    template <typename Input, typename... Buttons>
        requires std::is_class_v<Input>
    void feed(Control control, const Input& input, Buttons... buttons) {
        static_assert(sizeof...(Buttons) > 0, "name at least one button");
        feed(control, (input.held(buttons) || ...), (input.pressed(buttons) || ...));
    }

    /// Before each tick. A `StateStack` does this for its own.
    void next_tick();

    /// Also true for the tick that sees a tap.
    [[nodiscard]] bool held(Control control) const { return states_[control.index()].held; }
    [[nodiscard]] bool pressed(Control control) const { return states_[control.index()].pressed; }
    /// A tap is pressed and released in one tick.
    [[nodiscard]] bool released(Control control) const { return states_[control.index()].released; }

private:
    struct State {
        std::uint32_t waiting_presses = 0;
        bool down = false;  // As last fed. The rest is what this tick sees.
        bool held = false;
        bool pressed = false;
        bool released = false;
    };

    std::array<State, max_controls> states_{};
};

}  // namespace xgame
