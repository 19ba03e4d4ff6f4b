#pragma once

// The types that scripts make, and the messages that they send.

#include <xcore/fields/defined_type.hpp>

#include "script.hpp"

namespace xscript::detail {

/// Returns the type that a table of defaults and `field` descriptions stands for. All its fields
/// start from the options at `options`, unless that is nil.
[[nodiscard]] const xcore::Type& declare_type(lua_State* lua, std::string_view name, int fields,
                                              int options);
/// Returns the type that fits a message that was never declared. It has no defaults.
[[nodiscard]] const xcore::Type& infer_type(lua_State* lua, std::string_view name, int fields);

/// Returns the argument if it can name a component, a message or a field, and else throws.
[[nodiscard]] std::string_view check_name(lua_State* lua, int index, std::string_view kind);

/// Sends the message whose name is at `index` and whose fields follow it. A null receiver is all.
void send_message(lua_State* lua, Object receiver, int index);

}  // namespace xscript::detail
