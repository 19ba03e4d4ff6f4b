#pragma once

// One Lua state, with its budget and its safe libraries. Rules for the code that binds to it:
//
// - Touch the state only inside `protect` or a C function, since even a push can raise an error.
// - Lua's errors are C++ exceptions. Never swallow one with `catch (...)`.
// - Use `lua_call`, a nested `protect` and `Vm::resume`, and never `lua_pcall`, `lua_resume` or
//   `lua_resetthread`, which would hide an overrun or run code with the hook off.
// - A finaliser runs with the hook off. So never make a table that a script can write to, such as
//   a component's class, the metatable of anything. `getmetatable` hides those of userdata; give
//   that of a table a `__metatable` field. To pass a script's own on, use `Vm::set_metatable`.
// - `charge` for work, and for each turn of a loop whose length a script chooses.

#include "meter.hpp"

#include <lua.hpp>

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace xscript::detail {

/// Lua text, with the name that faults give for it.
struct Source {
    std::string file{};
    std::string text{};
};

struct VmOptions {
    std::string name{};  ///< It becomes `Fault::script`.
    Budget budget{};
    /// A trusted state goes on after an overrun, and may print without limit. Any other stops.
    bool trusted = false;
    /// Finds the file for `require`, which turns "ai.wolf" into the path "ai/wolf.lua". The path
    /// never climbs. Returns nothing if there is no such file, and may throw an `Error`.
    std::function<std::optional<Source>(const std::string& path)> find_module{};
    /// Takes each line of `print`. By default it goes to the standard output.
    std::function<void(std::string_view line)> print{};
};

/// How a coroutine came back.
struct Resumed {
    bool yielded = false;  ///< Otherwise it has ended.
    int results = 0;       ///< They are on top of the coroutine's stack. Pop them.
    std::optional<Fault> fault{};
};

class Vm {
public:
    explicit Vm(VmOptions options);
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;
    /// Closes the state, which runs none of the script's code. It must not be running.
    ~Vm();

    /// Returns the owner of a state or of any of its coroutines.
    [[nodiscard]] static Vm& of(lua_State* lua) {
        return **static_cast<Vm**>(lua_getextraspace(lua));
    }

    /// Calls `work(lua_State*)` with an empty stack, under the budget, and returns the fault if a
    /// Lua error or a `std::exception` ends it. What it leaves on the stack is dropped. Calls may
    /// nest, also across states. An outermost one reads the clock twice, so make a hot loop of
    /// `lua_call` inside one. Once the state has stopped, it returns that fault without calling.
    template <typename Work>
    [[nodiscard]] std::optional<Fault> protect(const Work& work) {
        return enter(
            {[](const void* erased, lua_State* lua) { (*static_cast<const Work*>(erased))(lua); },
             &work});
    }
    /// Compiles and runs Lua text.
    [[nodiscard]] std::optional<Fault> run(std::string_view text, std::string_view file);

    /// Compiles Lua text and pushes it as a function, or raises the syntax error. It skips a byte
    /// order mark, and refuses bytecode.
    void load(lua_State* lua, std::string_view text, std::string_view file);
    /// Starts or continues a coroutine from `lua_newthread`, whose stack has the `arguments` on
    /// top. Call it inside `protect`. An overrun is raised in `lua`, and other faults are returned.
    [[nodiscard]] Resumed resume(lua_State* lua, lua_State* coroutine, int arguments);
    /// Ends a coroutine that waits or has failed, and closes its `<close>` variables. Call it
    /// inside `protect`. One that is simply dropped is collected without running anything.
    std::optional<Fault> close(lua_State* lua, lua_State* coroutine);
    /// Makes `require` read its files anew.
    void forget_modules();
    /// Pushes a new table whose values (`mode` "v") or keys ("k") are weak. `__mode` has no effect
    /// in a mod's state, and a script must not get hold of this table.
    static void push_weak_table(lua_State* lua, const char* mode);
    /// As `lua_setmetatable`, but it leaves the value as it is if the metatable has a `__gc`.
    static void set_metatable(lua_State* lua, int index);

    /// Counts work that is done for the script, and raises an error if the budget is spent. A step
    /// is about 5 nanoseconds.
    void charge(lua_State* lua, std::int64_t steps) {
        if (meter_.spend(steps)) {
            check(lua);
        }
    }
    /// Counts memory that is held for the script outside Lua, or raises an error and counts
    /// nothing.
    void charge_memory(lua_State* lua, std::size_t bytes);
    void refund_memory(std::size_t bytes) { meter_.hold(-static_cast<std::ptrdiff_t>(bytes)); }
    /// Gives the allowance of one more tick.
    void begin_tick();

    /// Runs no more of the script. If it is running, it unwinds. The first fault is kept.
    void stop(const Fault& fault);
    /// Returns why it has stopped, or nothing. An overrun stops a state that is not trusted.
    [[nodiscard]] const std::optional<Fault>& stopped() const { return stopped_; }
    /// Returns whether a call of `protect` is under way.
    [[nodiscard]] bool is_running() const { return depth_ > 0; }
    /// Returns the coroutine that is running, or else the main thread. Do not keep it.
    [[nodiscard]] lua_State* state() const { return running_; }
    [[nodiscard]] const VmOptions& options() const { return options_; }
    [[nodiscard]] const Meter& meter() const { return meter_; }

    void* owner = nullptr;  ///< It is for whoever made the state.

    // The rest is for the safe libraries.

    /// Raises an overrun, which nothing in Lua can catch.
    [[noreturn]] void overrun(lua_State* lua, Meter::Overrun overrun);
    /// Follows each protected call, and raises again what a script may not catch. `thread` is the
    /// one that gave the status.
    void pass_on_overrun(lua_State* lua, lua_State* thread, int status);
    /// As `load`, but returns Lua's status, with the function or the message pushed.
    int compile(lua_State* lua, std::string_view text, const char* chunk_name);
    /// As `resume` and `close`, but they return Lua's status, and leave an error in the coroutine.
    int resume_thread(lua_State* lua, lua_State* coroutine, int arguments, int& results);
    int close_thread(lua_State* lua, lua_State* coroutine);
    void print(std::string_view line);
    /// Pushes the value of a module, which runs the first time.
    void require(lua_State* lua, const std::string& path);

private:
    struct Task {
        void (*call)(const void* work, lua_State* lua);
        const void* work;
        Fault place{};  // Where it failed.
    };
    class Entry;

    std::optional<Fault> enter(Task task);
    static int perform(lua_State* lua);
    static void* allocate(void* vm, void* block, std::size_t old_size, std::size_t size);
    static void hook(lua_State* lua, lua_Debug* event);
    void check(lua_State* lua);
    [[noreturn]] void unwind(lua_State* lua, lua_State* culprit);
    void record_overrun(Fault place);
    [[nodiscard]] std::optional<Fault> fault_of(lua_State* lua, lua_State* coroutine, int status);
    [[nodiscard]] Fault take_error(lua_State* lua, Fault place);

    VmOptions options_;
    Meter meter_;
    lua_State* running_ = nullptr;
    int depth_ = 0;
    int closing_depth_ = 0;
    int lines_printed_ = 0;  // Ticks take from it.
    std::vector<std::string> requiring_;
    std::optional<Fault> unwinding_;  // No Lua may run while this is set.
    std::optional<Fault> stopped_;
};

/// Wraps a C function so that a `std::exception` from it becomes a Lua error at the caller's line.
template <lua_CFunction function>
int guarded(lua_State* lua) {
    try {
        return function(lua);
    } catch (const std::exception& error) {
        return luaL_error(lua, "%s", error.what());
    }
}

}  // namespace xscript::detail
