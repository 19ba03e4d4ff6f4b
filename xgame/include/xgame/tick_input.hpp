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

/// Carries presses and releases from frames to ticks. Each is seen by exactly one tick, whether a
/// frame has many ticks or none. Several between two ticks are seen by as many ticks in a row.
class TickInput {
public:
    /// Once a frame for each control. `pressed` says that it went down since the last frame, which
    /// is only needed for a tap that is already over, or a release and a press in one frame.
    void feed(Control control, bool held, bool pressed = false);

    /// The same from a `mingl::Input`, for a control that any of `buttons` works.
    template <typename Input, typename... Buttons>
        requires std::is_class_v<Input>
    void feed(Control control, const Input& input, Buttons... buttons) {
        static_assert(sizeof...(Buttons) > 0, "name at least one button");
        const bool stayed_down = ((input.held(buttons) && !input.pressed(buttons)) || ...);
        record(control, (input.held(buttons) || ...), (input.pressed(buttons) || ...), stayed_down);
    }

    /// Before each tick. A `StateStack` does this for its own.
    void next_tick();

    /// Also true for the tick that sees a tap.
    [[nodiscard]] bool held(Control control) const { return states_[control.index()].held; }
    [[nodiscard]] bool pressed(Control control) const { return states_[control.index()].pressed; }
    /// One tick may see both: a tap, or a held control that was let go and pressed again.
    [[nodiscard]] bool released(Control control) const { return states_[control.index()].released; }

private:
    struct State {
        std::uint32_t waiting_presses = 0;
        std::uint32_t waiting_releases = 0;
        bool down = false;  // As last fed. The rest is what this tick sees.
        bool held = false;
        bool pressed = false;
        bool released = false;
    };

    void record(Control control, bool held, bool pressed, bool stayed_down);

    std::array<State, max_controls> states_{};
};

}  // namespace xgame
