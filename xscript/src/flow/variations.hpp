#pragma once

// The random parts of templates. A variation is plain data, such as `{"$between": [2, 3]}`.

#include <xcore/fields/value.hpp>
#include <xcore/random.hpp>

#include "runtime.hpp"

namespace xscript::detail {

/// Reads a Lua value as plain data, and returns about how many bytes that takes.
std::size_t read_recipe(lua_State* lua, int index, xcore::Value& recipe);

/// Returns what was read with each variation in it drawn. `inherited` is what it will be laid over,
/// and may be null. A null result, and a member that is left out, leave that as it is.
/// Throws if a variation is malformed.
[[nodiscard]] xcore::Value draw(const xcore::Value& recipe, const xcore::Value* inherited,
                                xcore::Random& random);

/// Adds the table `vary`.
void add_variations(Runtime& runtime);

}  // namespace xscript::detail
