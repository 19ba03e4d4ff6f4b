#include <xgame/tick_input.hpp>

#include <xcore/error.hpp>

#include <utility>

namespace xgame {

std::size_t Control::index() const {
    if (value_ < 0 || std::cmp_greater_equal(value_, max_controls)) {
        xcore::reject("a control must be from 0 to ", max_controls - 1, ", not ", value_);
    }
    return static_cast<std::size_t>(value_);
}

void TickInput::feed(Control control, bool held, bool pressed) {
    State& state = states_[control.index()];
    if (pressed || (held && !state.down)) {
        ++state.waiting_presses;
    }
    state.down = held;
}

void TickInput::next_tick() {
    for (State& state : states_) {
        const bool was_down = state.held && !state.released;
        state.pressed = state.waiting_presses > 0;
        state.waiting_presses -= state.pressed ? 1 : 0;
        state.held = state.down || state.pressed;
        state.released = !state.down && (was_down || state.pressed);
    }
}

}  // namespace xgame
