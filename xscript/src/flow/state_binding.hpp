#pragma once

#include <xscript/states.hpp>

#include "flow/flow.hpp"

namespace xscript::detail {

struct StateOptions {
    bool pauses = false;
    bool overlay = false;
};

void describe(xcore::FieldTable<StateOptions>& table);

struct DeclaredState {
    StateOptions options{};
    Pinned methods{};                                ///< It is set for a state in Lua.
    std::function<void(xgame::StateStack&)> push{};  ///< It is set for a state in C++.
    std::shared_ptr<const void> charge{};
    mutable bool has_overrun = false;  ///< Calling it again would stall every frame.
};

/// One push of a Lua state, or of the state "world", which has no script.
struct PushedState {
    std::string name{};
    Script* script = nullptr;
    std::size_t height = 0;  ///< The size of the stack while it is on top.
    Pinned self{};
    Pinned argument{};
    bool has_entered = false;
    bool is_popped = false;  ///< It stays until the stack has finished its tick or frame.
};

/// The inside of `States`.
class StateBinding final : public Catalog<DeclaredState>,
                           public std::enable_shared_from_this<StateBinding> {
public:
    StateBinding(Runtime& runtime, xgame::StateStack& stack, StatesOptions options);

    void open(Script& /*script*/, lua_State* lua) override { attach(lua, *this); }
    void hear(Script& script, lua_State* lua, Object receiver, xcore::ConstAnyRef message) override;
    void before_reload(Script& script, lua_State* lua) override;
    void after_reload(Script& script, lua_State* lua, bool succeeded) override;

    /// Returns whether the script's files are being run again, which must not change the stack.
    [[nodiscard]] bool is_reloading(const Script& script) const { return reloading_ == &script; }
    /// From then on it uses neither the stack nor the scripts.
    void close() { stack_ = nullptr; }
    /// Throws if it is closed.
    [[nodiscard]] xgame::StateStack& stack() const;

    /// `argument` is given to `enter`, and must be of the state's own script.
    void push(std::string_view name, bool replaces, Pinned argument);
    void pop(std::size_t count);
    /// Returns the state that the stack will have at that height, or null for one in C++.
    [[nodiscard]] const PushedState* at_height(std::size_t height) const;
    xgame::Frame update(float seconds);

private:
    class LuaState;

    [[nodiscard]] StateOptions options_of(const PushedState& state) const;
    void enter_up_to(const PushedState* last);
    template <typename Push>
    void call(const PushedState& state, const char* method, const Push& push_arguments) const;
    void call_with_seconds(const PushedState& state, const char* method, float seconds) const;

    Runtime& runtime_;
    xgame::StateStack* stack_;
    StatesOptions options_;
    std::vector<std::shared_ptr<PushedState>> pushed_;  // Oldest first.
    xgame::Frame world_frame_;
    const Script* reloading_ = nullptr;
    std::string handler_name_;
};

}  // namespace xscript::detail
