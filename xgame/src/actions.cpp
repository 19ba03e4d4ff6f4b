#include <xgame/actions.hpp>

#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>

#include <algorithm>
#include <utility>

namespace xgame {

Actions::Actions(std::vector<xcore::Action> actions, ActionsOptions options)
    : Keymap(std::move(actions)),
      options_(std::move(options)),
      states_(Keymap::actions().size() + options_.axes.size()) {
    if (states_.size() > max_controls) {
        xcore::fail(xcore::ErrorCode::too_large, "there are ", states_.size(),
                    " actions and axes; the limit is ", max_controls);
    }
    std::size_t number = Keymap::actions().size();
    for (const ActionAxis& axis : options_.axes) {
        if (axis.name.empty() || (*this)[axis.name].number() != number++) {
            xcore::reject("the axis '", axis.name, "' has an empty or repeated name");
        }
        xcore::with_context(xcore::concat("the axis '", axis.name, "'"), [&] {
            static_cast<void>(action(axis.negative));
            static_cast<void>(action(axis.positive));
        });
    }
    set_devices(options_.devices);
    set_dead_zones(options_.stick_dead_zone, options_.trigger_dead_zone);
}

void Actions::set_devices(const PlayerDevices& devices) {
    if (devices.gamepad < no_gamepad || devices.gamepad >= xcore::max_gamepads) {
        xcore::reject("a player's gamepad must be any_gamepad, no_gamepad or from 0 to ",
                      xcore::max_gamepads - 1, ", not ", devices.gamepad);
    }
    options_.devices = devices;
}

void Actions::set_dead_zones(float stick, float trigger) {
    for (const float dead_zone : {stick, trigger}) {
        if (!(dead_zone >= 0.0F && dead_zone < 1.0F)) {
            xcore::reject("a dead zone must be at least 0 and less than 1, not ", dead_zone);
        }
    }
    options_.stick_dead_zone = stick;
    options_.trigger_dead_zone = trigger;
}

Control Actions::operator[](std::string_view name) const {
    const auto name_of = [this](std::size_t number) -> const std::string& {
        return number < actions().size() ? actions()[number].name
                                         : options_.axes[number - actions().size()].name;
    };
    for (std::size_t number = 0; number < states_.size(); ++number) {
        if (name_of(number) == name) {
            return Control(number);
        }
    }
    xcore::detail::NameIndex names;
    for (std::size_t number = 0; number < states_.size(); ++number) {
        names.push_back(name_of(number));
    }
    return Control(names.at(name, "action or axis"));
}

const Actions::State& Actions::state(Control control) const {
    if (control.number() >= states_.size()) {
        xcore::reject("there is no control ", control.number(), " among ", states_.size(),
                      " actions and axes");
    }
    return states_[control.number()];
}

glm::vec2 Actions::vector(Control x, Control y) const {
    const glm::vec2 both(value(x), value(y));
    return both / std::max(glm::length(both), 1.0F);
}

std::optional<xcore::Button> Actions::hint(std::string_view name) const {
    const std::vector<xcore::Button>& buttons = action(name).buttons;
    const bool uses_gamepad = used_gamepad_ || !options_.devices.keyboard;
    for (const xcore::Button button : buttons) {
        if (button.gamepad().has_value() == uses_gamepad) {
            return button;
        }
    }
    return buttons.empty() ? std::nullopt : std::optional(buttons.front());
}

void Actions::read(const xcore::Input& input, xcore::Button button, State& state) {
    const bool held = input.held(button);
    const bool pressed = input.pressed(button);
    const bool is_trigger = button.tilt() >= xcore::Tilt::left_trigger;
    const float dead_zone = is_trigger ? options_.trigger_dead_zone : options_.stick_dead_zone;
    const float value = pressed && !held ? 1.0F : input.value(button, dead_zone);
    // A dead zone can reach beyond the place where a tilt goes down.
    if (value == 0.0F && button.tilt()) {
        return;
    }
    state.value = std::max(state.value, value);
    state.motion += input.motion(button);
    state.held |= held;
    state.pressed |= pressed;
    state.stayed_down |= held && !pressed;
    if (pressed) {
        used_gamepad_ = button.gamepad();
    }
}

Actions::State Actions::read(const xcore::Input& input, const xcore::Action& action) {
    State state;
    const PlayerDevices& devices = options_.devices;
    for (const xcore::Button button : action.buttons) {
        if (!button.gamepad()) {
            if (devices.keyboard) {
                read(input, button, state);
            }
            continue;
        }
        for (int gamepad = 0; gamepad < xcore::max_gamepads; ++gamepad) {
            if (devices.gamepad == any_gamepad || devices.gamepad == gamepad) {
                read(input, button.on_gamepad(gamepad), state);
            }
        }
    }
    return state;
}

void Actions::update(const xcore::Input& input) {
    auto next = states_.begin();
    const auto advance = [&next](State now) {
        now.stayed_down &= next->held;
        now.pressed |= now.held && !now.stayed_down;
        now.released = (next->held && !now.stayed_down) || (now.pressed && !now.held);
        *next++ = now;
    };
    for (const xcore::Action& action : actions()) {
        advance(input.focused() ? read(input, action) : State());
    }
    for (const ActionAxis& axis : options_.axes) {
        const State& less = state((*this)[axis.negative]);
        const State& more = state((*this)[axis.positive]);
        advance({{.value = more.value - less.value,
                  .held = less.held || more.held,
                  .pressed = less.pressed || more.pressed,
                  .motion = more.motion - less.motion},
                 less.stayed_down || more.stayed_down});
    }
    const bool is_connected = used_gamepad_ && input.gamepad_connected(*used_gamepad_);
    lost_gamepad_ = std::exchange(was_connected_, is_connected) && used_gamepad_ && !is_connected;
}

void Actions::update(const xcore::Input& input, TickInput& ticks) {
    update(input);
    for (std::size_t number = 0; number < states_.size(); ++number) {
        const State& now = states_[number];
        ticks.record(Control(number), now.held, now.pressed, now.stayed_down, now.value);
        ticks.states_.at(number).waiting_motion += now.motion;
    }
}

}  // namespace xgame
