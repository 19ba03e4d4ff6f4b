// Whatever runs Lua may start, cancel or wake other coroutines. So loops go by id, and a task is
// erased only while it is not running.

#include "flow/scheduler.hpp"

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "bindings/values.hpp"

#include <algorithm>

namespace xscript::detail {
namespace {

// Sixty rounded sixtieths may fall just short of a second, and must not cost a tick more.
constexpr double enough_of_a_wait = 1.0 - 1e-6;
constexpr int steps_to_look = 10;
constexpr int steps_to_ask = 30;
constexpr int steps_to_resume = 1000;  // Nearly all is the exception by which it yields.

}  // namespace

// Visits those that exist both now and when their turn comes. `visit` returns whether it ran Lua.
template <typename Visit>
void Scheduler::each(const Visit& visit) {
    const Id beyond = next_id_;
    for (auto place = tasks_.begin(); place != tasks_.end() && place->first < beyond;) {
        const Id id = place->first;
        place = visit(place->second) ? tasks_.upper_bound(id) : std::next(place);
    }
}

Scheduler::Id Scheduler::start(lua_State* lua, int arguments, Context owner) {
    const std::size_t most = script_.is_mod ? max_mod_coroutines : max_game_coroutines;
    if (tasks_.size() >= most) {
        xcore::fail(xcore::ErrorCode::too_large, "a script may have at most ", most, " coroutines");
    }
    lua_State* thread = lua_newthread(lua);
    if (lua_checkstack(thread, arguments + 1) == 0) {
        xcore::fail(xcore::ErrorCode::too_large, "a coroutine cannot take so many arguments");
    }
    const int reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_xmove(lua, thread, arguments + 1);

    const bool has_parent =
        current_ != nullptr && current_->thread == lua && lua_isyieldable(lua) != 0;
    const Id id = next_id_++;
    Task& task = tasks_[id] = {.id = id, .thread = thread, .reference = reference, .owner = owner};
    task.is_from_file =
        has_parent ? current_->is_from_file : script_.is_loading() && !script_.context.object;
    resume(lua, task, arguments);
    return id;
}

void Scheduler::cancel(lua_State* lua, Id id) {
    if (const auto found = tasks_.find(id); found != tasks_.end()) {
        end(lua, found->second);
    }
}

bool Scheduler::is_running(Id id) const {
    const auto found = tasks_.find(id);
    return found != tasks_.end() && !found->second.is_cancelled && has_owner(found->second);
}

Wait& Scheduler::wait_of(lua_State* lua) {
    if (current_ == nullptr || current_->thread != lua) {
        xcore::reject("only a function that was given to `start` can wait");
    }
    if (lua_isyieldable(lua) == 0) {
        xcore::reject("a coroutine cannot wait inside a condition or another callback");
    }
    return current_->wait;
}

void Scheduler::tick(lua_State* lua, float seconds) {
    const xcore::ProfileScope scope("Lua coroutines");
    each([&](Task& task) {
        script_.vm.charge(lua, steps_to_look);
        if (!has_owner(task)) {
            end(lua, task);
            return true;
        }
        Wait& wait = task.wait;
        if (task.since_tick == ticks_ || task.is_active) {
            return false;
        }
        wait.waited += seconds;
        const bool is_over = wait.waited >= wait.seconds * enough_of_a_wait ||
                             (wait.receiver && !script_.objects.alive(wait.receiver));
        if (!is_over && wait.kind != Wait::Kind::condition) {
            return false;
        }
        const bool holds = wait.kind == Wait::Kind::condition && condition_holds(task);
        if ((holds || is_over || task.is_cancelled) && can_resume(lua, task)) {
            if (wait.kind == Wait::Kind::time) {
                lua_pushnumber(task.thread, wait.waited);
            } else if (wait.kind == Wait::Kind::condition) {
                lua_pushboolean(task.thread, static_cast<int>(holds));
            } else {
                lua_pushnil(task.thread);
            }
            resume(lua, task, 1);
        }
        return true;
    });
}

void Scheduler::hear(lua_State* lua, Object receiver, xcore::ConstAnyRef message) {
    const std::string_view name = message.type->name;
    std::vector<Id> woken;
    const auto gather = [&](Object wanted) {
        for (auto place = listeners_.lower_bound({name, wanted, 0}); place != listeners_.end();
             ++place) {
            const auto& [its_name, its_receiver, id] = *place;
            if (its_name != name || (receiver && its_receiver != wanted)) {
                break;
            }
            woken.push_back(id);
        }
    };
    gather({});
    if (receiver) {
        gather(receiver);
    }
    std::ranges::sort(woken);
    script_.vm.charge(lua, steps_to_look * std::ssize(woken));

    // A wait that begins from here on is for a later message.
    const std::uint64_t last_wait = waits_;
    for (const Id id : woken) {
        const auto found = tasks_.find(id);
        if (found != tasks_.end() && !found->second.is_active &&
            found->second.wait_number <= last_wait && can_resume(lua, found->second)) {
            push_value(lua, message);
            push_object(lua, receiver);
            lua_xmove(lua, found->second.thread, 2);
            resume(lua, found->second, 2);
        }
    }
}

void Scheduler::after_reload(lua_State* lua, bool succeeded) {
    each([&](Task& task) {
        const bool is_old = task.id < first_of_reload_;
        if (task.is_from_file && is_old == succeeded) {
            end(lua, task);
        }
        return true;
    });
}

void Scheduler::drop_all(lua_State* lua) {
    each([&](Task& task) {
        task.is_dropped = true;
        end(lua, task);
        return true;
    });
}

bool Scheduler::has_owner(const Task& task) const {
    const auto& [object, component] = task.owner;
    if (component.empty()) {
        return !object || script_.objects.alive(object);
    }
    const xcore::Type* type = script_.objects.find_type(component);
    return type != nullptr && static_cast<bool>(script_.objects.read(object, *type));
}

// It is asked outside its coroutine, since Lua yields by throwing, which is slow. A fault cancels
// the task.
bool Scheduler::condition_holds(Task& task) {
    bool holds = false;
    task.is_active = true;
    const std::optional<Fault> fault = script_.attempt([&](lua_State* lua) {
        script_.context = task.owner;
        script_.vm.charge(lua, steps_to_ask);
        push_pinned(lua, task.wait.condition);
        lua_call(lua, 0, 1);
        holds = lua_toboolean(lua, -1) != 0;
    });
    task.is_active = false;
    if (fault) {
        task.is_cancelled = true;
        task.is_dropped = task.is_dropped || fault->kind != Fault::Kind::error;
        script_.fail(*fault);
    }
    return holds;
}

// Ends the task if it cannot. A script may have run the thread itself, with `coroutine.resume`.
bool Scheduler::can_resume(lua_State* lua, Task& task) {
    if (!task.is_cancelled && has_owner(task) && lua_status(task.thread) == LUA_YIELD &&
        lua_checkstack(task.thread, 2) != 0) {
        return true;
    }
    end(lua, task);
    return false;
}

void Scheduler::resume(lua_State* lua, Task& task, int arguments) {
    stop_listening(task);
    task.wait.kind = Wait::Kind::none;
    task.is_active = true;
    Task* const outer = std::exchange(current_, &task);
    const Context context = std::exchange(script_.context, task.owner);
    const auto leave = [&] {
        task.is_active = false;
        current_ = outer;
        script_.context = context;
    };
    Resumed resumed;
    try {
        script_.vm.charge(lua, steps_to_resume);
        resumed = script_.vm.resume(lua, task.thread, arguments);
    } catch (...) {
        leave();
        task.is_dropped = true;
        end(lua, task);
        throw;
    }
    leave();

    if (resumed.fault) {
        script_.fail(*resumed.fault);
    }
    if (!resumed.yielded || task.is_cancelled) {
        end(lua, task);
        return;
    }
    lua_pop(task.thread, resumed.results);
    task.since_tick = ticks_;
    task.wait_number = ++waits_;
    if (task.wait.kind == Wait::Kind::message) {
        listeners_.emplace(task.wait.message, task.wait.receiver, task.id);
    } else if (task.wait.kind == Wait::Kind::none) {
        task.wait = {Wait::Kind::time};  // It has called `coroutine.yield`.
    }
}

void Scheduler::stop_listening(const Task& task) {
    if (task.wait.kind == Wait::Kind::message) {
        listeners_.erase({task.wait.message, task.wait.receiver, task.id});
    }
}

void Scheduler::end(lua_State* lua, Task& task) {
    task.is_cancelled = true;
    if (task.is_active) {
        return;
    }
    stop_listening(task);
    const Task ended = std::move(tasks_.extract(task.id).mapped());

    // The stack keeps the thread alive while its `<close>` variables are closed.
    lua_rawgeti(lua, LUA_REGISTRYINDEX, ended.reference);
    luaL_unref(lua, LUA_REGISTRYINDEX, ended.reference);
    if (!ended.is_dropped && script_.is_running() && lua_status(ended.thread) != LUA_OK) {
        if (const std::optional<Fault> fault = script_.vm.close(lua, ended.thread)) {
            script_.fail(*fault);
        }
    }
    lua_pop(lua, 1);
}

}  // namespace xscript::detail
