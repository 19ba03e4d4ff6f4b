#pragma once

// Converts between described values and Lua's. Call these inside `Script::protect` or a `guarded`
// function, since they throw an `xcore::Error` for a value that does not fit.
//
// | Described                               | In Lua                                           |
// | two to four floats, a quaternion        | vec2, vec3, vec4, quat                           |
// | a text, an enum                         | a string                                         |
// | a reference                             | an Object, or nil                                |
// | an optional                             | its value, or nil                                |
// | a structure, a `std::map`               | a table with those keys                          |
// | a list, any other array                 | a table that counts from 1                       |
// | a `Value`                               | nil, a boolean, a number, a string or a table    |
// | an adapter                              | what it is stored as                             |
// | `Function` (it is `type_of<Function>`)  | a function                                       |

#include <xcore/fields/value.hpp>

#include "script.hpp"

namespace xscript::detail {

/// Pushes a copy.
void push_value(lua_State* lua, xcore::ConstAnyRef value);
/// Sets `target` from the Lua value, and checks ranges and rules. Fields that a table leaves out
/// stay as they are. After an error some may have been set, so read into a new value.
void read_value(lua_State* lua, int index, xcore::AnyRef target,
                const xcore::FieldOptions& options = {});
template <xcore::Described T>
[[nodiscard]] T read_as(lua_State* lua, int index) {
    T value{};
    read_value(lua, index, value);
    return value;
}

/// Pushes nil for null. An object is always the same Lua value, so it can be a table's key.
void push_object(lua_State* lua, Object object);
/// Returns the object that a value is, or is a component of, even if it is dead, or else null.
[[nodiscard]] Object to_object(lua_State* lua, int index);
/// As `to_object`, but throws unless it is alive.
[[nodiscard]] Object check_object(lua_State* lua, int index);

/// Returns "vec2", "vec3", "vec4" or "quat" for the types that become those, and otherwise null.
[[nodiscard]] const char* vector_name(const xcore::Type& type);
/// Returns whether the type is the list of keys and values that a `std::map` is stored as.
[[nodiscard]] bool is_map(const xcore::Type& type);
/// Returns a short description of a Lua value for a message, such as `the text "red"`.
[[nodiscard]] std::string summary_of(lua_State* lua, int index);

/// Throws an `Error` that says that no `kind` is called `name`, and lists the nearest of `names`.
[[noreturn]] void refuse_name(std::string_view name, std::string_view kind,
                              std::span<const std::string_view> names);

}  // namespace xscript::detail
