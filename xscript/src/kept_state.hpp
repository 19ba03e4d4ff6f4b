#pragma once

#include "script.hpp"

#include <map>

namespace xscript::detail {

/// Carries a script's variables across a reload. Running a file again gives each variable its first
/// value again, and nothing in the file says whether that is a setting or the start of a count. So
/// a variable whose first value is the same as in the old version gets back the value that it had,
/// and one whose first value was edited takes the new one.
///
/// The variables are the globals, the locals that a function uses, and the fields of tables that
/// hold functions, as modules and classes do. Call all of this inside `Script::protect`.
class KeptState {
public:
    /// Notes the first values of the variables that are not known yet.
    void note_new(lua_State* lua);
    /// Notes the present values, and empties the script's tables of methods.
    void before_reload(lua_State* lua);
    /// Gives variables their values back, or after a failure, puts back the globals and the
    /// methods.
    void after_reload(lua_State* lua, bool succeeded);

private:
    // A hash of each first value, by a name such as "main.lua:score" or "_G.Game.score".
    std::map<std::string, std::size_t> first_values_;
    // Tables in the registry. The first says where each variable is, and the rest last for a
    // reload.
    int places_ = LUA_NOREF;
    int values_ = LUA_NOREF;
    int copies_ = LUA_NOREF;
    int old_functions_ = LUA_NOREF;
};

}  // namespace xscript::detail
