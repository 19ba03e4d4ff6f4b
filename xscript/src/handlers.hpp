#pragma once

#include "components.hpp"

#include <map>

namespace xscript::detail {

/// Calls a script's code for ticks and messages: the methods of its components, in the order of
/// their declarations, and then the functions that it has given to `on`.
class Handlers {
public:
    struct Listener {
        std::string name;
        int function = LUA_NOREF;  ///< A reference in the registry.
        bool everywhere = false;   ///< It also hears messages on a replica.
        bool has_failed = false;
    };

    /// All that the script's files have declared here. A reload makes it anew.
    struct Declared {
        std::vector<Component*> classes{};
        std::vector<Listener> listeners{};
        std::map<std::string, const xcore::Type*, std::less<>> messages{};
    };

    explicit Handlers(Script& script) : script_(script) {}

    /// Pushes the script's table of methods for a component, which is the same after a reload.
    void push_class(lua_State* lua, Component& component);
    void run_phase(std::string_view phase, float seconds);
    void hear(Object receiver, xcore::ConstAnyRef message);

    Declared declared;
    /// Counts the reloads, so that what had a fault in one version runs again in the next.
    std::uint32_t version = 1;
    int sends_under_way = 0;
    /// The types of the messages that it has sent without declaring them, by their shapes.
    std::map<std::string, const xcore::Type*> inferred;

private:
    // A phase has seconds, and a message has none.
    struct Event {
        std::string_view name;
        float seconds = 0.0F;
        Object receiver{};
        xcore::ConstAnyRef message{};
    };

    // Returns false if an overrun is still unwinding, so that nothing more can be called.
    [[nodiscard]] bool call_methods(Component& component, const Event& event);
    void call_each(lua_State* lua, Component& component, const Event& event, std::size_t& next);
    void run(const Event& event);
    void call_listeners(const Event& event);

    Script& script_;
    std::vector<Object> owners_;  // Those still to be called. A nested event adds its own on top.
};

}  // namespace xscript::detail
