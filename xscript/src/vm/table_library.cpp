// The functions of `table` whose loops are as long as an argument or a `__len` says. Each turn is
// counted, since a length can differ each time that it is asked for.

#include "libraries.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace xscript::detail {

namespace {

constexpr lua_Integer last_index = std::numeric_limits<lua_Integer>::max();
constexpr std::int64_t steps_per_element = 2;

// Accepts a table, or a value of the engine's that acts as one.
void check_list(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA) {
        luaL_checktype(lua, index, LUA_TTABLE);
    }
}

lua_Integer length_of_list(lua_State* lua) {
    check_list(lua, 1);
    Vm::of(lua).charge(lua, steps_per_element);
    const lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < last_index, 1, "its length is out of range");
    return length;
}

// Copies elements of the first argument to the table at `target`, which may be the same.
void copy_elements(lua_State* lua, lua_Integer from, lua_Integer count, int target,
                   lua_Integer to) {
    Vm& vm = Vm::of(lua);
    const bool backwards =
        to > from && to <= from + (count - 1) && lua_rawequal(lua, 1, target) != 0;
    for (lua_Integer done = 0; done < count; ++done) {
        vm.charge(lua, steps_per_element);
        const lua_Integer offset = backwards ? count - 1 - done : done;
        lua_geti(lua, 1, from + offset);
        lua_seti(lua, target, to + offset);
    }
}

int safe_insert(lua_State* lua) {
    const lua_Integer end = length_of_list(lua) + 1;
    lua_Integer position = end;
    if (lua_gettop(lua) == 3) {
        position = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
        if (position < end) {
            copy_elements(lua, position, end - position, 1, position + 1);
        }
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    lua_seti(lua, 1, position);
    return 0;
}

int safe_remove(lua_State* lua) {
    const lua_Integer length = length_of_list(lua);
    const lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position <= length + 1), 2,
                  "position out of bounds");
    lua_geti(lua, 1, position);
    if (position < length) {
        copy_elements(lua, position + 1, length - position, 1, position);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, std::max(position, length));
    return 1;
}

int safe_move(lua_State* lua) {
    const lua_Integer first = luaL_checkinteger(lua, 2);
    const lua_Integer last = luaL_checkinteger(lua, 3);
    const lua_Integer to = luaL_checkinteger(lua, 4);
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    check_list(lua, 1);
    check_list(lua, target);
    if (last >= first) {
        luaL_argcheck(lua, first > 0 || last < last_index + first, 3, "too many elements to move");
        luaL_argcheck(lua, to <= last_index - (last - first), 4, "destination wrap around");
        copy_elements(lua, first, last - first + 1, target, to);
    }
    lua_pushvalue(lua, target);
    return 1;
}

int safe_concat(lua_State* lua) {
    const lua_Integer length = length_of_list(lua);
    const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : view_of(lua, 2);
    const lua_Integer first = luaL_optinteger(lua, 3, 1);
    const lua_Integer last = luaL_optinteger(lua, 4, length);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    for (lua_Integer index = first; index <= last; ++index) {
        lua_geti(lua, 1, index);
        if (lua_isstring(lua, -1) == 0) {
            return luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'",
                              luaL_typename(lua, -1), index);
        }
        append_value(buffer);
        if (index == last) {
            break;
        }
        append_text(buffer, separator);
    }
    luaL_pushresult(&buffer);
    return 1;
}

int safe_unpack(lua_State* lua) {
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    const lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
    if (first > last) {
        return 0;
    }
    const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
    allow_results(lua, std::max(span, span + 1));
    const int count = static_cast<int>(span) + 1;
    luaL_checkstack(lua, count, "too many results");
    for (int offset = 0; offset < count; ++offset) {
        Vm::of(lua).charge(lua, 1);
        lua_geti(lua, 1, first + offset);
    }
    return count;
}

// Compares by the script's function, which is the upvalue, or by `<` if that is nil.
int counted_comparison(lua_State* lua) {
    Vm::of(lua).charge(lua, steps_per_element * 4);
    if (lua_isnil(lua, lua_upvalueindex(1))) {
        lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    } else {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 2, 1);
    }
    return 1;
}

int safe_sort(lua_State* lua) {
    if (!lua_isnoneornil(lua, 2)) {
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    }
    lua_settop(lua, 2);
    lua_pushcclosure(lua, counted_comparison, 1);
    return call_original(lua);
}

}  // namespace

void secure_tables(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 6> own{{{"concat", safe_concat},
                                                  {"insert", safe_insert},
                                                  {"move", safe_move},
                                                  {"remove", safe_remove},
                                                  {"unpack", safe_unpack},
                                                  {nullptr, nullptr}}};
    luaL_setfuncs(lua, own.data(), 0);
    wrap_function(lua, "sort", safe_sort);
}

}  // namespace xscript::detail
