// An overrun must end the script, whatever the script does about errors. Three things see to that.
// It is raised as Lua's memory error, for which no message handler runs. Every call that catches
// errors raises it again. And the hook of each thread that it reaches then fires before every
// instruction and call, so that no `__close` gets to run.

#include "vm.hpp"

#include "faults.hpp"
#include "libraries.hpp"

#include <xcore/assert.hpp>
#include <xcore/error.hpp>

#include <algorithm>
#include <cstdio>
#include <random>
#include <utility>

namespace xscript::detail {

namespace {

constexpr int most_printed_lines = 1000;
constexpr int printed_lines_per_tick = 2;
constexpr std::int64_t steps_per_error = 1000;

// Its address is a key of the registry.
const char weak_mode_key = 'w';

thread_local Vm* timed_vm = nullptr;

void watch_loosely(lua_State* thread, lua_Hook hook) {
    lua_sethook(thread, hook, LUA_MASKCOUNT, Meter::check_interval);
}

void watch_closely(lua_State* thread) {
    lua_sethook(thread, lua_gethook(thread), LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

// Collecting a table with weak keys can take time that grows with the square of its size, and
// nothing interrupts the collector. A script can set `__mode` at any time and unseen, so Lua's own
// copy of that name gets other letters, and a script's "__mode" is then just another string.
void hide_weak_mode(lua_State* lua, bool hide) {
    const std::string_view name = lua_pushliteral(lua, "__mode");
    if (hide) {
        std::random_device random;
        std::generate_n(const_cast<char*>(name.data()), name.size(),  // NOLINT(*-const-cast)
                        [&random] { return static_cast<char>(random() | 0x80U); });
    }
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &weak_mode_key);
}

// `lua_resume` makes these strings outside any protected call, where it must not run out of memory.
void keep_messages_of_resume(lua_State* lua) {
    for (const char* message : {"cannot resume non-suspended coroutine",
                                "cannot resume dead coroutine", "C stack overflow"}) {
        lua_pushboolean(lua, 1);
        lua_setfield(lua, LUA_REGISTRYINDEX, message);
    }
}

int spell_error(lua_State* lua) {
    if (lua_isstring(lua, 1) != 0 || luaL_getmetafield(lua, 1, "__tostring") != LUA_TNIL) {
        luaL_tolstring(lua, 1, nullptr);
    } else {
        lua_pushfstring(lua, "an error whose value is a %s", luaL_typename(lua, 1));
    }
    return 1;
}

}  // namespace

/// Marks a call into the state. The time of a state that it interrupts does not count meanwhile.
class Vm::Entry {
public:
    explicit Entry(Vm& vm) : vm_(vm), outer_(std::exchange(timed_vm, &vm)) {
        ++vm_.depth_;
        hand_over(outer_, &vm_);
    }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() {
        hand_over(&vm_, outer_);
        timed_vm = outer_;
        if (--vm_.depth_ == 0 && vm_.unwinding_ && !vm_.stopped_) {
            vm_.unwinding_.reset();
            vm_.meter_.forgive();
            watch_loosely(vm_.running_, hook);
        }
    }

private:
    static void hand_over(Vm* from, Vm* to) {
        if (from != nullptr && from != to) {
            from->meter_.stop_clock();
        }
        if (to != nullptr && from != to) {
            to->meter_.start_clock();
        }
    }

    Vm& vm_;
    Vm* outer_;
};

Vm::Vm(VmOptions options)
    : options_(std::move(options)), meter_(options_.budget, !options_.trusted) {
    running_ = lua_newstate(allocate, this);  // NOLINT(*-prefer-member-initializer)
    if (running_ == nullptr) {
        xcore::reject(options_.name, ": the memory budget is too small for Lua to start");
    }
    *static_cast<Vm**>(lua_getextraspace(running_)) = this;
    watch_loosely(running_, hook);
    const std::optional<Fault> fault = protect([this](lua_State* lua) {
        hide_weak_mode(lua, !options_.trusted);
        keep_messages_of_resume(lua);
        open_safe_libraries(lua);
    });
    if (fault) {
        lua_close(running_);
        xcore::reject(options_.name, ": Lua cannot start: ", fault->message);
    }
}

Vm::~Vm() {
    XCORE_ASSERT(depth_ == 0);
    lua_close(running_);
}

void* Vm::allocate(void* vm, void* block, std::size_t old_size, std::size_t size) {
    Vm& self = *static_cast<Vm*>(vm);
    void* const moved = self.meter_.reallocate(block, old_size, size);
    if (moved == nullptr && size > 0 && self.running_ != nullptr &&
        self.meter_.overrun() != Meter::Overrun::none) {
        watch_closely(self.running_);
    }
    return moved;
}

void Vm::hook(lua_State* lua, lua_Debug* /*event*/) {
    Vm& vm = of(lua);
    const int steps = lua_gethookcount(lua);
    if (steps != Meter::check_interval) {
        watch_loosely(lua, hook);
    }
    static_cast<void>(vm.meter_.spend(steps));
    vm.check(lua);
}

void Vm::check(lua_State* lua) {
    if (depth_ > 0 && (unwinding_ || !meter_.check())) {
        unwind(lua, lua);
    }
}

void Vm::overrun(lua_State* lua, Meter::Overrun overrun) {
    meter_.declare(overrun);
    unwind(lua, lua);
}

void Vm::pass_on_overrun(lua_State* lua, lua_State* thread, int status) {
    if (status == LUA_ERRMEM && !unwinding_) {
        meter_.declare(Meter::Overrun::memory);
    }
    if (unwinding_ || meter_.overrun() != Meter::Overrun::none) {
        unwind(lua, thread);
    }
    if (status != LUA_OK && status != LUA_YIELD) {
        charge(lua, steps_per_error);
    }
}

void Vm::unwind(lua_State* lua, lua_State* culprit) {
    if (!unwinding_) {
        Fault place = trace(culprit);
        record_overrun(place.file.empty() ? trace(lua) : std::move(place));
    }
    watch_closely(lua);
    lua_pushliteral(lua, "not enough memory");  // Lua has this string, and knows it.
    lua_error(lua);
    std::abort();
}

void Vm::record_overrun(Fault place) {
    const bool is_time =
        meter_.overrun() == Meter::Overrun::steps || meter_.overrun() == Meter::Overrun::seconds;
    place.kind = is_time ? Fault::Kind::time : Fault::Kind::memory;
    place.script = options_.name;
    place.message = meter_.explain();
    if (!options_.trusted) {
        stopped_ = place;
    }
    unwinding_ = std::move(place);
    watch_closely(running_);
}

void Vm::stop(const Fault& fault) {
    if (!stopped_) {
        stopped_ = fault;
        unwinding_ = fault;
        watch_closely(running_);
    }
}

// The stack of calls is still whole while the exception passes, even for a memory error.
int Vm::perform(lua_State* lua) {
    Task& task = *static_cast<Task*>(lua_touserdata(lua, 1));
    lua_settop(lua, 0);
    try {
        task.call(task.work, lua);
        return 0;
    } catch (const std::exception& error) {
        task.place = trace(lua);
        lua_pushstring(lua, error.what());
    } catch (...) {
        if (!of(lua).unwinding_) {
            task.place = trace(lua);
        }
        throw;
    }
    return lua_error(lua);
}

std::optional<Fault> Vm::enter(Task task) {
    if (unwinding_) {
        return unwinding_;
    }
    const Entry entry(*this);
    lua_State* const lua = running_;
    if (lua_checkstack(lua, 3) == 0) {
        return Fault{.script = options_.name, .message = "stack overflow"};
    }
    lua_pushcfunction(lua, perform);
    lua_pushlightuserdata(lua, &task);
    const int status = lua_pcall(lua, 1, 0, 0);
    if (status == LUA_OK && meter_.overrun() == Meter::Overrun::none) {
        return unwinding_;
    }
    if (status == LUA_ERRMEM && !unwinding_) {
        meter_.declare(Meter::Overrun::memory);
    }
    if (status == LUA_OK) {
        lua_pushnil(lua);
    }
    return take_error(lua, std::move(task.place));
}

// Pops the error. An overrun comes before it, even one in its own `__tostring`.
Fault Vm::take_error(lua_State* lua, Fault place) {
    const auto is_within_budget = [this] {
        return !unwinding_ && meter_.overrun() == Meter::Overrun::none;
    };
    if (is_within_budget() && lua_type(lua, -1) != LUA_TSTRING) {
        lua_pushcfunction(lua, spell_error);
        lua_insert(lua, -2);
        lua_pcall(lua, 1, 1, 0);
    }
    if (is_within_budget()) {
        place.script = options_.name;
        set_message(place, lua_type(lua, -1) == LUA_TSTRING ? view_of(lua, -1)
                                                            : "an error that cannot be shown");
    } else if (!unwinding_) {
        record_overrun(place);
    }
    lua_pop(lua, 1);
    return unwinding_ ? *unwinding_ : std::move(place);
}

void Vm::push_weak_table(lua_State* lua, const char* mode) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &weak_mode_key);
    lua_pushstring(lua, mode);
    lua_rawset(lua, -3);
    lua_setmetatable(lua, -2);
}

void Vm::set_metatable(lua_State* lua, int index) {
    lua_pushliteral(lua, "__gc");
    const bool has_finaliser = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, has_finaliser ? 2 : 1);
    if (!has_finaliser) {
        lua_setmetatable(lua, index);
    }
}

void Vm::charge_memory(lua_State* lua, std::size_t bytes) {
    const auto fits = [&] {
        return bytes <= options_.budget.memory_bytes &&
               meter_.memory() <= options_.budget.memory_bytes - bytes;
    };
    if (!fits()) {
        charge(lua, static_cast<std::int64_t>(meter_.memory() / Meter::bytes_per_step));
        lua_gc(lua, LUA_GCCOLLECT);
        if (!fits()) {
            overrun(lua, Meter::Overrun::memory);
        }
    }
    meter_.hold(static_cast<std::ptrdiff_t>(bytes));
}

void Vm::begin_tick() {
    meter_.refill();
    lines_printed_ = std::max(lines_printed_ - printed_lines_per_tick, 0);
}

void Vm::print(std::string_view line) {
    std::string shown = options_.trusted ? std::string(line) : printable(line);
    if (!options_.trusted) {
        if (lines_printed_ == most_printed_lines) {
            return;
        }
        shown += ++lines_printed_ == most_printed_lines
                     ? " (it prints too much, so lines are left out)"
                     : "";
    }
    if (options_.print) {
        options_.print(shown);
    } else {
        shown += '\n';
        static_cast<void>(std::fwrite(shown.data(), 1, shown.size(), stdout));
    }
}

}  // namespace xscript::detail
