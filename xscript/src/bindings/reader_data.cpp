// Reads plain data: booleans, numbers, texts, vectors and tables of those.

#include "bindings/reader.hpp"
#include "bindings/references.hpp"

#include <algorithm>

namespace xscript::detail {

Value Reader::data_at(int index) {
    switch (lua_type(lua_, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return {};
    case LUA_TBOOLEAN:
        return lua_toboolean(lua_, index) != 0;
    case LUA_TNUMBER: {
        if (lua_isinteger(lua_, index) != 0) {
            return lua_tointeger(lua_, index);
        }
        double number = 0.0;
        read_real(index, number, {});
        return number;
    }
    case LUA_TSTRING:
        return text_at(index);
    default:
        break;
    }
    const Vector* vector = to_vector(lua_, index);
    if (vector == nullptr && !lua_istable(lua_, index) && to_reference(lua_, index) == nullptr) {
        xcore::reject("plain data cannot hold ", summary_of(lua_, index),
                      to_object(lua_, index) ? "; keep it in a field.object() or a "
                                               "field.list(field.object())"
                                             : "");
    }
    const int table = enter(index);
    Value data = lua_rawlen(lua_, table) > 0 ? list_at(table) : map_at(table);
    leave(table);
    if (vector != nullptr && to_.is_stored) {
        return Value::Map{{xcore::concat('$', name_of(vector->kind)), std::move(data)}};
    }
    return data;
}

Value Reader::list_at(int table) {
    const std::size_t length = count_entries(table);
    count(length, sizeof(Value));
    Value::List items(length);
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
        const std::size_t place = place_for_key(length, false);
        at_key([&](int value) { items[place] = data_at(value); });
    }
    return items;
}

// The order of a Lua table differs from run to run, and that of a save must not.
Value Reader::map_at(int table) {
    Value::Map members;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
        expect(-2, LUA_TSTRING, "keys that are all texts, or that count from 1");
        count(2, sizeof(Value::Member));
        at_key([&](int value) {
            members.push_back({std::string(text_at(value - 1)), data_at(value)});
        });
    }
    std::ranges::sort(members, {}, &Value::Member::name);
    return members;
}

}  // namespace xscript::detail
