#include "components.hpp"

#include <xcore/error.hpp>

#include "bindings/parts.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <utility>

namespace xscript::detail {

Components::Components(Script& script, lua_State* lua) : script_(script) {
    lua_newtable(lua);
    pinned_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    object_key = pin(lua, "object");
}

// Keeps the string from being collected, so that no other value ever gets its address.
const void* Components::pin(lua_State* lua, std::string_view text) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, pinned_);
    push_text(lua, text);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_text(lua, text);
        lua_pushvalue(lua, -1);
        lua_pushvalue(lua, -1);
        lua_rawset(lua, -4);
    }
    const void* key = lua_topointer(lua, -1);
    lua_pop(lua, 2);
    return key;
}

void Components::remember(lua_State* lua, Component& component) {
    const void* key = pin(lua, component.name);
    recent_[place_of(key)] = {key, &component};
}

void Components::bind(lua_State* lua, Component& component, const xcore::Type& type) {
    std::vector<Component::Slot> slots;
    slots.reserve(type.fields.size());
    for (const xcore::Field& field : type.fields) {
        Component::Slot& slot = slots.emplace_back(
            Component::Slot{pin(lua, field.name), &field, field.offset, vector_kind(*field.type)});
        if (slot.vector == Vector::vec3 && !type.check) {
            slot.least =
                static_cast<float>(std::clamp<double>(field.options.min, -FLT_MAX, FLT_MAX));
            slot.most =
                static_cast<float>(std::clamp<double>(field.options.max, -FLT_MAX, FLT_MAX));
        }
    }
    component.slots = std::move(slots);
    const xgame::AnyComponents old =
        std::exchange(component.store, script_.objects.components(type));
    for (Component::Instance& instance : component.instances) {
        // A type that was replaced has moved its components to a new store.
        if (old.attachment(instance.object) == 0) {
            instance.attachment = component.store.attachment(instance.object);
        }
    }
    component.is_built_in = !script_.runtime.defined_types.contains(&type);
}

Component* Components::find(lua_State* lua, std::string_view name) {
    refresh(lua);
    spend(lua, 10 + all_.size() + name.size() / Meter::bytes_per_step);
    for (Component& component : all_) {
        if (component.name == name) {
            return &component;
        }
    }
    const xcore::Type* type = script_.objects.find_type(name);
    if (type == nullptr || (type->is_internal && script_.is_mod)) {
        return nullptr;
    }
    Component component{.name = type->name, .store = script_.objects.components(*type)};
    bind(lua, component, *type);
    lua_newtable(lua);
    component.references = luaL_ref(lua, LUA_REGISTRYINDEX);
    return &all_.emplace_back(std::move(component));
}

Component& Components::get(lua_State* lua, int index) {
    if (Component* component = recall(lua_topointer(lua, index))) {
        return *component;
    }
    if (lua_type(lua, index) != LUA_TSTRING) {
        xcore::reject("expected the name of a component, but found ", summary_of(lua, index));
    }
    if (Component* component = find(lua, to_text(lua, index))) {
        return *component;
    }
    spend(lua, 500 * script_.objects.types().size());
    refuse_name(to_text(lua, index), "component", names());
}

std::vector<std::string_view> Components::names() const {
    std::vector<std::string_view> visible;
    for (const xcore::Type* type : script_.objects.types()) {
        if (!type->is_internal || !script_.is_mod) {
            visible.push_back(type->name);
        }
    }
    return visible;
}

void Components::refresh(lua_State* lua) {
    if (is_fresh()) {
        return;
    }
    for (Component& component : all_) {
        // A type that has come back has a new store, so each is bound anew.
        bind(lua, component, script_.objects.type(component.name));
    }
    revision_ = script_.objects.types_revision();
}

}  // namespace xscript::detail
