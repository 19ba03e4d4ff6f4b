#pragma once

// Lua's standard libraries, less what reaches outside the state, and with every loop counted.

#include "vm.hpp"

namespace xscript::detail {

/// Opens `_G`, `coroutine`, `math`, `string`, `table` and `utf8`.
void open_safe_libraries(lua_State* lua);

/// Each replaces functions of the standard library that is on top of the stack.
void secure_coroutines(lua_State* lua);
void secure_strings(lua_State* lua);
void secure_tables(lua_State* lua);

/// Replaces a function of the table on top of the stack with one that may `call_original`.
void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper);

inline int call_original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Raises an error if a call may not return so many values, and otherwise charges for them.
void allow_results(lua_State* lua, lua_Unsigned count);

inline void charge_bytes(lua_State* lua, std::size_t bytes) {
    Vm::of(lua).charge(lua, static_cast<std::int64_t>(1 + bytes / Meter::bytes_per_step));
}

/// Adds to a string that is being built, within the budget.
inline void append_text(luaL_Buffer& buffer, std::string_view text) {
    Vm& vm = Vm::of(buffer.L);
    if (luaL_bufflen(&buffer) + text.size() > vm.meter().budget().string_bytes) {
        vm.overrun(buffer.L, Meter::Overrun::string);
    }
    charge_bytes(buffer.L, text.size());
    luaL_addlstring(&buffer, text.data(), text.size());
}

/// Pops a string or a number, and adds it likewise.
inline void append_value(luaL_Buffer& buffer) {
    luaL_addvalue(&buffer);
    append_text(buffer, "");
}

/// Returns the string or number at `index`, or raises the error for a bad argument.
inline std::string_view view_of(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* const text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

}  // namespace xscript::detail
