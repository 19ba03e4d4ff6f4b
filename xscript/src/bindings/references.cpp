#include "bindings/references.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include "bindings/places.hpp"
#include "holdings.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <bit>

namespace xscript::detail {
namespace {

// The user values of a reference.
constexpr int object_value = 1;
constexpr int own_values = 2;
constexpr int first_key_value = 3;

// A metamethod is only ever called for its own kind, since no script can reach the metatable.
const Reference& own_reference(lua_State* lua) {
    return *static_cast<const Reference*>(lua_touserdata(lua, 1));
}

void push_new_reference(lua_State* lua, const Reference& reference) {
    void* memory = lua_newuserdatauv(lua, sizeof reference, own_values + reference.depth);
    ::new (memory) Reference(reference);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Script::of(lua).reference_metatable);
    lua_setmetatable(lua, -2);
}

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

// Pushes the keys of the reference at `index`, and then the value at `extra` unless that is 0.
Keys push_keys(lua_State* lua, int index, int extra = 0) {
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

// Calls `work`, and puts a path such as "guard.route[2]" before its error.
template <typename Work>
void naming(lua_State* lua, const Component& component, Keys keys, const Work& work) {
    try {
        work();
    } catch (const xcore::Error& error) {
        std::string path = component.name;
        for (int key = keys.first; key < keys.first + keys.count; ++key) {
            path += lua_type(lua, key) == LUA_TSTRING
                        ? xcore::concat(".", to_text(lua, key).substr(0, 64))
                        : xcore::concat("[", lua_tointeger(lua, key), "]");
        }
        xcore::reject(path, ": ", error.what());
    }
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

bool is_own_value(lua_State* lua, const Reference& reference) {
    const std::string_view name = to_text(lua, 2);
    const std::vector<xcore::Field>& fields = reference.component->type().fields;
    return reference.depth == 0 && name.starts_with('_') &&
           std::ranges::find(fields, name, &xcore::Field::name) == fields.end();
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

// Returns the field of a whole component that the second argument names, if that is quickly seen.
inline const Component::Slot* quick_slot(const Reference& reference, const void* key) {
    if (reference.depth == 0) {
        for (const Component::Slot& slot : reference.component->slots) {
            if (slot.key == key) {
                return &slot;
            }
        }
    }
    return nullptr;
}

bool is_single(const xcore::Type& type) {
    return type.kind <= TypeKind::reference || vector_kind(type) != Vector::none;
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

// The engine would cut a circle at its next update, but until then nobody could ask for a place.
void check_parent(lua_State* lua, Object object, Object parent) {
    const xgame::Objects& objects = Script::of(lua).objects;
    constexpr int max_ancestors = 256;
    for (int depth = 0; parent; ++depth) {
        if (parent == object || depth == max_ancestors) {
            xcore::reject("an object cannot lie below itself, or below more than ", max_ancestors,
                          " others");
        }
        spend(lua, 2);
        const auto* above = objects.find<xworld::Parent>(parent);
        parent = above != nullptr ? above->object : Object();
    }
}

// Sets a number, a vector or the like without a draft on the heap.
void assign_single(lua_State* lua, const Reference& reference, const xcore::Field& field) {
    constexpr std::size_t most = sizeof(glm::vec4);
    const xcore::Type& type = reference.component->type();
    void* data = reference.component->store.edit(reference.object);
    std::byte* place = static_cast<std::byte*>(data) + field.offset;
    alignas(std::max_align_t) std::array<std::byte, most> before;
    std::memcpy(before.data(), place, field.type->size);
    try {
        read_into(lua, 3, {*field.type, place}, {.options = &field.options});
        if (type.check) {
            type.check(data);
        }
    } catch (...) {
        std::memcpy(place, before.data(), field.type->size);
        throw;
    }
}

void assign_slowly(lua_State* lua, const Reference& reference) {
    Script& script = Script::of(lua);
    Components& components = *script.components;
    Component& component = *reference.component;
    const Keys keys = push_keys(lua, 1, 2);
    naming(lua, component, keys, [&] {
        const Reference* given = to_reference(lua, 3);
        if (given != nullptr && given->path == components.replaced_path &&
            given->made_after < components.replacements) {
            xcore::reject(
                "the value names a place that has just been given another value; to "
                "swap two, take a `field.copy` of one first");
        }
        AnyRef whole = component_of(lua, reference);
        whole.data = component.store.edit(reference.object);
        const std::size_t bytes = assign_part(lua, whole, keys, 3, component.is_built_in);
        if (given != nullptr || lua_istable(lua, 3)) {
            components.replaced_path = path_below(lua, reference, 2);
            ++components.replacements;
        }
        script.holdings->add(lua, reference.object, component, bytes);
    });
}

void assign_by_kind(lua_State* lua, const Reference& reference, const xcore::Field* field) {
    const Component& component = *reference.component;
    if (field != nullptr && field->type->kind != TypeKind::text && is_single(*field->type) &&
        component.store.read(reference.object) != nullptr) [[likely]] {
        naming(lua, component, {2, 1}, [&] {
            if (field->type->kind == TypeKind::reference &&
                &component.type() == &xcore::type_of<xworld::Parent>()) {
                check_parent(lua, reference.object, to_object(lua, 3));
            }
            assign_single(lua, reference, *field);
        });
    } else if (is_own_value(lua, reference)) {
        if (lua_getiuservalue(lua, 1, own_values) != LUA_TTABLE) {
            lua_newtable(lua);
            lua_pushvalue(lua, -1);
            lua_setiuservalue(lua, 1, own_values);
        }
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, 3);
        lua_rawset(lua, -3);
    } else {
        assign_slowly(lua, reference);
    }
}

// Positions and velocities are what scripts write most, so a vec3 that fits is stored at once.
int assign_reference(lua_State* lua) {
    const Reference& reference = own_reference(lua);
    const Component::Slot* slot = quick_slot(reference, lua_topointer(lua, 2));
    const Vector* vector = slot != nullptr ? to_vector(lua, 3) : nullptr;
    if (vector != nullptr && vector->kind == Vector::vec3) {
        const auto fits = [slot](float axis) { return axis >= slot->least && axis <= slot->most; };
        const glm::vec3 axes = vector->axes;
        void* data = fits(axes.x) && fits(axes.y) && fits(axes.z)
                         ? reference.component->store.edit(reference.object)
                         : nullptr;
        if (data != nullptr) {
            std::memcpy(static_cast<std::byte*>(data) + slot->offset, &axes, sizeof axes);
            return 0;
        }
    }
    assign_by_kind(lua, reference, slot != nullptr ? slot->field : nullptr);
    return 0;
}

int reference_length(lua_State* lua) {
    look_at(lua, 1, [lua](const Place& place) {
        const xcore::Type& type = *place.ref.type;
        std::size_t length = 0;
        if (type.kind == TypeKind::value && held<Value>(place.ref).is_list()) {
            length = held<Value>(place.ref).as_list().size();
        } else if (type.kind == TypeKind::array || (type.kind == TypeKind::list && !is_map(type))) {
            length = length_of(place.ref);
        }
        lua_pushinteger(lua, static_cast<lua_Integer>(length));
    });
    return 1;
}

// Its upvalues are the keys that there were at the start, and how many of them have been given.
int next_part(lua_State* lua) {
    const lua_Integer number = lua_tointeger(lua, lua_upvalueindex(2)) + 1;
    lua_pushinteger(lua, number);
    lua_replace(lua, lua_upvalueindex(2));
    if (lua_rawgeti(lua, lua_upvalueindex(1), number) == LUA_TNIL) {
        return 1;
    }
    lua_pushvalue(lua, -1);
    lua_gettable(lua, 1);
    return 2;
}

void push_key_list(lua_State* lua, AnyRef owner) {
    lua_newtable(lua);
    lua_Integer count = 0;
    const auto add = [&](xcore::ConstAnyRef key) {
        spend(lua, 10);
        push_value(lua, key);
        lua_rawseti(lua, -2, ++count);
    };
    const Value* data = owner.type->kind == TypeKind::value ? &held<Value>(owner) : nullptr;
    std::size_t length = data != nullptr && data->is_list() ? data->as_list().size() : 0;
    if (owner.type->kind == TypeKind::array || owner.type->kind == TypeKind::list) {
        length = length_of(owner);
    }
    for (std::size_t index = 0; index < length; ++index) {
        std::size_t number = index + 1;
        add(is_map(*owner.type) ? field_of(item_of(owner, index), owner.type->element->fields[0])
                                : AnyRef(number));
    }
    for (const xcore::Field& field : owner.type->fields) {
        add(field.name);
    }
    if (data != nullptr && data->is_map()) {
        for (const Value::Member& member : data->as_map()) {
            add(member.name);
        }
    }
}

int reference_pairs(lua_State* lua) {
    look_at(lua, 1, [lua](const Place& place) { push_key_list(lua, place.ref); });
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_part, 2);
    lua_pushvalue(lua, 1);
    return 2;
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

// `table.sort` and `table.remove` hold an item while they overwrite its place, so for a list in a
// component they work on a copy.
int work_on_copy(lua_State* lua) {
    const int arguments = lua_gettop(lua);
    const Reference* list = to_reference(lua, 1);
    if (list == nullptr) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, arguments, LUA_MULTRET);
        return lua_gettop(lua);
    }
    push_copy(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, arguments + 1);
    luaL_checkstack(lua, arguments, "too many arguments");
    for (int argument = 2; argument <= arguments; ++argument) {
        lua_pushvalue(lua, argument);
    }
    lua_call(lua, arguments, LUA_MULTRET);
    const int results = lua_gettop(lua) - arguments - 1;
    const Keys keys = push_keys(lua, 1);
    naming(lua, *list->component, keys, [&] {
        AnyRef whole = component_of(lua, *list);
        if (keys.count == 0) {
            set_component(lua, *list->component, list->object, arguments + 1);
            return;
        }
        whole.data = list->component->store.edit(list->object);
        assign_part(lua, whole, keys, arguments + 1, list->component->is_built_in);
    });
    lua_settop(lua, arguments + 1 + results);
    return results;
}

}  // namespace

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
    component.instances[object.index] = {object};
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

void set_component(lua_State* lua, Component& component, Object object, int value) {
    static const xcore::FieldOptions options;
    Script& script = Script::of(lua);
    const xcore::Type& type = component.type();
    spend(lua, 200 + type.size / 4);
    xcore::Any draft(type);
    naming(lua, component, {}, [&] {
        if (!lua_isnoneornil(lua, value)) {
            read_into(lua, value, draft.ref(), {&options, true, component.is_built_in});
        }
        if (&type == &xcore::type_of<xworld::Parent>()) {
            check_parent(lua, object, held<xworld::Parent>(draft.ref()).object);
        }
    });
    script.holdings->add_component(lua, object, draft.ref());
    if (void* own = component.store.edit(object)) {
        replace_fields({type, own}, draft.ref());
        return;
    }
    script.objects.move_in(object, draft.ref());
    for (const auto& other : script.runtime.all()) {
        if (other->components) {
            other->components->forget(type, object);
        }
    }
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
