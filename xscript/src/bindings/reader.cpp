#include "bindings/reader.hpp"

#include "bindings/references.hpp"

namespace xscript::detail {
namespace {

// The longest text or list that a mod may put into a component that is written in C++.
constexpr std::size_t max_built_in_length = 1024;

}  // namespace

void Reader::read(int index, AnyRef target, const FieldOptions& options) {
    const xcore::Type& type = *target.type;
    switch (type.kind) {
    case TypeKind::boolean:
        expect(index, LUA_TBOOLEAN, "true or false");
        held<bool>(target) = lua_toboolean(lua_, index) != 0;
        break;
    case TypeKind::integer:
    case TypeKind::enumeration:
        read_integer(index, target, options);
        break;
    case TypeKind::real:
        read_real(index, target, options);
        break;
    case TypeKind::text:
        held<std::string>(target) = text_at(index);
        // The engine will look for the file.
        spend(lua_, to_.is_built_in && !options.asset.empty() ? 20'000 : 0);
        break;
    case TypeKind::reference:
        held<Object>(target) = to_object(lua_, index);
        if (!held<Object>(target) && !lua_isnoneornil(lua_, index)) {
            refuse(index, "an object");
        }
        break;
    case TypeKind::optional:
        type.resize(target.data, lua_isnoneornil(lua_, index) ? 0 : 1);
        if (length_of(target) == 1) {
            read(index, item_of(target, 0), options);
        }
        break;
    case TypeKind::adapter: {
        xcore::Any element = element_of(target);
        read(index, element.ref(), options);
        type.from_element(target.data, element.ref().data);
        break;
    }
    default:
        read_compound(index, target, options);
    }
    if (type.check) {
        type.check(target.data);
    }
}

void Reader::refuse(int index, std::string_view expected) const {
    xcore::reject("expected ", expected, ", but found ", summary_of(lua_, index));
}

void Reader::expect(int index, int lua_kind, std::string_view expected) const {
    if (lua_type(lua_, index) != lua_kind) {
        refuse(index, expected);
    }
}

void Reader::count(std::size_t items, std::size_t size) {
    const std::size_t most = Vm::of(lua_).options().budget.memory_bytes / 4;
    if (items > (most - bytes_) / size) {
        xcore::reject("the value comes to more than ", most >> 10U, " KiB");
    }
    bytes_ += items * size;
    spend(lua_, items * size / (size == 1 ? 2 : 4));
}

void Reader::read_compound(int index, AnyRef target, const FieldOptions& options) {
    const xcore::Type& type = *target.type;
    if (const Vector::Kind kind = vector_kind(type)) {
        read_vector(index, {target, kind}, options);
    } else if (type.kind == TypeKind::value) {
        held<Value>(target) = data_at(index);
    } else if (&type == &xcore::type_of<Function>()) {
        expect(index, LUA_TFUNCTION, "a function");
        spend(lua_, 30);
        KeptFunction::in(held<Function>(target)) = std::make_shared<KeptFunction>(lua_, index);
    } else {
        const int table = enter(index);
        if (type.kind == TypeKind::structure) {
            read_members(table, target);
        } else if (is_map(type)) {
            read_pairs(table, target, options);
        } else {
            read_items(table, target, options);
        }
        leave(table);
    }
}

// Pushes a table for the value, which may also be a part of a component or a vector.
int Reader::enter(int index) {
    if (++to_.depth > max_table_depth) {
        xcore::reject("its tables lie more than ", max_table_depth, " deep, or hold themselves");
    }
    luaL_checkstack(lua_, 8, "the value lies too deep");
    spend(lua_, 10);
    if (to_reference(lua_, index) != nullptr) {
        push_copy(lua_, index);
    } else if (const Vector* vector = to_vector(lua_, index)) {
        lua_createtable(lua_, 4, 0);
        for (int axis = 0; axis < vector->size(); ++axis) {
            lua_pushnumber(lua_, vector->axes[axis]);
            lua_rawseti(lua_, -2, axis + 1);
        }
    } else {
        expect(index, LUA_TTABLE, "a table");
        lua_pushvalue(lua_, index);
    }
    expect(-1, LUA_TTABLE, "a table");
    return lua_gettop(lua_);
}

void Reader::leave(int table) {
    lua_settop(lua_, table - 1);
    --to_.depth;
}

void Reader::read_members(int table, AnyRef target) {
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
        spend(lua_, 10);
        const xcore::Field& field = field_called(lua_, -2, *target.type);
        at_key([&](int value) { read(value, field_of(target, field), field.options); });
    }
}

void Reader::resize(AnyRef list, std::size_t length) {
    check_length(lua_, length, to_);
    count(length, list.type->element->size);
    list.type->resize(list.data, 0);
    list.type->resize(list.data, length);
}

std::size_t Reader::count_entries(int table) {
    std::size_t entries = 0;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
        spend(lua_, 4);
        ++entries;
    }
    return entries;
}

// Returns the place in a list for the key below the top.
std::size_t Reader::place_for_key(std::size_t length, bool has_axes) const {
    const std::size_t place = lua_isinteger(lua_, -2) != 0
                                  ? static_cast<std::size_t>(lua_tointeger(lua_, -2)) - 1
                              : has_axes ? axis_called(to_text(lua_, -2))
                                         : length;
    if (place >= length) {
        xcore::reject("expected a list of ", length, " with no gaps, but one key is ",
                      summary_of(lua_, -2));
    }
    return place;
}

void Reader::read_items(int table, AnyRef target, const FieldOptions& options) {
    const bool is_list = target.type->kind == TypeKind::list;
    if (is_list) {
        resize(target, count_entries(table));
    }
    const std::size_t length = length_of(target);
    const bool is_color = options.hint == xcore::FieldHint::color && length == 4 && !is_list;
    if (const std::size_t given = lua_rawlen(lua_, table); is_color && given == 3) {
        lua_pushnumber(lua_, 1.0);
        read(-1, item_of(target, 3), options);
        lua_pop(lua_, 1);
    } else if (!is_list && given != 0 && given != length) {
        xcore::reject("expected a list of ", length, ", but found one of ", given);
    }
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
        const std::size_t place = place_for_key(length, !is_list && length <= 4);
        at_key([&](int value) { read(value, item_of(target, place), options); });
    }
}

void Reader::read_pairs(int table, AnyRef target, const FieldOptions& options) {
    resize(target, count_entries(table));
    std::size_t place = 0;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
        const AnyRef pair = item_of(target, place++);
        at_key([&](int value) {
            read(value - 1, field_of(pair, pair.type->fields[0]), {});
            read(value, field_of(pair, pair.type->fields[1]), options);
        });
    }
}

std::size_t read_into(lua_State* lua, int index, AnyRef target, const Destination& destination) {
    Reader reader(lua, destination);
    reader.read(index > 0 ? index : lua_absindex(lua, index), target, *destination.options);
    return reader.bytes();
}

void read_value(lua_State* lua, int index, AnyRef target, const FieldOptions& options) {
    read_into(lua, index, target, {.options = &options});
}

void check_length(lua_State* lua, std::size_t length, const Destination& destination) {
    if (destination.is_built_in && length > max_built_in_length && Script::of(lua).is_mod) {
        xcore::reject("a mod may make a text or a list in this component at most ",
                      max_built_in_length, " long");
    }
}

}  // namespace xscript::detail
