#pragma once

// All buttons are numbered in one row: the keys, the mouse, its wheel and motion, and each gamepad.

#include <xcore/error.hpp>
#include <xcore/input/button.hpp>

namespace xcore {

inline constexpr std::size_t first_mouse_button = 128;
inline constexpr std::size_t first_wheel_button = 136;
inline constexpr std::size_t first_motion_button = 140;
inline constexpr std::size_t first_gamepad_button = 144;
inline constexpr std::size_t buttons_per_gamepad = 32;
inline constexpr std::size_t first_tilt = 16;  // Within a gamepad.

inline std::size_t checked_gamepad(int gamepad) {
    if (gamepad < 0 || gamepad >= max_gamepads) {
        reject("gamepad ", gamepad, " is not between 0 and ", max_gamepads - 1);
    }
    return static_cast<std::size_t>(gamepad);
}

}  // namespace xcore
