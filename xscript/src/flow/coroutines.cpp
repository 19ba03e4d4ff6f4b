// The functions with which scripts start coroutines and wait in them.

#include "bindings/messages.hpp"
#include "flow/flow.hpp"
#include "flow/scheduler.hpp"

#include <cmath>

namespace xscript::detail {
namespace {

constexpr const char* coroutine_class = "Coroutine";

// Counting a tick as it begins puts a wait between two ticks, such as one that `restored` starts,
// with those of the tick before.
class TickCounter final : public xworld::System {
public:
    explicit TickCounter(xworld::World& world) : System(world, xworld::Stage::first) {}
    void tick(const xgame::Tick& /*tick*/) override { ++count; }

    std::uint64_t count = 0;
};

class Coroutines final : public Feature {
public:
    explicit Coroutines(xworld::World& world) : ticks_(world) {}

    void open(Script& script, lua_State* lua) override {
        attach(lua, schedulers_.emplace_back(script, ticks_.count));
        luaL_newmetatable(lua, coroutine_class);
        push_methods(lua, coroutine_class);
        lua_setfield(lua, -2, "__index");
    }
    void tick(Script& /*script*/, lua_State* lua, float seconds) override {
        attached<Scheduler>(lua).tick(lua, seconds);
    }
    void hear(Script& /*script*/, lua_State* lua, Object receiver,
              xcore::ConstAnyRef message) override {
        attached<Scheduler>(lua).hear(lua, receiver, message);
    }
    void before_reload(Script& /*script*/, lua_State* lua) override {
        attached<Scheduler>(lua).before_reload();
    }
    void after_reload(Script& /*script*/, lua_State* lua, bool succeeded) override {
        attached<Scheduler>(lua).after_reload(lua, succeeded);
    }
    void restore(Script& /*script*/, lua_State* lua) override {
        attached<Scheduler>(lua).drop_all(lua);
    }

private:
    TickCounter ticks_;
    std::deque<Scheduler> schedulers_;
};

int start_from(lua_State* lua, int first, Context owner) {
    luaL_checktype(lua, first, LUA_TFUNCTION);
    const Scheduler::Id id = attached<Scheduler>(lua).start(lua, lua_gettop(lua) - first, owner);
    *static_cast<Scheduler::Id*>(lua_newuserdatauv(lua, sizeof id, 0)) = id;
    luaL_setmetatable(lua, coroutine_class);
    return 1;
}

int start_for_caller(lua_State* lua) {
    return start_from(lua, 1, Script::of(lua).context);
}

int start_for_object(lua_State* lua) {
    return start_from(lua, 2, {check_object(lua, 1)});
}

int start_for_world(lua_State* lua) {
    return start_from(lua, 1, {});
}

Scheduler::Id check_coroutine(lua_State* lua) {
    return *static_cast<Scheduler::Id*>(luaL_checkudata(lua, 1, coroutine_class));
}

int cancel_coroutine(lua_State* lua) {
    attached<Scheduler>(lua).cancel(lua, check_coroutine(lua));
    return 0;
}

int is_coroutine_running(lua_State* lua) {
    const bool is_running = attached<Scheduler>(lua).is_running(check_coroutine(lua));
    lua_pushboolean(lua, static_cast<int>(is_running));
    return 1;
}

double seconds_to_wait(lua_State* lua, int index, double otherwise) {
    const double seconds = luaL_optnumber(lua, index, otherwise);
    if (std::isnan(seconds)) {
        xcore::reject("the seconds to wait are not a number");
    }
    return seconds;
}

int wait_for_time(lua_State* lua) {
    const Wait wait{Wait::Kind::time, seconds_to_wait(lua, 1, 0.0)};
    attached<Scheduler>(lua).wait_of(lua) = wait;
    return lua_yield(lua, 0);
}

int wait_for_message(lua_State* lua, int first, Object receiver) {
    const Wait wait{.kind = Wait::Kind::message,
                    .seconds = seconds_to_wait(lua, first + 1, HUGE_VAL),
                    .message = std::string(check_name(lua, first, "message")),
                    .receiver = receiver};
    attached<Scheduler>(lua).wait_of(lua) = wait;
    return lua_yield(lua, 0);
}

int wait_for_own_message(lua_State* lua) {
    return wait_for_message(lua, 1, Script::of(lua).context.object);
}

int wait_for_objects_message(lua_State* lua) {
    return wait_for_message(lua, 2, check_object(lua, 1));
}

int wait_for_any_message(lua_State* lua) {
    return wait_for_message(lua, 1, {});
}

int wait_for_condition(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    const double seconds = seconds_to_wait(lua, 2, HUGE_VAL);
    Wait& wait = attached<Scheduler>(lua).wait_of(lua);
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, 1);
    if (lua_toboolean(lua, -1) != 0) {
        lua_pushboolean(lua, 1);
        return 1;
    }
    wait = {.kind = Wait::Kind::condition, .seconds = seconds, .condition = pin(lua, 1)};
    return lua_yield(lua, 0);
}

constexpr const char* start_parameters = "body: function, ...: any";
constexpr const char* message_parameters = "message: string, timeout?: number";

constexpr std::array<Native, 10> coroutine_natives{{
    {"start", guarded<start_for_caller>, start_parameters, "Coroutine",
     "Runs a function that may wait. It ends with the component or object whose code this is."},
    {"Object:start", guarded<start_for_object>, start_parameters, "Coroutine",
     "Runs a function that may wait. It ends when this object dies."},
    {"world.start", guarded<start_for_world>, start_parameters, "Coroutine",
     "Runs a function that may wait, and that belongs to no object."},
    {"Coroutine:cancel", guarded<cancel_coroutine>, "", "",
     "Ends the coroutine now, or when it next waits if it is the one that is running."},
    {"Coroutine:is_running", guarded<is_coroutine_running>, "", "boolean",
     "Returns whether the coroutine has neither ended nor been cancelled."},
    {"wait", guarded<wait_for_time>, "seconds?: number", "number",
     "Waits for that time, and at least until the next tick. Returns the seconds that passed."},
    {"wait_until", guarded<wait_for_condition>, "condition: (fun(): any), timeout?: number",
     "boolean", "Waits until the condition holds. Returns false if the timeout came first."},
    {"wait_for", guarded<wait_for_own_message>, message_parameters, "any, Object?",
     "Waits for a message to the coroutine's object, or to any if it has none. Returns the message "
     "and its receiver, or nil after the timeout."},
    {"Object:wait_for", guarded<wait_for_objects_message>, message_parameters, "any, Object?",
     "Waits for a message to this object. Returns it, or nil after the timeout or the object's "
     "death."},
    {"world.wait_for", guarded<wait_for_any_message>, message_parameters, "any, Object?",
     "Waits for a message to any object. Returns it and its receiver, or nil after the timeout."},
}};

}  // namespace

void add_coroutines(Runtime& runtime) {
    runtime.add(std::make_shared<Coroutines>(runtime.world));
    runtime.add(coroutine_natives, "---@class Coroutine\n");
}

}  // namespace xscript::detail
