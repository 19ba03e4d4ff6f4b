#pragma once

#include "flow/flow.hpp"

#include <map>
#include <set>

namespace xscript::detail {

/// How many coroutines a mod, and the game's own script, may have at once.
inline constexpr std::size_t max_mod_coroutines = 10'000;
inline constexpr std::size_t max_game_coroutines = 100'000;

/// What a coroutine waits for, and so what it is given when it goes on.
struct Wait {
    enum class Kind {
        none,       ///< It is running.
        time,       ///< It is given the seconds that have passed.
        condition,  ///< It is given whether the condition holds.
        message,    ///< It is given the message and its receiver, or nil.
    };

    Kind kind = Kind::none;
    double seconds = 0.0;  ///< The time or the timeout, which may be infinite.
    double waited = 0.0;
    std::string message{};
    Object receiver{};  ///< Null stands for any.
    Pinned condition{};
};

/// The coroutines of one script. They are numbered as they start, and take their turns in that
/// order. The calls that take a state are made inside `Script::protect`.
class Scheduler {
public:
    using Id = std::uint64_t;

    /// `ticks` counts the ticks that have begun.
    Scheduler(Script& script, const std::uint64_t& ticks) : script_(script), ticks_(ticks) {}

    /// Pops a function and its arguments, and runs it until it first waits.
    Id start(lua_State* lua, int arguments, Context owner);
    /// One that is running ends when it next waits.
    void cancel(lua_State* lua, Id id);
    [[nodiscard]] bool is_running(Id id) const;

    /// Returns the wait of the coroutine that `lua` is. Throws if that is not one of these, or if
    /// it cannot yield.
    [[nodiscard]] Wait& wait_of(lua_State* lua);

    void tick(lua_State* lua, float seconds);
    void hear(lua_State* lua, Object receiver, xcore::ConstAnyRef message);
    void before_reload() { first_of_reload_ = next_id_; }
    void after_reload(lua_State* lua, bool succeeded);
    /// Ends them all, and runs none of their code.
    void drop_all(lua_State* lua);

private:
    struct Task {
        Id id = 0;
        lua_State* thread = nullptr;
        int reference = LUA_NOREF;
        Context owner{};
        bool is_from_file = false;  // Running the file again would start it again.
        bool is_active = false;     // It or its condition is running.
        bool is_cancelled = false;
        bool is_dropped = false;
        Wait wait{};
        std::uint64_t since_tick = 0;
        std::uint64_t wait_number = 0;
    };
    using Listener = std::tuple<std::string_view, Object, Id>;  // The text is that of the wait.

    template <typename Visit>
    void each(const Visit& visit);
    [[nodiscard]] bool has_owner(const Task& task) const;
    [[nodiscard]] bool condition_holds(Task& task);
    [[nodiscard]] bool can_resume(lua_State* lua, Task& task);
    void resume(lua_State* lua, Task& task, int arguments);
    void stop_listening(const Task& task);
    void end(lua_State* lua, Task& task);

    Script& script_;
    const std::uint64_t& ticks_;
    std::map<Id, Task> tasks_;
    std::set<Listener> listeners_;
    Task* current_ = nullptr;
    Id next_id_ = 1;
    Id first_of_reload_ = 0;
    std::uint64_t waits_ = 0;
};

}  // namespace xscript::detail
