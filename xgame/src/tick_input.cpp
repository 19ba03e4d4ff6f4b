#include <xgame/tick_input.hpp>

#include <xcore/error.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace xgame {
namespace {

void check_control_value(float value) {
    if (!(value >= -1.0F && value <= 1.0F)) {
        xcore::reject("a control's value must be from -1 to 1, not ", value);
    }
}

}  // namespace

std::size_t Control::number() const {
    if (value_ < 0 || std::cmp_greater_equal(value_, max_controls)) {
        xcore::reject("a control must be from 0 to ", max_controls - 1, ", not ", value_);
    }
    return static_cast<std::size_t>(value_);
}

void TickInput::feed(Control control, bool held, bool pressed) {
    record(control, held, pressed, held && !pressed, held || pressed ? 1.0F : 0.0F);
}

void TickInput::feed_value(Control control, float value) {
    check_control_value(value);
    const bool held = std::abs(value) >= 0.5F;
    record(control, held, false, held, value);
}

// `stayed_down` tells a press of a second button from a release and a press of the only one.
void TickInput::record(Control control, bool held, bool pressed, bool stayed_down, float value) {
    State& state = states_[control.number()];
    if (state.down && !stayed_down) {
        ++state.waiting_releases;
    }
    if (pressed || (held && !state.down)) {
        ++state.waiting_presses;
        state.waiting_releases += held ? 0 : 1;
        state.pressed_value = value;
    }
    state.down = held;
    state.value = pressed && !held ? 0.0F : value;
}

void TickInput::next_tick() {
    for (State& state : states_) {
        ControlState& seen = state.seen;
        seen.pressed = state.waiting_presses > 0;
        state.waiting_presses -= seen.pressed ? 1 : 0;
        seen.held = state.down || seen.pressed;
        seen.released = state.waiting_releases > 0;
        state.waiting_releases -= seen.released ? 1 : 0;
        seen.value = seen.pressed && !state.down ? state.pressed_value : state.value;
        seen.motion = std::exchange(state.waiting_motion, 0.0F);
    }
}

glm::vec2 TickInput::vector(Control x, Control y) const {
    const glm::vec2 both(value(x), value(y));
    return both / std::max(glm::length(both), 1.0F);
}

void TickInput::set_state(Control control, const ControlState& state) {
    check_control_value(state.value);
    if (!std::isfinite(state.motion)) {
        xcore::reject("a control's motion is not finite");
    }
    states_[control.number()].seen = state;
}

}  // namespace xgame
