#include "bindings/references.hpp"

#include "bindings/reference_paths.hpp"

#include <algorithm>
#include <bit>

namespace xscript::detail {
namespace {

void push_new_reference(lua_State* lua, const Reference& reference) {
    void* memory = lua_newuserdatauv(lua, sizeof reference, own_values + reference.depth);
    ::new (memory) Reference(reference);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Script::of(lua).reference_metatable);
    lua_setmetatable(lua, -2);
}

// Pushes a reference to the part of the first argument that the second names.
void push_part(lua_State* lua) {
    const Reference& owner = own_reference(lua);
    spend(lua, 20);
    push_new_reference(lua, {owner.component, owner.object, owner.depth + 1,
                             path_below(lua, owner, 2), Script::of(lua).components->replacements});
    for (int value = object_value; value < first_key_value + owner.depth; ++value) {
        lua_getiuservalue(lua, 1, value);
        lua_setiuservalue(lua, -2, value);
    }
    lua_pushvalue(lua, 2);
    lua_setiuservalue(lua, -2, first_key_value + owner.depth);
}

// Pushes what a whole component has by that name beside its fields, and returns whether it has.
bool push_member(lua_State* lua, const Reference& reference) {
    const Component& component = *reference.component;
    const bool is_own = is_own_value(lua, reference);
    const auto push_from_top = [lua] {
        lua_pushvalue(lua, 2);
        return lua_istable(lua, -2) && lua_gettable(lua, -2) != LUA_TNIL;
    };
    if (is_own && lua_getiuservalue(lua, 1, own_values) == LUA_TTABLE && push_from_top()) {
        return true;
    }
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, component.methods) == LUA_TTABLE && push_from_top()) {
        return true;
    }
    push_methods(lua, component.name);
    return push_from_top() || is_own;
}

int index_slowly(lua_State* lua) {
    look_at(lua, 1, [lua](const Place& owner) {
        if (!has_parts(owner.ref)) {
            xcore::reject("this part is no longer there");
        }
        const Place part = part_of(lua, owner, 2);
        if (!part.ref) {
            lua_pushnil(lua);
        } else if (has_parts(part.ref)) {
            push_part(lua);
        } else {
            push_value(lua, part.ref);
        }
    });
    return 1;
}

int index_reference(lua_State* lua) {
    const Reference& reference = own_reference(lua);
    const void* key = lua_topointer(lua, 2);
    if (const Component::Slot* slot = quick_slot(reference, key)) {
        const auto* data =
            static_cast<const std::byte*>(reference.component->store.read(reference.object));
        if (data != nullptr && slot->vector == Vector::vec3) {
            push_vector(lua, Vector::vec3,
                        {*reinterpret_cast<const glm::vec3*>(data + slot->offset), 0.0F});
            return 1;
        }
        if (data != nullptr && is_single(*slot->field->type)) {
            push_value(lua, {*slot->field->type, data + slot->offset});
            return 1;
        }
    } else if (reference.depth == 0) {
        if (key == Script::of(lua).components->object_key) {
            lua_getiuservalue(lua, 1, object_value);
            return 1;
        }
        if (push_member(lua, reference)) {
            return 1;
        }
    }
    return index_slowly(lua);
}

int same_reference(lua_State* lua) {
    const Reference* first = to_reference(lua, 1);
    const Reference* second = to_reference(lua, 2);
    push_value(lua, first != nullptr && second != nullptr && first->path == second->path);
    return 1;
}

int reference_text(lua_State* lua) {
    push_text(lua, display(lua, 1));
    return 1;
}

}  // namespace

AnyRef component_of(lua_State* lua, const Reference& reference) {
    Script& script = Script::of(lua);
    script.components->refresh(lua);
    const void* data = reference.component->store.read(reference.object);
    if (data == nullptr) {
        xcore::reject(script.objects.alive(reference.object) ? "its object no longer has it"
                                                             : "its object is dead");
    }
    return unlocked({reference.component->type(), data});
}

Keys push_keys(lua_State* lua, int index, int extra) {
    const int depth = static_cast<const Reference*>(lua_touserdata(lua, index))->depth;
    luaL_checkstack(lua, depth + LUA_MINSTACK, "the value lies too deep");
    const Keys keys{lua_gettop(lua) + 1, extra != 0 ? depth + 1 : depth};
    for (int key = 0; key < depth; ++key) {
        lua_getiuservalue(lua, index, first_key_value + key);
    }
    if (extra != 0) {
        lua_pushvalue(lua, extra);
    }
    return keys;
}

void look_at(lua_State* lua, int index, const std::function<void(const Place&)>& look) {
    const auto& reference = *static_cast<const Reference*>(lua_touserdata(lua, index));
    const Keys keys = push_keys(lua, index);
    naming(lua, *reference.component, keys,
           [&] { visit_part(lua, component_of(lua, reference), keys, look); });
}

std::uint64_t path_below(lua_State* lua, const Reference& owner, int key) {
    const std::uint64_t name = lua_type(lua, key) == LUA_TNUMBER
                                   ? static_cast<std::uint64_t>(lua_tointeger(lua, key))
                                   : reinterpret_cast<std::uintptr_t>(lua_topointer(lua, key));
    return std::rotl((owner.path ^ name) * 0x9E3779B97F4A7C15U, 31);
}

bool is_own_value(lua_State* lua, const Reference& reference) {
    const std::string_view name = to_text(lua, 2);
    const std::vector<xcore::Field>& fields = reference.component->type().fields;
    return reference.depth == 0 && name.starts_with('_') &&
           std::ranges::find(fields, name, &xcore::Field::name) == fields.end();
}

void add_instance(lua_State* lua, Component& component, Object object) {
    if (object.index >= component.instances.size()) {
        const std::size_t size = std::size_t{object.index} + 1;
        Vm::of(lua).charge_memory(
            lua, 2 * (size - component.instances.size()) * sizeof(Component::Instance));
        component.instances.resize(size);
    }
    spend(lua, 40);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, component.references);
    const auto address = reinterpret_cast<std::uintptr_t>(&component);
    push_new_reference(lua,
                       {.component = &component,
                        .object = object,
                        .path = (address + object.generation) * 0xBF58476D1CE4E5B9U + address});
    push_object(lua, object);
    lua_setiuservalue(lua, -2, object_value);
    lua_rawseti(lua, -2, lua_Integer{object.index} + 1);
    lua_pop(lua, 1);
    component.instances[object.index] = {object, component.store.attachment(object)};
}

void push_component(lua_State* lua, Component& component, Object object) {
    if (component.type().kind != TypeKind::structure) {
        const AnyRef whole = unlocked({component.type(), component.store.read(object)});
        if (!has_parts(whole)) {
            push_value(lua, whole);
            return;
        }
    }
    push_instance(lua, component, object);
    lua_remove(lua, -2);
}

void push_copy(lua_State* lua, int index) {
    const int top = lua_gettop(lua);
    look_at(lua, lua_absindex(lua, index),
            [lua](const Place& place) { push_value(lua, place.ref); });
    lua_insert(lua, top + 1);
    lua_settop(lua, top + 1);
}

void open_references(Script& script, lua_State* lua) {
    constexpr std::array<luaL_Reg, 7> events{{{"__index", guarded<index_reference>},
                                              {"__newindex", guarded<assign_reference>},
                                              {"__len", guarded<reference_length>},
                                              {"__pairs", guarded<reference_pairs>},
                                              {"__eq", same_reference},
                                              {"__tostring", guarded<reference_text>}}};
    script.reference_metatable = make_metatable(lua, "component", events.data());
    lua_getglobal(lua, "table");
    for (const char* name : {"sort", "remove"}) {
        lua_getfield(lua, -1, name);
        lua_pushcclosure(lua, guarded<work_on_copy>, 1);
        lua_setfield(lua, -2, name);
    }
    lua_pop(lua, 1);
}

}  // namespace xscript::detail
