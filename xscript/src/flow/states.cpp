// The functions with which scripts and programs declare and change game states. A mod may push and
// pop only its own.

#include <xscript/states.hpp>

#include "flow/state_binding.hpp"

namespace xscript {
namespace detail {
namespace {

int declare_state(lua_State* lua) {
    Script& script = Script::of(lua);
    lua_settop(lua, 2);
    const auto name = read_as<std::string>(lua, 1);
    DeclaredState state{read_as<std::optional<StateOptions>>(lua, 2).value_or(StateOptions{})};
    state.charge = script.runtime.scripts.charge(entry_bytes);
    lua_newtable(lua);
    state.methods = pin(lua, -1);
    attached<StateBinding>(lua).declare(&script, name, std::move(state));
    return 1;
}

void check_may_pop(lua_State* lua, std::size_t count) {
    const StateBinding& binding = attached<StateBinding>(lua);
    const std::size_t size = binding.stack().size();
    if (count > size) {
        xcore::reject("cannot pop ", count, " of ", size, " game states");
    }
    for (std::size_t height = size; Script::of(lua).is_mod && height > size - count; --height) {
        const PushedState* state = binding.at_height(height);
        if (state == nullptr || state->script != &Script::of(lua)) {
            xcore::reject("a mod can pop or replace only its own game states");
        }
    }
}

int change_state(lua_State* lua, bool replaces) {
    auto& binding = attached<StateBinding>(lua);
    const Script& script = Script::of(lua);
    lua_settop(lua, 2);
    const auto name = read_as<std::string>(lua, 1);
    const bool is_own = binding.at(name).script == &script;
    if (!is_own && script.is_mod) {
        xcore::reject("a mod can push only its own game states, and '", name, "' is not one");
    }
    if (!is_own && !lua_isnil(lua, 2)) {
        xcore::reject("the game state '", name, "' is not this script's, so it takes no argument");
    }
    if (binding.is_reloading(script)) {
        return 0;
    }
    if (replaces) {
        check_may_pop(lua, binding.stack().empty() ? 0 : 1);
    } else if (binding.stack().size() >= max_states) {
        xcore::fail(xcore::ErrorCode::too_large, "the stack is full, with ", max_states,
                    " game states");
    }
    // A state that is popped again waits for the end of the tick, outside the budget for memory.
    Vm::of(lua).charge(lua, 5000);
    binding.push(name, replaces, is_own ? pin(lua, 2) : nullptr);
    return 0;
}

int push_state(lua_State* lua) {
    return change_state(lua, false);
}

int replace_state(lua_State* lua) {
    return change_state(lua, true);
}

int pop_some_states(lua_State* lua, std::size_t count) {
    auto& binding = attached<StateBinding>(lua);
    if (!binding.is_reloading(Script::of(lua))) {
        check_may_pop(lua, count);
        binding.pop(count);
    }
    return 0;
}

int pop_states(lua_State* lua) {
    lua_settop(lua, 1);
    return pop_some_states(lua, read_as<std::optional<std::uint32_t>>(lua, 1).value_or(1));
}

int clear_states(lua_State* lua) {
    return pop_some_states(lua, attached<StateBinding>(lua).stack().size());
}

int current_state(lua_State* lua) {
    const StateBinding& binding = attached<StateBinding>(lua);
    const PushedState* top = binding.at_height(binding.stack().size());
    lua_pushstring(lua, top != nullptr ? top->name.c_str() : nullptr);
    return 1;
}

constexpr std::array<Native, 6> state_natives{{
    {"state", guarded<declare_state>, "name: string, options?: StateOptions", "any",
     "Declares a game state, and returns the table for its methods. Write `---@class Title: "
     "GameState` "
     "above it."},
    {"states.push", guarded<push_state>, "name: string, argument?: any", "",
     "Puts a state on top. Its `enter` gets the argument."},
    {"states.replace", guarded<replace_state>, "name: string, argument?: any", "",
     "Puts a state in the place of the top one."},
    {"states.pop", guarded<pop_states>, "count?: integer", "",
     "Takes the top state off, or that many."},
    {"states.clear", guarded<clear_states>, "", "", "Takes all states off."},
    {"states.current", guarded<current_state>, "", "string?",
     "Returns the name of the top state, or nil if there is none or it is written in C++."},
}};

constexpr const char* state_classes = R"(---@class StateOptions
---@field pauses? boolean The world stands still while the state is on top.
---@field overlay? boolean The state below still gets frames.

---@class GameState: MessageHandlers
---@field enter? fun(self: self, argument: any)
---@field leave? fun(self: self)
---@field tick? fun(self: self, seconds: number)
---@field frame? fun(self: self, seconds: number)
)";

}  // namespace
}  // namespace detail

States::States(Scripts& scripts, xgame::StateStack& stack, StatesOptions options)
    : binding_(
          std::make_shared<detail::StateBinding>(scripts.runtime(), stack, std::move(options))) {
    scripts.runtime().add(binding_);
    scripts.runtime().add(detail::state_natives, detail::state_classes);
}

States::~States() {
    binding_->close();
}

void States::add(const std::string& name, std::function<void(xgame::StateStack& stack)> push) {
    if (!push || binding_->find(name) != nullptr) {
        xcore::reject("the game state '", name, push ? "' exists already" : "' has no function");
    }
    binding_->declare(nullptr, name, {.push = std::move(push)});
}

void States::push(std::string_view name) {
    binding_->push(name, false, nullptr);
}

xgame::Frame States::update(float seconds) {
    return binding_->update(seconds);
}

}  // namespace xscript
