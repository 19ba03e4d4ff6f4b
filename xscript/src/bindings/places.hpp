#pragma once

// Follows Lua keys into a component, to read or to write there.

#include "bindings/parts.hpp"
#include "components.hpp"

namespace xscript::detail {

/// Keys that lie side by side on Lua's stack.
struct Keys {
    int first = 0;
    int count = 0;
};

/// A part of a component, with the options of the field that holds it.
struct Place {
    AnyRef ref{};
    const xcore::FieldOptions* options = nullptr;
};

/// Returns whether Lua holds such a value by reference, since it has parts that can be changed.
[[nodiscard]] bool has_parts(AnyRef value);

/// Returns the part that a key names, or null if a list or a map lacks it. Throws if no such key
/// can be.
[[nodiscard]] Place part_of(lua_State* lua, const Place& owner, int key);

/// Calls `look` with the part that the keys lead to, which is never an adapter or an optional that
/// has a value. Throws if it has gone.
void visit_part(lua_State* lua, AnyRef component, Keys keys,
                const std::function<void(const Place&)>& look);

/// Sets the part that the keys lead to, and returns about how many bytes that added. The last key
/// may also add to a list or a map, and nil takes from one. If the value does not fit, or breaks a
/// rule of anything that holds it, this throws and changes nothing.
std::size_t assign_part(lua_State* lua, AnyRef component, Keys keys, int value, bool is_built_in);

/// Copies all fields, and leaves no list or text with the room that it had before.
void replace_fields(AnyRef target, AnyRef source);

}  // namespace xscript::detail
