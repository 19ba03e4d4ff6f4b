#pragma once

#include <mingl/input.hpp>

#include <xcore/containers/index_deque.hpp>

#include "window/gamepads.hpp"

#include <filesystem>
#include <utility>

struct GLFWwindow;

namespace mingl::detail {

/// Feeds a GLFW window's events to an `Input`. It takes the window's user pointer.
class GlfwInput {
public:
    GlfwInput(GLFWwindow* window, Input& input, bool paced);
    GlfwInput(const GlfwInput&) = delete;
    GlfwInput& operator=(const GlfwInput&) = delete;
    ~GlfwInput() = default;

    /// Passes on what has come since the last call. GLFW handles all windows' events at once, so
    /// until then they wait here.
    void deliver();
    /// Tells whether anything waits, or the window needs a new picture.
    [[nodiscard]] bool has_events() const {
        return !events_.empty() || reshaped_ || !drops_.empty();
    }
    /// Returns those that came with the last delivery.
    [[nodiscard]] std::span<const std::filesystem::path> dropped_files() const { return dropped_; }

    void set_cursor_captured(bool captured);

    /// Whether the window has been resized, minimised or restored since the last call.
    [[nodiscard]] bool take_reshaped() { return std::exchange(reshaped_, false); }

private:
    struct Event {
        enum class Kind { key, mouse_button, cursor, cursor_jump, wheel, character, focus } kind;
        int code = 0;
        bool down = false;
        glm::vec2 amount{0.0F};
    };

    static void queue(GLFWwindow* window, const Event& event);
    static void queue_cursor(GLFWwindow* window, glm::dvec2 position, Event::Kind kind);
    static void queue_cursor_jump(GLFWwindow* window);
    void deliver_one_stroke();
    void send(const Event& event);
    void send_key_names();
    void poll_gamepads();
    void poll_gamepad(int gamepad, std::optional<int> slot);

    GLFWwindow* window_;
    Input* input_;
    bool paced_;
    xcore::IndexDeque<Event> events_;
    std::vector<std::filesystem::path> drops_;  // Until the next delivery.
    std::vector<std::filesystem::path> dropped_;
    MappingFeed mappings_;
    std::array<bool, max_gamepads> gamepad_was_connected_{};
    bool reshaped_ = false;
    int deliveries_to_key_names_ = 0;
};

}  // namespace mingl::detail
