// A Lua state is an `xgame::GameState` whose calls go to the methods of a table. Each push makes a
// new `self`, which finds its methods by the state's name, so it has the new ones after a reload.
//
// The stack makes a state before it destroys the one that this replaces. So that `leave` comes
// before `enter`, a state is entered only when it is next needed.

#include "flow/state_binding.hpp"

#include <xcore/log.hpp>

#include <algorithm>

namespace xscript::detail {
namespace {

// It is the `__index` of a state's `self`, and has the state's name as its upvalue.
int find_state_method(lua_State* lua) {
    const auto* entry = attached<StateBinding>(lua).find(lua_tostring(lua, lua_upvalueindex(1)));
    if (entry == nullptr || entry->script != &Script::of(lua)) {
        return 0;
    }
    push_pinned(lua, entry->thing->methods);
    lua_pushvalue(lua, 2);
    lua_gettable(lua, -2);
    return 1;
}

void push_state_self(lua_State* lua, const std::string& name) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 2);
    lua_pushstring(lua, name.c_str());
    lua_pushcclosure(lua, find_state_method, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

// A component draws in `draw`, and other engines tick in `update`, so a state may be given those.
void warn_of_uncalled_methods(lua_State* lua, const PushedState& state) {
    const auto has = [&](const char* method) {
        push_pinned(lua, state.self);
        const bool is_there = lua_getfield(lua, -1, method) == LUA_TFUNCTION;
        lua_pop(lua, 2);
        return is_there;
    };
    for (const auto& [typed, meant] : {std::pair("draw", "frame"), std::pair("update", "tick")}) {
        if (has(typed) && !has(meant)) {
            xcore::log(
                xcore::LogLevel::warning,
                xcore::concat("the state '", state.name, "' has a method '", typed,
                              "', which the engine never calls; did you mean '", meant, "'?"));
        }
    }
}

bool has_stopped(const PushedState& state) {
    return state.script != nullptr && !state.script->is_running();
}

}  // namespace

void describe(xcore::FieldTable<StateOptions>& table) {
    table.field("pauses", &StateOptions::pauses).field("overlay", &StateOptions::overlay);
}

template <typename Push>
void StateBinding::call(const PushedState& state, const char* method,
                        const Push& push_arguments) const {
    const Entry* entry = find(state.name);
    if (stack_ == nullptr || !state.self || entry == nullptr || entry->thing->has_overrun) {
        return;
    }
    const std::shared_ptr<const DeclaredState> declared = entry->thing;
    const std::optional<Fault> fault = state.script->attempt([&](lua_State* lua) {
        state.script->context = {};
        push_pinned(lua, state.self);
        if (lua_getfield(lua, -1, method) != LUA_TNIL) {
            lua_insert(lua, -2);
            lua_call(lua, 1 + push_arguments(lua), 0);
        }
    });
    if (fault) {
        declared->has_overrun = fault->kind != Fault::Kind::error && !state.script->is_mod;
        state.script->fail(*fault);
    }
}

void StateBinding::call_with_seconds(const PushedState& state, const char* method,
                                     float seconds) const {
    call(state, method, [seconds](lua_State* lua) {
        lua_pushnumber(lua, seconds);
        return 1;
    });
}

class StateBinding::LuaState final : public xgame::GameState {
public:
    LuaState(std::shared_ptr<StateBinding> binding, std::shared_ptr<PushedState> state)
        : binding_(std::move(binding)), state_(std::move(state)) {
        binding_->pushed_.push_back(state_);
    }
    LuaState(const LuaState&) = delete;
    LuaState& operator=(const LuaState&) = delete;
    ~LuaState() override {
        std::erase(binding_->pushed_, state_);
        if (state_->has_entered) {
            binding_->call(*state_, "leave", [](lua_State* /*lua*/) { return 0; });
        }
    }

    void tick(const xgame::Tick& tick) override {
        if (binding_->stack_ == nullptr) {
            return;
        }
        binding_->enter_up_to(state_.get());
        if (is_on_top()) {
            binding_->runtime_.in_state_tick = true;
            binding_->call_with_seconds(*state_, "tick", tick.seconds);
            binding_->runtime_.in_state_tick = false;
        }
        // A state whose mod has been stopped gives way, so that the game goes on.
        if (has_stopped(*state_) && is_on_top()) {
            binding_->pop(1);
        }
        if (binding_->options_of(*state_).pauses) {
            binding_->runtime_.renew();
        } else {
            binding_->options_.tick_world(tick);
        }
    }

    void frame(const xgame::Frame& frame) override {
        if (binding_->stack_ == nullptr) {
            return;
        }
        binding_->enter_up_to(state_.get());
        if (is_on_top() && !binding_->options_of(*state_).pauses) {
            binding_->world_frame_ = frame;
        } else if (!is_on_top() && binding_->pushed_.back() == state_) {
            binding_->runtime_.renew();  // An overlay in C++ has the ticks.
        }
        binding_->call_with_seconds(*state_, "frame", frame.seconds);
    }

    [[nodiscard]] bool is_overlay() const override {
        return binding_->stack_ == nullptr || has_stopped(*state_) ||
               binding_->options_of(*state_).overlay;
    }

private:
    [[nodiscard]] bool is_on_top() const {
        return !state_->is_popped && state_->height == stack().size();
    }

    std::shared_ptr<StateBinding> binding_;
    std::shared_ptr<PushedState> state_;
};

StateBinding::StateBinding(Runtime& runtime, xgame::StateStack& stack, StatesOptions options)
    : Catalog("game state"), runtime_(runtime), stack_(&stack), options_(std::move(options)) {
    if (!options_.tick_world) {
        options_.tick_world = [&runtime](const xgame::Tick& tick) { runtime.world.tick(tick); };
    }
    declare(nullptr, "world", {});
}

void StateBinding::hear(Script& script, lua_State* /*lua*/, Object receiver,
                        xcore::ConstAnyRef message) {
    // NOLINTNEXTLINE(modernize-loop-convert): a handler can push and pop.
    for (std::size_t index = 0; index < pushed_.size(); ++index) {
        const std::shared_ptr<const PushedState> state = pushed_[index];
        if (state->script == &script && state->has_entered) {
            handler_name_.assign("on_").append(message.type->name);
            call(*state, handler_name_.c_str(), [&](lua_State* lua) {
                push_value(lua, message);
                push_object(lua, receiver);
                return 2;
            });
        }
    }
}

void StateBinding::before_reload(Script& script, lua_State* lua) {
    Catalog::before_reload(script, lua);
    reloading_ = &script;
}

void StateBinding::after_reload(Script& script, lua_State* lua, bool succeeded) {
    reloading_ = nullptr;
    Catalog::after_reload(script, lua, succeeded);
}

xgame::StateStack& StateBinding::stack() const {
    if (stack_ == nullptr) {
        xcore::reject("the program no longer has game states");
    }
    return *stack_;
}

void StateBinding::push(std::string_view name, bool replaces, Pinned argument) {
    const Entry entry = at(name);
    if (replaces && !stack().empty()) {
        pop(1);
    }
    if (entry.thing->push) {
        entry.thing->push(stack());
        return;
    }
    auto state = std::make_shared<PushedState>();
    *state = {.name = std::string(name),
              .script = entry.script,
              .height = stack().size() + 1,
              .argument = std::move(argument)};
    stack().push<LuaState>(shared_from_this(), std::move(state));
}

void StateBinding::pop(std::size_t count) {
    const std::size_t size = stack().size();
    for (const std::shared_ptr<PushedState>& state : pushed_) {
        state->is_popped = state->is_popped || (count <= size && state->height > size - count);
    }
    stack().pop(count);
}

const PushedState* StateBinding::at_height(std::size_t height) const {
    const auto found = std::find_if(pushed_.rbegin(), pushed_.rend(), [height](const auto& state) {
        return state->height == height && !state->is_popped;
    });
    return found != pushed_.rend() ? found->get() : nullptr;
}

xgame::Frame StateBinding::update(float seconds) {
    world_frame_.seconds = 0.0F;
    stack().update(seconds);
    return world_frame_;
}

StateOptions StateBinding::options_of(const PushedState& state) const {
    const Entry* entry = find(state.name);
    return entry != nullptr ? entry->thing->options : StateOptions{};
}

// It is called while the stack is busy, so none is destroyed meanwhile.
void StateBinding::enter_up_to(const PushedState* last) {
    for (std::size_t index = 0; !last->has_entered; ++index) {
        PushedState& state = *pushed_.at(index);
        if (std::exchange(state.has_entered, true) || state.script == nullptr) {
            continue;
        }
        state.script->protect([&](lua_State* lua) {
            push_state_self(lua, state.name);
            state.self = pin(lua, -1);
            if (!state.script->is_mod) {  // A mod could fill the log by pushing.
                warn_of_uncalled_methods(lua, state);
            }
        });
        call(state, "enter", [&](lua_State* lua) {
            push_pinned(lua, state.argument);
            return 1;
        });
    }
}

}  // namespace xscript::detail
