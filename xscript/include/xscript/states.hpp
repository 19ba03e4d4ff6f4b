#pragma once

#include <xgame/state_stack.hpp>

#include <functional>
#include <string>

namespace xscript {

class Scripts;

namespace detail {
class StateBinding;
}

/// A script cannot push a state onto a stack that holds this many.
inline constexpr std::size_t max_states = 32;

struct StatesOptions {
    /// Runs one step of the world, after the `tick` of a Lua state that does not pause it. By
    /// default it calls `World::tick`.
    std::function<void(const xgame::Tick& tick)> tick_world{};
};

/// Lets scripts define game states, and change an `xgame::StateStack` that may also hold states
/// written in C++. It gives them `state` and `states`, so make it before they run:
///
///     local Paused = state("paused", { pauses = true, overlay = true })
///     function Paused:enter(argument) end    -- There are also leave() and tick(seconds).
///     function Paused:frame(seconds) end     -- Widgets are drawn here.
///     function Paused:on_hit(message, receiver) end
///     states.push("paused")                  -- There are also replace, pop, clear and current.
///
/// The state called "world" is built in, and only runs the world.
class States {
public:
    /// The scripts and the stack must outlive it. Lua states that outlive it do nothing.
    States(Scripts& scripts, xgame::StateStack& stack, StatesOptions options = {});
    States(const States&) = delete;
    States& operator=(const States&) = delete;
    ~States();

    /// Gives a name to a state that is written in C++. `push` must push one state onto the stack.
    /// Throws if the name is taken.
    void add(const std::string& name, std::function<void(xgame::StateStack& stack)> push);
    /// Pushes a state by its name. Throws an `Error` that lists the nearest names.
    void push(std::string_view name);

    /// Calls `StateStack::update`, and returns the frame with which to draw the world. Its seconds
    /// are 0, and its fraction stands still, unless a Lua state on top is running the world.
    xgame::Frame update(float seconds);

private:
    std::shared_ptr<detail::StateBinding> binding_;
};

}  // namespace xscript
