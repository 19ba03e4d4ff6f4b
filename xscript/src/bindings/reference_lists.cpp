// Lets a list, a map or a struct in a component be counted, gone through and sorted as a table is.

#include "bindings/reference_paths.hpp"
#include "holdings.hpp"

namespace xscript::detail {
namespace {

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

}  // namespace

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

int reference_pairs(lua_State* lua) {
    look_at(lua, 1, [lua](const Place& place) { push_key_list(lua, place.ref); });
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_part, 2);
    lua_pushvalue(lua, 1);
    return 2;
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
        // A comparison can have made the items larger.
        Script::of(lua).holdings->add(
            lua, list->object, *list->component,
            assign_part(lua, whole, keys, arguments + 1, list->component->is_built_in));
    });
    lua_settop(lua, arguments + 1 + results);
    return results;
}

}  // namespace xscript::detail
