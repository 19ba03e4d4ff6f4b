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
    record(control, held, pressed, held && !pressed);
}

// `stayed_down` tells a press of a second button from a release and a press of the only one.
void TickInput::record(Control control, bool held, bool pressed, bool stayed_down) {
    State& state = states_[control.index()];
    if (state.down && !stayed_down) {
        ++state.waiting_releases;
    }
    if (pressed || (held && !state.down)) {
        ++state.waiting_presses;
        state.waiting_releases += held ? 0 : 1;
    }
    state.down = held;
}

void TickInput::next_tick() {
    for (State& state : states_) {
        state.pressed = state.waiting_presses > 0;
        state.waiting_presses -= state.pressed ? 1 : 0;
        state.held = state.down || state.pressed;
        state.released = state.waiting_releases > 0;
        state.waiting_releases -= state.released ? 1 : 0;
    }
}

}  // namespace xgame
