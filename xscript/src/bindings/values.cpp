// Copies described values into Lua, and describes Lua's values for people.

#include "bindings/parts.hpp"
#include "bindings/references.hpp"

#include <xcore/error.hpp>

#include <algorithm>

namespace xscript::detail {
namespace {

template <typename Signed>
lua_Integer load_as(AnyRef ref) {
    Signed number = 0;
    std::memcpy(&number, ref.data, sizeof number);
    return ref.type->is_signed
               ? lua_Integer{number}
               : static_cast<lua_Integer>(static_cast<std::make_unsigned_t<Signed>>(number));
}

void push_integer(lua_State* lua, AnyRef ref) {
    const std::size_t size = ref.type->size;
    const lua_Integer number = size == 1   ? load_as<std::int8_t>(ref)
                               : size == 2 ? load_as<std::int16_t>(ref)
                               : size == 4 ? load_as<std::int32_t>(ref)
                                           : load_as<std::int64_t>(ref);
    const auto& enumerators = ref.type->enumerators;
    const auto named = std::ranges::find(enumerators, number, &xcore::Enumerator::number);
    if (named != enumerators.end()) {
        push_text(lua, named->name);
    } else {
        lua_pushinteger(lua, number);
    }
}

void push_real(lua_State* lua, AnyRef ref) {
    if (ref.type->size == sizeof(float)) {
        lua_pushnumber(lua, held<float>(ref));
        return;
    }
    const double number = held<double>(ref);
    if (std::abs(number) <= 0x1p53 &&
        static_cast<double>(static_cast<lua_Integer>(number)) == number &&
        ref.type == &xcore::type_of<Number>()) {
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
    } else {
        lua_pushnumber(lua, number);
    }
}

void push_long_text(lua_State* lua, const std::string& text) {
    spend(lua, text.size() / Meter::bytes_per_step);
    push_text(lua, text);
}

void push_table(lua_State* lua, std::size_t items, std::size_t members) {
    spend(lua, 10 + 4 * (items + members));
    luaL_checkstack(lua, 6, "the value lies too deep");
    lua_createtable(lua, static_cast<int>(items), static_cast<int>(members));
}

void push_data(lua_State* lua, const Value& value) {
    if (const Vector vector = vector_in(value); vector.kind != Vector::none) {
        push_vector(lua, vector.kind, vector.axes);
    } else if (value.is_list()) {
        push_table(lua, value.as_list().size(), 0);
        lua_Integer index = 0;
        for (const Value& item : value.as_list()) {
            push_data(lua, item);
            lua_rawseti(lua, -2, ++index);
        }
    } else if (value.is_map()) {
        push_table(lua, 0, value.as_map().size());
        for (const auto& [name, member] : value.as_map()) {
            push_long_text(lua, name);
            push_data(lua, member);
            lua_rawset(lua, -3);
        }
    } else {
        value.visit([lua]<typename T>(const T& plain) {
            if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
                push_value(lua, plain);
            } else {
                lua_pushnil(lua);
            }
        });
    }
}

void push_items(lua_State* lua, AnyRef items) {
    const std::size_t length = length_of(items);
    const bool has_keys = is_map(*items.type);
    push_table(lua, has_keys ? 0 : length, has_keys ? length : 0);
    for (std::size_t index = 0; index < length; ++index) {
        const AnyRef item = item_of(items, index);
        if (has_keys) {
            push_value(lua, field_of(item, item.type->fields[0]));
            push_value(lua, field_of(item, item.type->fields[1]));
            lua_rawset(lua, -3);
        } else {
            push_value(lua, item);
            lua_rawseti(lua, -2, static_cast<lua_Integer>(index) + 1);
        }
    }
}

void push_members(lua_State* lua, AnyRef owner) {
    if (owner.type == &xcore::type_of<Function>()) {
        const auto& kept = KeptFunction::in(held<Function>(owner));
        // No script may call another's function.
        const bool is_own = kept && kept->script.lock().get() == &Script::of(lua);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, is_own ? kept->reference : LUA_NOREF);
        return;
    }
    push_table(lua, 0, owner.type->fields.size());
    for (const xcore::Field& field : owner.type->fields) {
        push_value(lua, field_of(owner, field));
        lua_setfield(lua, -2, field.name.c_str());
    }
}

void append_display(lua_State* lua, int index, int depth, std::string& text);

void append_table(lua_State* lua, int table, int depth, std::string& text) {
    constexpr std::size_t most_entries = 40;
    luaL_checkstack(lua, 8, "the value lies too deep");
    std::vector<std::string> entries;
    std::size_t items = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        if (entries.size() == most_entries) {
            lua_pop(lua, 2);
            break;
        }
        std::string& entry = entries.emplace_back();
        const auto next = static_cast<lua_Integer>(entries.size());
        if (items + 1 == entries.size() && lua_isinteger(lua, -2) != 0 &&
            lua_tointeger(lua, -2) == next) {
            ++items;
        } else if (lua_type(lua, -2) == LUA_TSTRING) {
            entry = xcore::concat(to_text(lua, -2).substr(0, 100), " = ");
        } else {
            append_display(lua, -2, depth + 1, entry += "[");
            entry += "] = ";
        }
        append_display(lua, -1, depth + 1, entry);
    }
    std::sort(entries.begin() + static_cast<std::ptrdiff_t>(items), entries.end());
    text += "{";
    for (const std::string& entry : entries) {
        text += xcore::concat(&entry == entries.data() ? "" : ", ", entry);
    }
    text += entries.size() == most_entries ? ", ...}" : "}";
}

void append_display(lua_State* lua, int index, int depth, std::string& text) {
    spend(lua, 100);
    index = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    if (to_reference(lua, index) != nullptr) {
        push_copy(lua, index);
        index = lua_gettop(lua);
    }
    if (lua_type(lua, index) == LUA_TSTRING && depth > 0) {
        const std::string_view whole = to_text(lua, index);
        text += xcore::concat('"', whole.substr(0, 200), whole.size() > 200 ? "...\"" : "\"");
    } else if (lua_type(lua, index) != LUA_TTABLE ||
               luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        luaL_tolstring(lua, index, nullptr);
        text += to_text(lua, -1).substr(0, depth > 0 ? 200 : std::string::npos);
    } else if (depth < 3) {
        append_table(lua, index, depth, text);
    } else {
        text += "{...}";
    }
    lua_settop(lua, top);
}

}  // namespace

void describe(xcore::FieldTable<Number>& table) {
    table.type().kind = TypeKind::real;
}

void push_value(lua_State* lua, xcore::ConstAnyRef value) {
    const AnyRef ref = unlocked(value);
    switch (ref.type->kind) {
    case TypeKind::boolean:
        lua_pushboolean(lua, held<bool>(ref) ? 1 : 0);
        break;
    case TypeKind::integer:
    case TypeKind::enumeration:
        push_integer(lua, ref);
        break;
    case TypeKind::real:
        push_real(lua, ref);
        break;
    case TypeKind::text:
        push_long_text(lua, held<std::string>(ref));
        break;
    case TypeKind::reference:
        push_object(lua, held<Object>(ref));
        break;
    case TypeKind::value:
        push_data(lua, held<Value>(ref));
        break;
    case TypeKind::array:
    case TypeKind::list:
        if (const Vector::Kind kind = vector_kind(*ref.type)) {
            const auto* axes = static_cast<const float*>(ref.data);
            const std::size_t count = ref.type->count;
            push_vector(lua, kind,
                        {axes[0], axes[1], count > 2 ? axes[2] : 0.0F, count > 3 ? axes[3] : 0.0F});
        } else {
            push_items(lua, ref);
        }
        break;
    case TypeKind::optional:
        length_of(ref) == 0 ? lua_pushnil(lua) : push_value(lua, item_of(ref, 0));
        break;
    case TypeKind::structure:
        push_members(lua, ref);
        break;
    case TypeKind::adapter:
        push_value(lua, element_of(ref).ref());
    }
}

Vector vector_in(const Value& value) {
    if (!value.is_map() || value.as_map().size() != 1 || !value.as_map()[0].name.starts_with('$')) {
        return {};
    }
    const auto& [name, axes] = value.as_map()[0];
    for (const Vector::Kind kind : {Vector::vec2, Vector::vec3, Vector::vec4, Vector::quat}) {
        Vector vector{kind};
        if (std::string_view(name).substr(1) == name_of(kind) && axes.is_list() &&
            std::ssize(axes.as_list()) == vector.size() &&
            std::ranges::all_of(axes.as_list(), &Value::is_number)) {
            for (int axis = 0; axis < vector.size(); ++axis) {
                vector.axes[axis] = static_cast<float>(axes.as_list()[axis].as_number());
            }
            return vector;
        }
    }
    return {};
}

const char* vector_name(const xcore::Type& type) {
    return name_of(vector_kind(type));
}

bool is_map(const xcore::Type& type) {
    if (type.kind != TypeKind::list) {
        return false;
    }
    const std::vector<xcore::Field>& fields = type.element->fields;
    return fields.size() == 2 && fields[0].name == "key" && fields[1].name == "value";
}

std::string summary_of(lua_State* lua, int index) {
    if (const Vector* vector = to_vector(lua, index)) {
        return xcore::concat("a ", name_of(vector->kind));
    }
    if (const Reference* reference = to_reference(lua, index)) {
        return xcore::concat(reference->depth == 0 ? "the component '" : "a part of '",
                             reference->component->name, "'");
    }
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return "nil";
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
        return xcore::concat("the number ", lua_tonumber(lua, index));
    case LUA_TSTRING:
        return xcore::concat("the text \"", to_text(lua, index).substr(0, 40), "\"");
    default:
        return to_object(lua, index) ? "an object" : xcore::concat("a ", luaL_typename(lua, index));
    }
}

std::string display(lua_State* lua, int index) {
    std::string text;
    append_display(lua, index, 0, text);
    return text;
}

void refuse_name(std::string_view name, std::string_view kind,
                 std::span<const std::string_view> names) {
    // The search takes the product of the lengths.
    const std::string shown = xcore::concat(name.substr(0, 64), name.size() > 64 ? "..." : "");
    xcore::detail::NameIndex index;
    for (const std::string_view known : names) {
        index.push_back(known != shown ? known : "");
    }
    static_cast<void>(index.at(shown, kind));
    xcore::reject("there is no ", kind, " called '", shown, "'");
}

}  // namespace xscript::detail
