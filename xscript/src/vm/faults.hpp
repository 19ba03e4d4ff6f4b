#pragma once

#include <xscript/sandbox.hpp>

#include <lua.hpp>

#include <string_view>

namespace xscript::detail {

/// Returns a fault with the file, the line and the traceback of a thread. It takes no Lua memory.
[[nodiscard]] Fault trace(lua_State* thread);

/// Sets the message of a fault. The "file:line:" that Lua put before it becomes the fault's place.
void set_message(Fault& fault, std::string_view message);

/// Returns a script's text fit for a log: cut short, and without the codes that drive a terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace xscript::detail
