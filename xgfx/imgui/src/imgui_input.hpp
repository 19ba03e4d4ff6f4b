#pragma once

#include <xgfx/imgui.hpp>

#include <bitset>
#include <vector>

namespace xgfx::detail {

/// Feeds the current ImGui context from an `Input`. ImGui sees only how things stand in each frame,
/// so what it would miss, such as the release of a quick click, waits for a later one.
class ImGuiInput {
public:
    ImGuiInput(mingl::Input& input, bool claims_mouse);
    ImGuiInput(const ImGuiInput&) = delete;
    ImGuiInput& operator=(const ImGuiInput&) = delete;
    ~ImGuiInput() = default;

    /// Comes before `ImGui::NewFrame`.
    void feed(float seconds);
    /// Comes at the end of the frame, and keeps from the game what ImGui wants next.
    void claim();

    [[nodiscard]] std::span<const mingl::Key> pressed_keys() const { return pressed_; }
    [[nodiscard]] bool repeats(mingl::Key key) const { return repeats_ && held_key_ == key; }
    [[nodiscard]] bool is_busy() const { return !queue_.empty() || held_key_.has_value(); }

private:
    using Event = xcore::InputEvent;
    static constexpr std::size_t key_count = static_cast<std::size_t>(mingl::Key::grave) + 1;
    static constexpr std::size_t button_count = key_count + 5;  // The mouse's follow the keys.
    using Buttons = std::bitset<button_count>;

    [[nodiscard]] static mingl::Button button_at(std::size_t index);
    [[nodiscard]] static std::size_t index_of(mingl::Button button);
    void gather();
    void queue_change(std::size_t index, bool down, glm::vec2 cursor);
    void play();
    [[nodiscard]] bool types_into_field(mingl::Key key) const;
    void play_button(std::size_t index, bool down);
    void move_cursor(glm::vec2 position) const;

    mingl::Input* input_;
    bool claims_mouse_;
    bool has_claim_ = false;
    bool is_in_field_ = false;
    std::vector<Event> queue_;
    Buttons queued_;  // What is down once the queue has been played.
    Buttons down_;    // What is down for ImGui.
    std::vector<mingl::Key> pressed_;
    std::optional<mingl::Key> held_key_;
    float seconds_to_repeat_ = 0.0F;
    bool repeats_ = false;
    std::string clipboard_;
};

}  // namespace xgfx::detail
