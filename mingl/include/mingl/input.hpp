#pragma once

#include <xcore/input/input.hpp>

#include <string_view>

namespace mingl {

// These need no window, so they are in xcore, where a game's rules and a server can reach them.
using xcore::Button;
using xcore::GamepadAxis;
using xcore::GamepadButton;
using xcore::Input;
using xcore::Key;
using xcore::max_gamepads;
using xcore::MouseButton;
using xcore::MouseMotion;
using xcore::Tilt;
using xcore::Wheel;

/// Teaches all windows more gamepads, from their next frame on. `text` has one mapping on each line
/// in SDL's format, as the file `gamecontrollerdb.txt` does. A mapping replaces an earlier one for
/// the same pad, but those in the player's `SDL_GAMECONTROLLERCONFIG` variable win over all.
///
/// It may be called on any thread, and needs no window. If a line is not blank, a `#` comment or of
/// the form `GUID,name,bindings`, it throws `bad_data` and adds nothing.
void add_gamepad_mappings(std::string_view text);

}  // namespace mingl
