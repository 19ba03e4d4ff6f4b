// The functions of `coroutine` that run another thread, and so could catch an overrun.

#include "libraries.hpp"

#include <array>

namespace xscript::detail {

namespace {

lua_State* coroutine_argument(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    return lua_tothread(lua, 1);
}

// Moves the `arguments` to the coroutine, and its results or its error back. Returns the count of
// results, or -1.
int switch_to(lua_State* lua, lua_State* coroutine, int arguments) {
    Vm& vm = Vm::of(lua);
    vm.charge(lua, arguments);
    if (lua_checkstack(coroutine, arguments + 1) == 0) {
        luaL_error(lua, "too many arguments to resume");
    }
    lua_xmove(lua, coroutine, arguments);
    int results = 0;
    const int status = vm.resume_thread(lua, coroutine, arguments, results);
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(coroutine, lua, 1);
        return -1;
    }
    if (lua_checkstack(lua, results + 1) == 0) {
        lua_pop(coroutine, results);
        luaL_error(lua, "too many results to resume");
    }
    lua_xmove(coroutine, lua, results);
    return results;
}

int safe_resume(lua_State* lua) {
    const int results = switch_to(lua, coroutine_argument(lua), lua_gettop(lua) - 1);
    lua_pushboolean(lua, results >= 0 ? 1 : 0);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

int resume_wrapped(lua_State* lua) {
    lua_State* const coroutine = lua_tothread(lua, lua_upvalueindex(1));
    if (const int results = switch_to(lua, coroutine, lua_gettop(lua)); results >= 0) {
        return results;
    }
    if (lua_status(coroutine) > LUA_YIELD && Vm::of(lua).close_thread(lua, coroutine) != LUA_OK) {
        lua_xmove(coroutine, lua, 1);
    }
    return lua_error(lua);
}

int safe_wrap(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_State* const coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    lua_pushcclosure(lua, resume_wrapped, 1);
    return 1;
}

int safe_close(lua_State* lua) {
    lua_State* const coroutine = coroutine_argument(lua);
    const bool is_clean = Vm::of(lua).close_thread(lua, coroutine) == LUA_OK;
    lua_pushboolean(lua, is_clean ? 1 : 0);
    lua_xmove(coroutine, lua, is_clean ? 0 : 1);
    return is_clean ? 1 : 2;
}

}  // namespace

void secure_coroutines(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 4> own{
        {{"close", safe_close}, {"resume", safe_resume}, {"wrap", safe_wrap}, {nullptr, nullptr}}};
    luaL_setfuncs(lua, own.data(), 0);
}

}  // namespace xscript::detail
