#include "handlers.hpp"

#include "bindings/references.hpp"
#include "bindings/values.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <utility>

namespace xscript::detail {
namespace {

// Where `call_methods` leaves things on the stack.
constexpr int class_slot = 1;
constexpr int method_slot = 2;
constexpr int start_slot = 3;
constexpr int references_slot = 4;

}  // namespace

void Handlers::push_class(lua_State* lua, Component& component) {
    if (component.methods == LUA_NOREF) {
        lua_newtable(lua);
        component.methods = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    if (std::ranges::count(declared.classes, &component) == 0) {
        declared.classes.push_back(&component);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, component.methods);
}

void Handlers::run_phase(std::string_view phase, float seconds) {
    run({phase, seconds});
}

void Handlers::hear(Object receiver, xcore::ConstAnyRef message) {
    run({message.type->name, 0.0F, receiver, message});
}

void Handlers::run(const Event& event) {
    const bool is_muted = event.message && script_.runtime.world.is_replica();
    for (std::size_t index = 0; index < declared.classes.size() && !is_muted; ++index) {
        if (!call_methods(*declared.classes[index], event)) {
            return;
        }
    }
    call_listeners(event);
}

// One protected call serves all objects. After a fault, another takes up where that one ended.
bool Handlers::call_methods(Component& component, const Event& event) {
    const xgame::Objects& objects = script_.objects;
    const xcore::Type* type =
        script_.components->is_fresh() ? &component.type() : objects.find_type(component.name);
    if (component.failed_in == version ||
        (event.receiver && !objects.read(event.receiver, *type))) {
        return true;
    }
    const std::size_t first = owners_.size();
    std::size_t next = first;
    const auto work = [&](lua_State* lua) {
        script_.components->refresh(lua);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, component.methods);
        lua_pushstring(lua, event.message ? "on_" : "");
        push_text(lua, event.name);
        lua_concat(lua, 2);
        const bool has_method = lua_gettable(lua, class_slot) != LUA_TNIL;
        const bool has_start = lua_getfield(lua, class_slot, "start") != LUA_TNIL;
        if (!has_method && (!has_start || event.message)) {
            return;
        }
        if (owners_.size() == first && event.receiver) {
            owners_.push_back(event.receiver);
        } else if (owners_.size() == first) {
            script_.objects.each_owner(component.type(),
                                       [this](Object owner) { owners_.push_back(owner); });
        }
        call_each(lua, component, event, next);
    };
    bool has_overrun = false;
    for (std::size_t resumed_at = SIZE_MAX; std::exchange(resumed_at, next) != next;) {
        const std::optional<Fault> fault = script_.attempt(work);
        if (!fault) {
            break;
        }
        const Object object = next > first ? owners_[next - 1] : Object();
        if (fault->kind != Fault::Kind::error) {
            component.failed_in = version;
            resumed_at = next;
            has_overrun = true;
        } else if (!event.message && object && object.index < component.instances.size()) {
            component.instances[object.index].failed_in = version;
        }
        script_.fail(*fault);
    }
    owners_.resize(first);
    return !has_overrun || !script_.vm.is_running();
}

void Handlers::call_each(lua_State* lua, Component& component, const Event& event,
                         std::size_t& next) {
    const bool has_method = !lua_isnil(lua, method_slot);
    const bool starts = !lua_isnil(lua, start_slot) && !script_.runtime.world.is_replica();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, component.references);
    script_.context.component = component.name;
    for (const std::size_t end = owners_.size(); next < end;) {
        const Object object = owners_[next++];
        if (component.store.attachment(object) == 0) {
            continue;
        }
        Component::Instance& instance = instance_of(lua, component, object);
        if (instance.failed_in == version && !event.message) {
            continue;
        }
        script_.vm.charge(lua, 8);
        script_.context.object = object;
        if (starts && !std::exchange(instance.has_started, true)) {
            lua_pushvalue(lua, start_slot);
            lua_rawgeti(lua, references_slot, lua_Integer{object.index} + 1);
            push_value(lua, script_.objects.id_of(object) < script_.runtime.restored_below);
            lua_call(lua, 2, 0);
            --next;  // It may have killed its object.
        } else if (has_method) {
            lua_pushvalue(lua, method_slot);
            lua_rawgeti(lua, references_slot, lua_Integer{object.index} + 1);
            event.message ? push_value(lua, event.message) : lua_pushnumber(lua, event.seconds);
            lua_call(lua, 2, 0);
        }
    }
}

void Handlers::call_listeners(const Event& event) {
    std::vector<Listener>& listeners = declared.listeners;
    const bool is_muted = event.message && script_.runtime.world.is_replica();
    // NOLINTNEXTLINE(modernize-loop-convert): a listener can add another.
    for (std::size_t index = 0, count = listeners.size(); index < count; ++index) {
        const Listener& listener = listeners[index];
        if (listener.name != event.name || listener.has_failed ||
            (is_muted && !listener.everywhere)) {
            continue;
        }
        const std::optional<Fault> fault = script_.attempt([&](lua_State* lua) {
            script_.context = {};
            spend(lua, 30);
            lua_rawgeti(lua, LUA_REGISTRYINDEX, listener.function);
            event.message ? push_value(lua, event.message) : lua_pushnumber(lua, event.seconds);
            push_object(lua, event.receiver);
            lua_call(lua, 2, 0);
        });
        if (fault) {
            // One bad message, perhaps a mod's, must not make it deaf to the rest.
            listeners[index].has_failed = !event.message || fault->kind != Fault::Kind::error;
            script_.fail(*fault);
            if (fault->kind != Fault::Kind::error && script_.vm.is_running()) {
                return;
            }
        }
    }
}

}  // namespace xscript::detail
