// How a `Vm` resumes and closes coroutines, without letting one hide an overrun.

#include "faults.hpp"
#include "vm.hpp"

#include <utility>

namespace xscript::detail {

namespace {

// Each has a C stack of Lua's full depth, since before 5.4.5 closing did not count towards it.
constexpr int most_nested_closes = 6;
constexpr std::int64_t steps_per_resume = 20;

}  // namespace

int Vm::resume_thread(lua_State* lua, lua_State* coroutine, int arguments, int& results) {
    charge(lua, steps_per_resume);
    lua_State* const outer = std::exchange(running_, coroutine);
    const int status = lua_resume(coroutine, lua, arguments, &results);
    running_ = outer;
    pass_on_overrun(lua, coroutine, status);
    return status;
}

int Vm::close_thread(lua_State* lua, lua_State* coroutine) {
    lua_Debug call{};
    const int state = lua_status(coroutine);
    if (state == LUA_OK && lua_getstack(coroutine, 0, &call) != 0) {
        luaL_error(lua, "cannot close a coroutine that is running");
    }
    // One that died in its hook would run its `__close` with the hook still off.
    if (state != LUA_OK && state != LUA_YIELD && lua_gethookcount(coroutine) == 1) {
        return LUA_OK;
    }
    if (closing_depth_ == most_nested_closes) {
        luaL_error(lua, "coroutines close one another more than %d deep", most_nested_closes);
    }
    charge(lua, steps_per_resume);
    ++closing_depth_;
    lua_State* const outer = std::exchange(running_, coroutine);
#if LUA_VERSION_RELEASE_NUM >= 50406
    const int status = lua_closethread(coroutine, lua);
#else
    const int status = lua_resetthread(coroutine);
#endif
    running_ = outer;
    --closing_depth_;
    pass_on_overrun(lua, coroutine, status);
    return status;
}

std::optional<Fault> Vm::fault_of(lua_State* lua, lua_State* coroutine, int status) {
    if (status == LUA_OK || status == LUA_YIELD) {
        return std::nullopt;
    }
    luaL_checkstack(lua, 2, nullptr);
    lua_xmove(coroutine, lua, 1);
    Fault fault = take_error(lua, trace(coroutine));
    pass_on_overrun(lua, lua, LUA_OK);
    return fault;
}

Resumed Vm::resume(lua_State* lua, lua_State* coroutine, int arguments) {
    int results = 0;
    const int status = resume_thread(lua, coroutine, arguments, results);
    std::optional<Fault> fault = fault_of(lua, coroutine, status);
    return {
        .yielded = status == LUA_YIELD, .results = fault ? 0 : results, .fault = std::move(fault)};
}

std::optional<Fault> Vm::close(lua_State* lua, lua_State* coroutine) {
    return fault_of(lua, coroutine, close_thread(lua, coroutine));
}

}  // namespace xscript::detail
