#include <xcore/input/input.hpp>

#include <xcore/error.hpp>

#include "input/button_numbers.hpp"

#include <algorithm>
#include <utility>

namespace xcore {
namespace {

constexpr float stick_dead_zone = 0.15F;
constexpr float tilt_goes_down = 0.5F;
constexpr float tilt_comes_up = 0.35F;

// The direction in which an axis is pushed when it has this sign.
Tilt tilt_of(GamepadAxis axis, bool positive) {
    const int number = static_cast<int>(axis);
    return static_cast<Tilt>(axis >= GamepadAxis::left_trigger ? number + 4
                                                               : 2 * number + (positive ? 1 : 0));
}

// What is beyond the dead zone is stretched to start from 0.
float beyond_dead_zone(float travel, float dead_zone) {
    return std::clamp((travel - dead_zone) / (1.0F - dead_zone), 0.0F, 1.0F);
}

// A round dead zone keeps the stick's direction.
float stick_axis(const std::array<float, 6>& axes, std::size_t index, float dead_zone) {
    const float travel = std::hypot(axes[index], axes[index ^ 1U]);
    const float beyond = beyond_dead_zone(travel, dead_zone);
    return beyond > 0.0F ? axes[index] / travel * beyond : 0.0F;
}

std::string utf8_of(char32_t character) {
    if (character > 0x10FFFF || (character >= 0xD800 && character <= 0xDFFF)) {
        character = U'\uFFFD';
    }
    constexpr std::array<char32_t, 3> length_limits{0x80, 0x800, 0x10000};
    constexpr std::array<unsigned, 4> lead_marks{0x00, 0xC0, 0xE0, 0xF0};
    auto trailing = std::ranges::upper_bound(length_limits, character) - length_limits.begin();
    std::string bytes(1, static_cast<char>(lead_marks.at(trailing) | character >> (6 * trailing)));
    while (trailing-- > 0) {
        bytes += static_cast<char>(0x80U | (character >> (6 * trailing) & 0x3FU));
    }
    return bytes;
}

// Keys are marked with capitals. This knows those of Latin-1, Greek and Cyrillic.
std::string key_cap(std::string_view text) {
    const auto byte = [text](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    char32_t letter = text.size() == 1 ? byte(0) : 0;
    if (text.size() == 2 && byte(0) >= 0xC2) {
        letter = (byte(0) & 0x1FU) << 6U | (byte(1) & 0x3FU);
    }
    const auto within = [letter](char32_t first, char32_t last) {
        return letter >= first && letter <= last && letter != 0xF7 && letter != 0x3C2;
    };
    if (within('a', 'z') || within(0xE0, 0xFE) || within(0x3B1, 0x3C9) || within(0x430, 0x44F)) {
        return utf8_of(letter - 0x20);
    }
    return within(0x450, 0x45F) ? utf8_of(letter - 0x50) : std::string(text);
}

}  // namespace

bool Input::pressed(Button button) const {
    unread_.pressed.reset(button.index_);
    return events_.pressed[button.index_];
}

bool Input::released(Button button) const {
    unread_.released.reset(button.index_);
    return events_.released[button.index_];
}

std::optional<Button> Input::any_pressed() const {
    for (std::size_t index = 0; index < Button::count; ++index) {
        if (pressed(Button::at(index))) {
            return Button::at(index);
        }
    }
    return std::nullopt;
}

std::string_view Input::name_of(Button button) const {
    if (button.index_ < key_names_.size() && !key_names_[button.index_].empty()) {
        return key_names_[button.index_];
    }
    const std::string_view name = to_string(button);
    return name.starts_with("Digit") ? name.substr(name.size() - 1) : name;
}

glm::vec2 Input::cursor_motion() const {
    unread_.cursor_motion = glm::vec2(0.0F);
    return events_.cursor_motion;
}

float Input::motion(Button button) const {
    const std::optional<MouseMotion> direction = button.mouse_motion();
    if (!direction || cursor_claimed()) {
        return 0.0F;
    }
    const auto number = static_cast<int>(*direction);
    const float along = cursor_motion()[number / 2];
    return std::max(0.0F, number % 2 == 0 ? -along : along);
}

glm::vec2 Input::wheel() const {
    unread_.wheel = glm::vec2(0.0F);
    return events_.wheel;
}

std::string_view Input::text() const {
    unread_.text.clear();
    return events_.text;
}

bool Input::gamepad_connected(int gamepad) const {
    return gamepads_[checked_gamepad(gamepad)].connected;
}

float Input::axis(GamepadAxis axis, int gamepad) const {
    const Button more(tilt_of(axis, true), gamepad);
    if (axis >= GamepadAxis::left_trigger) {
        return value(more, 0.0F);
    }
    return value(more, stick_dead_zone) - value({tilt_of(axis, false), gamepad}, stick_dead_zone);
}

float Input::value(Button button, float dead_zone) const {
    if (!(dead_zone >= 0.0F && dead_zone < 1.0F)) {
        reject("a dead zone must be at least 0 and less than 1, not ", dead_zone);
    }
    const std::optional<Tilt> tilt = button.tilt();
    if (!tilt || claim_.buttons[button.index_]) {
        return held(button) ? 1.0F : 0.0F;
    }
    const auto& axes = gamepads_[button.gamepad().value_or(0)].axes;
    const auto number = static_cast<std::size_t>(*tilt);
    if (*tilt < Tilt::left_trigger) {
        const float along = stick_axis(axes, number / 2, dead_zone);
        return std::max(number % 2 == 0 ? -along : along, 0.0F);
    }
    // A trigger that was pulled for a claim must not fire once that has ended. A stick may steer.
    return is_down(button) == held(button) ? beyond_dead_zone(axes[number - 4], dead_zone) : 0.0F;
}

std::string Input::clipboard() const {
    const char* text = read_clipboard_ != nullptr ? read_clipboard_() : clipboard_.c_str();
    return text != nullptr ? text : "";
}

void Input::set_clipboard(std::string_view text) {
    clipboard_ = text;
    if (write_clipboard_ != nullptr) {
        write_clipboard_(clipboard_.c_str());
    }
}

void Input::claim(const InputClaim& claim) {
    claim_.areas.assign(claim.areas.begin(), claim.areas.end());
    claim_.text = claim.keyboard;
    claim_.mouse = claim.mouse;
    claim_.renewed = true;
    for (std::size_t index = 0; index < Button::count; ++index) {
        claim_.buttons[index] = (claim.keyboard && index < first_mouse_button) ||
                                (claim.gamepads && index >= first_gamepad_button);
    }
    for (const Button button : claim.buttons) {
        for (int gamepad = 0; gamepad < max_gamepads; ++gamepad) {
            claim_.buttons.set(button.on_gamepad(gamepad).index_);
        }
    }
    for (std::size_t index = 0; index < Button::count; ++index) {
        set_held(index, held_[index] && !claim_.buttons[index]);
    }
    if (claim_.buttons.none() && claim_.areas.empty() && !claim_.mouse) {
        claimed_events_.clear();
    }
}

void Input::drop_claimed_events(std::size_t count) {
    const auto dropped = static_cast<std::ptrdiff_t>(std::min(count, claimed_events_.size()));
    claimed_events_.erase(claimed_events_.begin(), claimed_events_.begin() + dropped);
}

// A captured cursor points at nothing.
bool Input::cursor_claimed() const {
    const auto holds_cursor = [this](const glm::vec4& area) {
        return cursor_.x >= area.x && cursor_.y >= area.y && cursor_.x < area.z &&
               cursor_.y < area.w;
    };
    return claim_.mouse || (!cursor_captured_ && std::ranges::any_of(claim_.areas, holds_cursor));
}

void Input::age_claim() {
    if (!claim_.renewed) {
        claim({});
    }
    claim_.renewed = false;
}

void Input::divert(InputEvent event) {
    event.cursor = cursor_;
    event.shift = is_down(Key::left_shift) || is_down(Key::right_shift);
    // Windows reports AltGr, which types characters, as Control with the right Alt.
    event.control = (is_down(Key::left_control) || is_down(Key::right_control) ||
                     is_down(Key::left_super) || is_down(Key::right_super)) &&
                    !is_down(Key::right_alt);
    claimed_events_.push_back(std::move(event));
}

void Input::set_held(std::size_t index, bool held) {
    if (held_[index] != held) {
        held_[index] = held;
        for (Events* events : {&events_, &unread_}) {
            (held ? events->pressed : events->released).set(index);
        }
    }
}

void Input::send_button(Button button, bool down) {
    const std::size_t index = button.index_;
    if (down_[index] == down) {
        return;
    }
    down_[index] = down;
    const bool is_of_mouse = index >= first_mouse_button && index < first_gamepad_button;
    if (down ? claim_.buttons[index] || (is_of_mouse && cursor_claimed()) : !held_[index]) {
        divert(
            {.kind = down ? InputEvent::Kind::press : InputEvent::Kind::release, .button = button});
    } else {
        set_held(index, down);
    }
}

void Input::send_cursor(glm::vec2 position, bool jumped) {
    if (!is_finite(position)) {
        reject("the cursor's position is not finite");
    }
    if (!jumped) {
        events_.cursor_motion += position - cursor_;
        unread_.cursor_motion += position - cursor_;
    }
    cursor_ = position;
}

void Input::send_wheel(glm::vec2 notches) {
    if (!is_finite(notches)) {
        reject("the wheel's notches are not finite");
    }
    if (cursor_claimed()) {
        divert({.kind = InputEvent::Kind::wheel, .wheel = notches});
    } else {
        events_.wheel += notches;
        unread_.wheel += notches;
    }
    // A touchpad sends parts of a notch. X is positive to the left.
    part_of_notch_ += notches;
    for (const auto& [direction, turned] :
         {std::pair(Wheel::left, part_of_notch_.x), std::pair(Wheel::right, -part_of_notch_.x),
          std::pair(Wheel::up, part_of_notch_.y), std::pair(Wheel::down, -part_of_notch_.y)}) {
        if (turned >= 1.0F) {
            send_button(direction, true);
            send_button(direction, false);
        }
    }
    part_of_notch_ -= glm::trunc(part_of_notch_);
}

void Input::type(std::string_view character) {
    if (claim_.text) {
        divert({.kind = InputEvent::Kind::text, .text = std::string(character)});
    } else {
        events_.text += character;
        unread_.text += character;
    }
}

void Input::send_character(char32_t character) {
    type(utf8_of(character));
}

void Input::send_text(std::string_view text) {
    for (std::size_t first = 0, end = 0; first < text.size(); first = end) {
        do {
            ++end;
        } while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U);
        type(text.substr(first, end - first));
    }
}

void Input::send_axis(GamepadAxis axis, float value, int gamepad) {
    if (!std::isfinite(value)) {
        reject("the value of a gamepad's axis is not finite");
    }
    const auto push = [this](Button button, float travel) {
        send_button(button, travel >= (is_down(button) ? tilt_comes_up : tilt_goes_down));
    };
    push({tilt_of(axis, true), gamepad}, value);
    if (axis < GamepadAxis::left_trigger) {
        push({tilt_of(axis, false), gamepad}, -value);
    }
    gamepads_[gamepad].axes[static_cast<std::size_t>(axis)] = value;
}

void Input::send_gamepad_connected(bool connected, int gamepad) {
    gamepads_[checked_gamepad(gamepad)].connected = connected;
    if (connected) {
        return;
    }
    gamepads_[gamepad].axes = {};
    for (std::size_t index = 0; index < buttons_per_gamepad; ++index) {
        send_button(Button::at(first_gamepad_button + index).on_gamepad(gamepad), false);
    }
}

void Input::send_focus(bool focused) {
    focused_ = focused;
    if (focused) {
        return;
    }
    for (std::size_t index = 0; index < first_gamepad_button; ++index) {
        send_button(Button::at(index), false);
    }
    claimed_events_.clear();  // Those releases are not clicks.
}

void Input::send_key_name(Key key, std::string_view character) {
    key_names_.resize(first_mouse_button);
    key_names_[Button(key).index_] = key_cap(character);
}

void Input::begin_frame() {
    events_.clear();
    unread_.clear();
    age_claim();
}

void Input::Events::clear() {
    pressed.reset();
    released.reset();
    cursor_motion = wheel = glm::vec2(0.0F);
    text.clear();
}

}  // namespace xcore
