// Reads Lua's values into described ones. It looks into tables without their metatables, so no Lua
// runs meanwhile, and it counts what it makes, since tables that share their parts can stand for
// far more than they take.

#include "bindings/parts.hpp"
#include "bindings/references.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace xscript::detail {
namespace {

using xcore::FieldOptions;

// The longest text or list that a mod may put into a component that is written in C++.
constexpr std::size_t max_built_in_length = 1024;

// Borrows the rules by which files spell a colour.
template <typename Channels>
struct Tint {
    Channels channels{};

    friend void describe(xcore::FieldTable<Tint>& table) {
        table.field("color", &Tint::channels, {.hint = xcore::FieldHint::color});
    }
};

bool is_utf8(std::string_view text) {
    for (std::size_t index = 0; index < text.size();) {
        const auto first = static_cast<unsigned char>(text[index++]);
        const int length = std::countl_one(first);
        std::uint32_t code = first & (0x7FU >> length);
        for (int more = 1; more < length; ++more) {
            if (index == text.size() || (text[index] & 0xC0) != 0x80) {
                return false;
            }
            code = (code << 6U) | (static_cast<unsigned char>(text[index++]) & 0x3FU);
        }
        constexpr std::array<std::uint32_t, 5> least{0, UINT32_MAX, 0x80, 0x800, 0x10000};
        if (length > 4 || code < least[length] || code > 0x10FFFF || code >> 11U == 0x1B) {
            return false;
        }
    }
    return true;
}

template <typename Real>
Real in_range(double number, const FieldOptions& options) {
    // A float that is given as the limit must pass, though the limit is a double.
    const auto rounded = [](double limit) {
        constexpr double most = std::numeric_limits<Real>::max();
        return static_cast<Real>(std::clamp(limit, -most, most));
    };
    if (!(std::abs(number) <= std::numeric_limits<Real>::max())) {
        xcore::reject("expected a finite number, but found ", number);
    }
    const auto real = static_cast<Real>(number);
    if (number < options.min && real < rounded(options.min)) {
        xcore::reject(number, " is below the least that is allowed, which is ", options.min);
    }
    if (number > options.max && real > rounded(options.max)) {
        xcore::reject(number, " is above the most that is allowed, which is ", options.max);
    }
    return real;
}

template <typename Signed>
void store_as(AnyRef target, lua_Integer number) {
    // Lua has no unsigned integers, so those of 64 bits wrap round, as in its own libraries.
    if (sizeof(Signed) < sizeof number &&
        !(target.type->is_signed ? std::in_range<Signed>(number)
                                 : std::in_range<std::make_unsigned_t<Signed>>(number))) {
        xcore::reject(number, " does not fit in ", sizeof(Signed) * 8,
                      target.type->is_signed ? " bits" : " bits without a sign");
    }
    const auto narrowed = static_cast<Signed>(number);
    std::memcpy(target.data, &narrowed, sizeof narrowed);
}

class Reader {
public:
    Reader(lua_State* lua, const Destination& destination) : lua_(lua), to_(destination) {}

    void read(int index, AnyRef target, const FieldOptions& options) {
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
            expect(index, LUA_TNUMBER, "a number");
            if (type.size == sizeof(float)) {
                held<float>(target) = in_range<float>(lua_tonumber(lua_, index), options);
            } else {
                held<double>(target) = in_range<double>(lua_tonumber(lua_, index), options);
            }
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

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    [[noreturn]] void refuse(int index, std::string_view expected) const {
        xcore::reject("expected ", expected, ", but found ", summary_of(lua_, index));
    }
    void expect(int index, int lua_kind, std::string_view expected) const {
        if (lua_type(lua_, index) != lua_kind) {
            refuse(index, expected);
        }
    }

    void count(std::size_t items, std::size_t size) {
        const std::size_t most = Vm::of(lua_).options().budget.memory_bytes / 4;
        if (items > (most - bytes_) / size) {
            xcore::reject("the value comes to more than ", most >> 10U, " KiB");
        }
        bytes_ += items * size;
        spend(lua_, items * size / (size == 1 ? 2 : 4));
    }

    std::string_view text_at(int index) {
        expect(index, LUA_TSTRING, "a text");
        const std::string_view text = to_text(lua_, index);
        check_length(lua_, text.size(), to_);
        count(text.size(), 1);
        if (to_.is_stored && !is_utf8(text)) {
            xcore::reject("the text is not UTF-8");
        }
        return text;
    }

    void read_integer(int index, AnyRef target, const FieldOptions& options) {
        const xcore::Type& type = *target.type;
        int is_whole = 0;
        lua_Integer number = lua_tointegerx(lua_, index, &is_whole);
        if (type.kind == TypeKind::enumeration) {
            number = enumerator_at(index, type);
        } else if (is_whole == 0 || lua_type(lua_, index) != LUA_TNUMBER) {
            refuse(index, "a whole number");
        } else {
            in_range<double>(static_cast<double>(number), options);
        }
        const auto store = type.size == 1   ? store_as<std::int8_t>
                           : type.size == 2 ? store_as<std::int16_t>
                           : type.size == 4 ? store_as<std::int32_t>
                                            : store_as<std::int64_t>;
        store(target, number);
    }

    lua_Integer enumerator_at(int index, const xcore::Type& type) const {
        expect(index, LUA_TSTRING, "a name");
        const std::string_view name = to_text(lua_, index);
        const auto found = std::ranges::find(type.enumerators, name, &xcore::Enumerator::name);
        if (found != type.enumerators.end()) {
            return found->number;
        }
        std::vector<std::string_view> names;
        names.reserve(type.enumerators.size());
        for (const xcore::Enumerator& enumerator : type.enumerators) {
            names.push_back(enumerator.name);
        }
        refuse_name(name, "value", names);
    }

    void read_compound(int index, AnyRef target, const FieldOptions& options) {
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
    int enter(int index) {
        if (++to_.depth > max_table_depth) {
            xcore::reject("its tables lie more than ", max_table_depth,
                          " deep, or hold themselves");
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
    void leave(int table) {
        lua_settop(lua_, table - 1);
        --to_.depth;
    }

    // Reads the value on top, and names the key below it in an error.
    template <typename Work>
    void at_key(const Work& work) {
        const int value = lua_gettop(lua_);
        const int depth = to_.depth;
        try {
            work(value);
        } catch (const xcore::Error& error) {
            if (depth > 4) {
                throw;
            }
            lua_pushvalue(lua_, value - 1);
            const char* key = lua_tostring(lua_, -1);
            xcore::reject("in '", std::string_view(key != nullptr ? key : "?").substr(0, 64),
                          "': ", error.what());
        }
    }

    struct VectorTarget {
        AnyRef ref;
        Vector::Kind kind;
    };
    void read_vector(int index, VectorTarget target, const FieldOptions& options) {
        const std::size_t size = target.ref.type->count;
        auto* axes = static_cast<float*>(target.ref.data);
        const Vector* given = to_vector(lua_, index);
        const bool is_color = options.hint == xcore::FieldHint::color && size > 2;
        glm::vec4 read_axes(0.0F);
        if (given != nullptr && given->kind == target.kind) {
            read_axes = given->axes;
        } else if (given != nullptr && is_color && given->kind == Vector::vec3) {
            read_axes = {glm::vec3(given->axes), 1.0F};
        } else if (is_color && lua_type(lua_, index) == LUA_TSTRING) {
            const Value::Map spelt{{"color", to_text(lua_, index)}};
            read_axes = size == 4
                            ? xcore::from_value<Tint<glm::vec4>>(spelt).channels
                            : glm::vec4(xcore::from_value<Tint<glm::vec3>>(spelt).channels, 1);
        } else if (options.hint == xcore::FieldHint::scale &&
                   lua_type(lua_, index) == LUA_TNUMBER) {
            read_axes = glm::vec4(in_range<float>(lua_tonumber(lua_, index), options));
        } else if (lua_type(lua_, index) == LUA_TTABLE || to_reference(lua_, index) != nullptr) {
            const int table = enter(index);
            read_items(table, target.ref, options);
            leave(table);
            std::memcpy(&read_axes.x, axes, size * sizeof(float));
        } else {
            refuse(index, xcore::concat("a ", name_of(target.kind)));
        }
        for (std::size_t axis = 0; axis < size; ++axis) {
            axes[axis] = in_range<float>(read_axes[static_cast<int>(axis)], options);
        }
        if (target.kind == Vector::quat &&
            !xcore::is_valid({.rotation = held<glm::quat>(target.ref)})) {
            xcore::reject("the four numbers are no rotation; quat() turns nothing");
        }
    }

    void read_members(int table, AnyRef target) {
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
            spend(lua_, 10);
            const xcore::Field& field = field_called(lua_, -2, *target.type);
            at_key([&](int value) { read(value, field_of(target, field), field.options); });
        }
    }

    void resize(AnyRef list, std::size_t length) {
        check_length(lua_, length, to_);
        count(length, list.type->element->size);
        list.type->resize(list.data, 0);
        list.type->resize(list.data, length);
    }

    std::size_t count_entries(int table) {
        std::size_t entries = 0;
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
            spend(lua_, 4);
            ++entries;
        }
        return entries;
    }

    // Returns the place in a list for the key below the top.
    std::size_t place_for_key(std::size_t length, bool has_axes) const {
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

    void read_items(int table, AnyRef target, const FieldOptions& options) {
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

    void read_pairs(int table, AnyRef target, const FieldOptions& options) {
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

    Value data_at(int index) {
        switch (lua_type(lua_, index)) {
        case LUA_TNONE:
        case LUA_TNIL:
            return {};
        case LUA_TBOOLEAN:
            return lua_toboolean(lua_, index) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua_, index) != 0
                       ? Value(lua_tointeger(lua_, index))
                       : Value(in_range<double>(lua_tonumber(lua_, index), {}));
        case LUA_TSTRING:
            return text_at(index);
        default:
            break;
        }
        const Vector* vector = to_vector(lua_, index);
        if (vector == nullptr && !lua_istable(lua_, index) &&
            to_reference(lua_, index) == nullptr) {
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

    Value list_at(int table) {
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
    Value map_at(int table) {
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

    lua_State* lua_;
    Destination to_;
    std::size_t bytes_ = 0;
};

}  // namespace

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

const xcore::Field& field_called(lua_State* lua, int key, const xcore::Type& type) {
    if (lua_type(lua, key) != LUA_TSTRING) {
        xcore::reject("expected the name of a field, but found ", summary_of(lua, key));
    }
    const std::string_view name = to_text(lua, key);
    const auto found = std::ranges::find(type.fields, name, &xcore::Field::name);
    if (found != type.fields.end()) {
        return *found;
    }
    std::vector<std::string_view> names;
    names.reserve(type.fields.size());
    for (const xcore::Field& field : type.fields) {
        names.push_back(field.name);
    }
    spend(lua, 500 * names.size());
    refuse_name(name, "field", names);
}

std::size_t axis_called(std::string_view name) {
    using namespace std::string_view_literals;
    return name.size() == 1 ? std::min("xyzw"sv.find(name), "rgba"sv.find(name))
                            : std::string_view::npos;
}

}  // namespace xscript::detail
