#pragma once

#include <xcore/geometry/math.hpp>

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
    explicit Control(std::size_t number) : value_(static_cast<std::int64_t>(number)) {}

    [[nodiscard]] std::size_t number() const;

private:
    std::int64_t value_;
};

/// All that a tick sees of one control.
struct ControlState {
    float value = 0.0F;
    bool held = false;
    bool pressed = false;
    bool released = false;
    float motion = 0.0F;  ///< The pixels that the mouse has moved it.

    friend bool operator==(const ControlState&, const ControlState&) = default;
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
        const bool is_held = (input.held(buttons) || ...);
        const bool is_pressed = (input.pressed(buttons) || ...);
        record(control, is_held, is_pressed, stayed_down, is_held || is_pressed ? 1.0F : 0.0F);
    }

    /// Feeds an analogue value from -1 to 1, which is held from half way on. Throws for another.
    void feed_value(Control control, float value);

    /// Before each tick. A `StateStack` does this for its own.
    void next_tick();

    /// Also true for the tick that sees a tap.
    [[nodiscard]] bool held(Control control) const { return state(control).held; }
    [[nodiscard]] bool pressed(Control control) const { return state(control).pressed; }
    /// One tick may see both: a tap, or a held control that was let go and pressed again.
    [[nodiscard]] bool released(Control control) const { return state(control).released; }
    /// Returns the latest value from -1 to 1, which for a button is 1 while it is held. The tick
    /// that sees a tap sees the value that it was pressed with.
    [[nodiscard]] float value(Control control) const { return state(control).value; }
    /// Returns the pixels that the mouse has moved an action or an axis since the tick before.
    [[nodiscard]] float motion(Control control) const { return state(control).motion; }
    /// Returns two values as a vector that is at most 1 long.
    [[nodiscard]] glm::vec2 vector(Control x, Control y) const;

    /// Returns all that this tick sees of a control, for a replay or a server to `set_state`.
    [[nodiscard]] const ControlState& state(Control control) const {
        return states_[control.number()].seen;
    }
    /// Replaces that until the next `next_tick`. Throws for a value that is not from -1 to 1, or a
    /// motion that is not finite.
    void set_state(Control control, const ControlState& state);

private:
    friend class Actions;

    struct State {
        std::uint32_t waiting_presses = 0;
        std::uint32_t waiting_releases = 0;
        float waiting_motion = 0.0F;
        bool down = false;  // As last fed, and so is the next.
        float value = 0.0F;
        float pressed_value = 0.0F;
        ControlState seen{};  // By this tick.
    };

    void record(Control control, bool held, bool pressed, bool stayed_down, float value);

    std::array<State, max_controls> states_{};
};

}  // namespace xgame
