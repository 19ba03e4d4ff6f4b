#include "window/glfw_input.hpp"

#include <xcore/detail/input_access.hpp>
#include <xcore/files/files.hpp>

#include "window/pixel_mapping.hpp"

#include <GLFW/glfw3.h>

#include <optional>

namespace mingl::detail {
namespace {

// Keys that follow each other both in GLFW's numbering and in ours.
struct KeyRun {
    int first_code;
    Key first;
    Key last;
};

constexpr std::array<KeyRun, 14> key_runs{{
    {GLFW_KEY_A, Key::a, Key::z},
    {GLFW_KEY_0, Key::digit0, Key::digit9},
    {GLFW_KEY_F1, Key::f1, Key::f12},
    {GLFW_KEY_KP_0, Key::keypad0, Key::keypad_enter},
    {GLFW_KEY_ESCAPE, Key::escape, Key::end},
    {GLFW_KEY_CAPS_LOCK, Key::caps_lock, Key::pause},
    {GLFW_KEY_LEFT_SHIFT, Key::left_shift, Key::menu},
    {GLFW_KEY_SPACE, Key::space, Key::space},
    {GLFW_KEY_APOSTROPHE, Key::apostrophe, Key::apostrophe},
    {GLFW_KEY_COMMA, Key::comma, Key::slash},
    {GLFW_KEY_SEMICOLON, Key::semicolon, Key::semicolon},
    {GLFW_KEY_EQUAL, Key::equal, Key::equal},
    {GLFW_KEY_LEFT_BRACKET, Key::left_bracket, Key::right_bracket},
    {GLFW_KEY_GRAVE_ACCENT, Key::grave, Key::grave},
}};

std::optional<Key> key_for(int code) {
    for (const KeyRun& run : key_runs) {
        const int key = static_cast<int>(run.first) + code - run.first_code;
        if (code >= run.first_code && key <= static_cast<int>(run.last)) {
            return static_cast<Key>(key);
        }
    }
    return std::nullopt;
}

// Tells whether the key that has just gone down types into a field. Such strokes keep their order
// in the claim, so any number can share a frame.
bool is_typing(const Input& input, Key key) {
    const bool writes = key <= Key::digit9 || key >= Key::space || key == Key::left_shift ||
                        key == Key::right_shift;
    return writes && !input.held(key) && !input.claimed_events().empty() &&
           !input.claimed_events().back().control;
}

}  // namespace

GlfwInput::GlfwInput(GLFWwindow* window, Input& input, bool paced)
    : window_(window), input_(&input), paced_(paced) {
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* source, int code, int, int action, int) {
        queue(source, {.kind = Event::Kind::key, .code = code, .down = action != GLFW_RELEASE});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* source, int code, int action, int) {
        queue(source,
              {.kind = Event::Kind::mouse_button, .code = code, .down = action != GLFW_RELEASE});
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* source, double x, double y) {
        queue_cursor(source, {x, y}, Event::Kind::cursor);
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* source, int entered) {
        if (entered == GLFW_TRUE) {
            queue_cursor_jump(source);
        }
    });
    glfwSetScrollCallback(window, [](GLFWwindow* source, double x, double y) {
        queue(source, {.kind = Event::Kind::wheel, .amount = glm::vec2(x, y)});
    });
    glfwSetCharCallback(window, [](GLFWwindow* source, unsigned character) {
        queue(source, {.kind = Event::Kind::character, .code = static_cast<int>(character)});
    });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* source, int focused) {
        queue(source, {.kind = Event::Kind::focus, .down = focused == GLFW_TRUE});
    });
    static constexpr auto reshape = [](GLFWwindow* source) {
        static_cast<GlfwInput*>(glfwGetWindowUserPointer(source))->reshaped_ = true;
    };
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* source, int, int) { reshape(source); });
    glfwSetWindowIconifyCallback(window, [](GLFWwindow* source, int) { reshape(source); });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* source) { reshape(source); });
    glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** paths) {
        auto& drops = static_cast<GlfwInput*>(glfwGetWindowUserPointer(source))->drops_;
        for (const char* path : std::span(paths, static_cast<std::size_t>(count))) {
            drops.push_back(xcore::path_from_utf8(path));
        }
    });
    queue_cursor_jump(window);
    xcore::detail::InputAccess::set_clipboard(
        input, [] { return glfwGetClipboardString(nullptr); },
        [](const char* text) { glfwSetClipboardString(nullptr, text); });
    send_key_names();
}

void GlfwInput::deliver() {
    if (paced_) {
        deliver_one_stroke();
    }
    while (!paced_ && !events_.empty()) {
        send(events_.pop_front());
    }
    dropped_ = std::exchange(drops_, {});
    poll_gamepads();
    // GLFW does not tell when the player changes the keyboard's layout.
    if (--deliveries_to_key_names_ <= 0) {
        send_key_names();
    }
}

// A mouse button changes in a frame of its own. After a key has gone down, no other key changes.
void GlfwInput::deliver_one_stroke() {
    bool is_first = true;
    bool has_stroke = false;
    while (!events_.empty()) {
        const Event next = events_[events_.begin_index()];
        const bool is_click = next.kind == Event::Kind::mouse_button;
        const auto key = next.kind == Event::Kind::key ? key_for(next.code) : std::nullopt;
        const bool changes_key = key && input_->is_down(*key) != next.down;
        if ((is_click && !is_first) || (changes_key && has_stroke)) {
            return;
        }
        send(events_.pop_front());
        if (is_click) {
            return;
        }
        is_first = false;
        has_stroke |= changes_key && next.down && !is_typing(*input_, *key);
    }
}

// The keypad's keys would get the names of their twins on the main block.
void GlfwInput::send_key_names() {
    deliveries_to_key_names_ = 30;
    for (int code = GLFW_KEY_APOSTROPHE; code <= GLFW_KEY_GRAVE_ACCENT; ++code) {
        if (const auto key = key_for(code)) {
            const char* name = glfwGetKeyName(code, 0);
            input_->send_key_name(*key, name != nullptr ? name : "");
        }
    }
}

void GlfwInput::set_cursor_captured(bool captured) {
    glfwSetInputMode(window_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    queue_cursor_jump(window_);
}

void GlfwInput::queue(GLFWwindow* window, const Event& event) {
    static_cast<GlfwInput*>(glfwGetWindowUserPointer(window))->events_.push_back(event);
}

void GlfwInput::queue_cursor(GLFWwindow* window, glm::dvec2 position, Event::Kind kind) {
    glm::ivec2 window_size(0);
    glm::ivec2 buffer_size(0);
    glfwGetWindowSize(window, &window_size.x, &window_size.y);
    glfwGetFramebufferSize(window, &buffer_size.x, &buffer_size.y);
    queue(window, {.kind = kind, .amount = to_pixels(position, window_size, buffer_size)});
}

void GlfwInput::queue_cursor_jump(GLFWwindow* window) {
    glm::dvec2 position(0.0);
    glfwGetCursorPos(window, &position.x, &position.y);
    queue_cursor(window, position, Event::Kind::cursor_jump);
}

void GlfwInput::send(const Event& event) {
    switch (event.kind) {
    case Event::Kind::key:
        if (const auto key = key_for(event.code)) {
            input_->send_button(*key, event.down);
        }
        break;
    case Event::Kind::mouse_button:
        if (event.code <= static_cast<int>(MouseButton::forward)) {
            input_->send_button(static_cast<MouseButton>(event.code), event.down);
        }
        break;
    case Event::Kind::cursor:
    case Event::Kind::cursor_jump:
        input_->send_cursor(event.amount, event.kind == Event::Kind::cursor_jump);
        break;
    case Event::Kind::wheel:
        input_->send_wheel(event.amount);
        break;
    case Event::Kind::character:
        input_->send_character(static_cast<char32_t>(event.code));
        break;
    case Event::Kind::focus:
        input_->send_focus(event.down);
        break;
    }
}

void GlfwInput::poll_gamepads() {
    if (const std::string mappings = mappings_.take(); !mappings.empty()) {
        glfwUpdateGamepadMappings(mappings.c_str());
    }

    static_assert(GLFW_JOYSTICK_1 == 0 && GLFW_JOYSTICK_LAST == joystick_slots - 1);
    std::bitset<joystick_slots> is_gamepad;
    for (int slot = 0; slot < joystick_slots; ++slot) {
        is_gamepad[slot] = glfwJoystickIsGamepad(slot) == GLFW_TRUE;
    }
    static GamepadNumbers numbers;  // A pad has the same number in every window.
    numbers.update(is_gamepad);
    for (int gamepad = 0; gamepad < max_gamepads; ++gamepad) {
        poll_gamepad(gamepad, numbers.slot_of(gamepad));
    }
}

// Our buttons and axes are in GLFW's order.
void GlfwInput::poll_gamepad(int gamepad, std::optional<int> slot) {
    GLFWgamepadstate state{};
    const bool connected = slot && glfwGetGamepadState(*slot, &state) == GLFW_TRUE;
    if (std::exchange(gamepad_was_connected_.at(gamepad), connected) != connected) {
        input_->send_gamepad_connected(connected, gamepad);
    }
    if (!connected) {
        return;
    }
    for (int button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button) {
        input_->send_button({static_cast<GamepadButton>(button), gamepad},
                            state.buttons[button] == GLFW_PRESS);
    }
    for (int axis = 0; axis <= GLFW_GAMEPAD_AXIS_LAST; ++axis) {
        const bool is_trigger = axis >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER;
        const float value = is_trigger ? state.axes[axis] * 0.5F + 0.5F : state.axes[axis];
        input_->send_axis(static_cast<GamepadAxis>(axis), value, gamepad);
    }
}

}  // namespace mingl::detail
