#pragma once

#include <mingl/input.hpp>

#include <bitset>
#include <optional>

namespace mingl::detail {

inline constexpr int joystick_slots = 16;

/// Gives the gamepads among the system's joysticks their numbers. A slot's own number will not do,
/// because some mice and keyboards, and wheels and pedals, take a slot too.
class GamepadNumbers {
public:
    /// Frees the numbers of the pads that have gone, and gives each new pad the lowest free one.
    void update(std::bitset<joystick_slots> is_gamepad);

    [[nodiscard]] std::optional<int> slot_of(int gamepad) const { return slots_.at(gamepad); }

private:
    std::array<std::optional<int>, max_gamepads> slots_{};
};

/// Passes on the mappings of `add_gamepad_mappings` and `SDL_GAMECONTROLLERCONFIG` to one window.
/// They have to wait for it, because GLFW takes none before it has a display.
class MappingFeed {
public:
    /// Returns the mappings that are due, one on each line, of which later ones replace earlier
    /// ones. After the first call that is nothing, until the game adds more.
    [[nodiscard]] std::string take();

private:
    std::optional<std::size_t> bytes_taken_;
};

}  // namespace mingl::detail
