#include "libraries.hpp"

#include <algorithm>
#include <array>

namespace xscript::detail {

namespace {

constexpr std::int64_t steps_per_call = 4;
constexpr std::int64_t steps_per_line = 2000;

// Lua calls `__close` and the like with no instruction in between, so the hook alone is not enough.
int counted_call(lua_State* lua) {
    Vm::of(lua).charge(lua, steps_per_call);
    return call_original(lua);
}

// Is for a function that reads all of any number of arguments.
int counted_arguments(lua_State* lua) {
    for (int index = lua_gettop(lua); index > 0; --index) {
        charge_bytes(lua, lua_type(lua, index) == LUA_TSTRING ? lua_rawlen(lua, index) : 0);
    }
    return call_original(lua);
}

// Is for a function that returns a value for each byte from `i` to `j`.
int counted_range(lua_State* lua) {
    const auto size = static_cast<lua_Integer>(view_of(lua, 1).size());
    const auto position = [size](lua_Integer at) {
        return std::clamp<lua_Integer>(at < 0 ? at + size + 1 : at, 0, size);
    };
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    const lua_Integer count = position(luaL_optinteger(lua, 3, first)) - position(first) + 1;
    allow_results(lua, static_cast<lua_Unsigned>(std::max<lua_Integer>(count, 0)));
    return call_original(lua);
}

int finish_protected_call(lua_State* lua, int status, lua_KContext below_results) {
    Vm::of(lua).pass_on_overrun(lua, lua, status);
    const int first = static_cast<int>(below_results) + 1;
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_pushboolean(lua, 0);
        lua_replace(lua, first);
    }
    return lua_gettop(lua) - first + 1;
}

// The stack is the handler if `below` is one, the function, and its arguments.
int call_protected(lua_State* lua, int below) {
    Vm::of(lua).charge(lua, steps_per_call);
    lua_pushboolean(lua, 1);
    lua_insert(lua, below + 1);
    const int status = lua_pcallk(lua, lua_gettop(lua) - below - 2, LUA_MULTRET, below, below,
                                  finish_protected_call);
    return finish_protected_call(lua, status, below);
}

int safe_pcall(lua_State* lua) {
    luaL_checkany(lua, 1);
    return call_protected(lua, 0);
}

int safe_xpcall(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    return call_protected(lua, 1);
}

int safe_getmetatable(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (lua_istable(lua, 1)) {
        return call_original(lua);
    }
    lua_pushnil(lua);
    luaL_getmetafield(lua, 1, "__metatable");
    return 1;
}

// A `__gc` that is set later is never called, since Lua looks for it only at this moment.
int safe_setmetatable(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2,
                      "__gc is not allowed, since no budget holds in a finaliser; use __close");
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

// Gives the counted `next`, which is the second upvalue, in place of Lua's own.
int safe_pairs(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pop(lua, 1);
        return call_original(lua);
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

int safe_collectgarbage(lua_State* lua) {
    static constexpr std::array<const char*, 4> choices{"count", "collect", "step", nullptr};
    if (luaL_checkoption(lua, 1, "collect", choices.data()) != 0) {
        charge_bytes(lua, Vm::of(lua).meter().memory());
    }
    return call_original(lua);
}

// Replaces the function that is the first argument with all the text that it returns.
void gather_chunk(lua_State* lua) {
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    for (;;) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 0, 1);
        if (lua_isstring(lua, -1) == 0 || view_of(lua, -1).empty()) {
            break;
        }
        append_value(buffer);
    }
    lua_pop(lua, 1);
    luaL_pushresult(&buffer);
    lua_replace(lua, 1);
}

int safe_load(lua_State* lua) {
    const bool has_environment = !lua_isnone(lua, 4);
    lua_settop(lua, 4);
    if (lua_isfunction(lua, 1)) {
        gather_chunk(lua);
    }
    if (Vm::of(lua).compile(lua, view_of(lua, 1), luaL_optstring(lua, 2, "=(load)")) != LUA_OK) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(lua, 4);
        lua_setupvalue(lua, -2, 1);
    }
    return 1;
}

int safe_require(lua_State* lua) {
    std::string path(view_of(lua, 1));
    charge_bytes(lua, path.size());
    std::ranges::replace(path, '.', '/');
    luaL_argcheck(lua,
                  ("/" + path + "/").find("//") == std::string::npos &&
                      path.find_first_of(std::string_view("\\:\0", 3)) == std::string::npos,
                  1, "a module has a name such as 'monsters.wolf'");
    Vm::of(lua).require(lua, path + ".lua");
    return 1;
}

int safe_print(lua_State* lua) {
    const int count = lua_gettop(lua);
    Vm::of(lua).charge(lua, steps_per_line);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    for (int index = 1; index <= count; ++index) {
        append_text(buffer, index > 1 ? "\t" : "");
        luaL_tolstring(lua, index, nullptr);
        append_value(buffer);
    }
    Vm::of(lua).print({luaL_buffaddr(&buffer), luaL_bufflen(&buffer)});
    return 0;
}

void wrap_functions(lua_State* lua, std::initializer_list<const char*> names,
                    lua_CFunction wrapper) {
    for (const char* name : names) {
        wrap_function(lua, name, wrapper);
    }
}

void secure_globals(lua_State* lua) {
    for (const char* name : {"dofile", "loadfile", "warn"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
    wrap_functions(lua, {"next", "tostring"}, counted_call);
    wrap_functions(lua, {"rawequal", "tonumber"}, counted_arguments);
    wrap_function(lua, "collectgarbage", safe_collectgarbage);
    wrap_function(lua, "getmetatable", safe_getmetatable);
    wrap_function(lua, "setmetatable", safe_setmetatable);
    lua_getfield(lua, -1, "pairs");
    lua_getfield(lua, -2, "next");
    lua_pushcclosure(lua, safe_pairs, 2);
    lua_setfield(lua, -2, "pairs");
    static constexpr std::array<luaL_Reg, 6> own{{{"load", safe_load},
                                                  {"pcall", safe_pcall},
                                                  {"print", guarded<safe_print>},
                                                  {"require", guarded<safe_require>},
                                                  {"xpcall", safe_xpcall},
                                                  {nullptr, nullptr}}};
    luaL_setfuncs(lua, own.data(), 0);
}

}  // namespace

void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

void allow_results(lua_State* lua, lua_Unsigned count) {
    Vm& vm = Vm::of(lua);
    const lua_Unsigned most =
        std::min<lua_Unsigned>(vm.meter().budget().string_bytes / 16, 1000000);
    if (count > most) {
        luaL_error(lua, "too many results; the limit is %d", static_cast<int>(most));
    }
    vm.charge(lua, steps_per_call + static_cast<std::int64_t>(count));
}

void open_safe_libraries(lua_State* lua) {
    const int top = lua_gettop(lua);
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    secure_globals(lua);
    luaL_requiref(lua, LUA_COLIBNAME, luaopen_coroutine, 1);
    secure_coroutines(lua);
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    wrap_functions(lua, {"max", "min"}, counted_arguments);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    wrap_functions(lua, {"char", "format", "pack", "packsize"}, counted_arguments);
    wrap_function(lua, "byte", counted_range);
    secure_strings(lua);
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    secure_tables(lua);
    luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    wrap_function(lua, "char", counted_arguments);
    wrap_function(lua, "codepoint", counted_range);
    lua_settop(lua, top);
}

}  // namespace xscript::detail
