#include "bindings/places.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include <algorithm>
#include <bit>

namespace xscript::detail {
namespace {

const xcore::FieldOptions any_value;

// Returns a place in a list, which is past its end unless the key is a whole number from 1.
std::size_t place_at(lua_State* lua, int key) {
    return lua_type(lua, key) == LUA_TNUMBER ? static_cast<std::size_t>(lua_tointeger(lua, key)) - 1
                                             : SIZE_MAX;
}

// Returns the place of the pair that has this key, or else the length.
std::size_t find_pair(lua_State* lua, AnyRef pairs, AnyRef key) {
    const std::size_t length = length_of(pairs);
    spend(lua, 2 * length);
    std::size_t place = 0;
    while (place < length &&
           !same_fields(field_of(item_of(pairs, place), pairs.type->element->fields[0]), key)) {
        ++place;
    }
    return place;
}

AnyRef part_of_data(lua_State* lua, Value& data, int key) {
    if (data.is_list()) {
        const std::size_t place = place_at(lua, key);
        return place < data.as_list().size() ? AnyRef(data.as_list()[place]) : AnyRef();
    }
    spend(lua, data.as_map().size());
    Value* member = lua_type(lua, key) == LUA_TSTRING ? data.find(to_text(lua, key)) : nullptr;
    return member != nullptr ? AnyRef(*member) : AnyRef();
}

using Look = std::function<void(const Place&)>;

// A writer's change is made in a copy where there is an adapter, and is undone if a rule refuses
// it.
void follow(lua_State* lua, const Place& place, Keys keys, bool writes, const Look& look) {
    const xcore::Type& type = *place.ref.type;
    const auto go_on = [&] {
        if (type.kind == TypeKind::adapter) {
            xcore::Any element = element_of(place.ref);
            spend(lua,
                  20 + (type.element->kind == TypeKind::list ? 20 * length_of(element.ref()) : 0));
            follow(lua, {element.ref(), place.options}, keys, writes, look);
            if (writes) {
                type.from_element(place.ref.data, element.ref().data);
            }
        } else if (type.kind == TypeKind::optional && length_of(place.ref) == 1) {
            follow(lua, {item_of(place.ref, 0), place.options}, keys, writes, look);
        } else if (keys.count == 0) {
            look(place);
        } else if (const Place part =
                       has_parts(place.ref) ? part_of(lua, place, keys.first) : Place();
                   part.ref) {
            follow(lua, part, {keys.first + 1, keys.count - 1}, writes, look);
        } else {
            xcore::reject("this part is no longer there");
        }
    };
    if (!writes || (!type.check && type.kind != TypeKind::adapter)) {
        go_on();
        return;
    }
    spend(lua, 20 + type.size / 4);
    xcore::Any before(type);
    copy_fields(before.ref(), place.ref);
    try {
        go_on();
        if (type.check) {
            type.check(place.ref.data);
        }
    } catch (...) {
        copy_fields(place.ref, before.ref());
        throw;
    }
}

// Sets one key of something that has parts.
class Assignment {
public:
    Assignment(lua_State* lua, int key, int value, const Destination& destination)
        : lua_(lua), key_(key), value_(value), to_(destination) {}

    std::size_t into(const Place& owner) {
        const xcore::Type& type = *owner.ref.type;
        to_.options = owner.options;
        if (!has_parts(owner.ref)) {
            xcore::reject("this part is no longer there");
        }
        if (type.kind == TypeKind::value) {
            into_data(held<Value>(owner.ref));
        } else if (is_map(type)) {
            into_pairs(owner.ref);
        } else if (type.kind == TypeKind::list) {
            into_list(owner.ref);
        } else if (const Place part = part_of(lua_, owner, key_); part.ref) {
            to_.options = part.options;
            // A table such as `{y = 2}` sets only some axes of a vector, as in a level file.
            const bool is_vector = vector_kind(*part.ref.type) != Vector::none;
            replace_fields(part.ref,
                           draft(*part.ref.type, value_, is_vector ? part.ref : AnyRef()).ref());
        } else {
            xcore::reject("it has ", type.count, " items, and none is ", summary_of(lua_, key_));
        }
        return bytes_;
    }

private:
    xcore::Any draft(const xcore::Type& type, int index, AnyRef start = {}) {
        spend(lua_, 20 + type.size / 4);
        xcore::Any made(type);
        if (start) {
            copy_fields(made.ref(), start);
        }
        bytes_ += read_into(lua_, index, made.ref(), to_);
        return made;
    }

    // Returns the key's place in a list of that length, to which the value may add or not.
    std::size_t place_in(std::size_t length, std::size_t item_size) {
        const std::size_t place = place_at(lua_, key_);
        if (place > length || (lua_isnil(lua_, value_) && place + 1 < length)) {
            xcore::reject("the list has ", length, " items and can have no gaps, so ",
                          summary_of(lua_, key_), " cannot be set to ", summary_of(lua_, value_));
        }
        if (place == length && !lua_isnil(lua_, value_)) {
            check_length(lua_, length + 1, to_);
            bytes_ += item_size;
        }
        return place;
    }

    static void shorten(AnyRef list, std::size_t length) {
        list.type->resize(list.data, length);
        // So that its room stays in proportion to what is counted.
        if (std::has_single_bit(length)) {
            xcore::Any kept(*list.type);
            copy_fields(kept.ref(), list);
            replace_fields(list, kept.ref());
        }
    }

    void into_list(AnyRef list) {
        const std::size_t length = length_of(list);
        const std::size_t place = place_in(length, list.type->element->size);
        if (lua_isnil(lua_, value_)) {
            spend(lua_, std::has_single_bit(place) ? place : 0);
            shorten(list, place);
            return;
        }
        xcore::Any item = draft(*list.type->element, value_);
        list.type->resize(list.data, std::max(length, place + 1));
        replace_fields(item_of(list, place), item.ref());
    }

    void into_pairs(AnyRef pairs) {
        const std::vector<xcore::Field>& fields = pairs.type->element->fields;
        const xcore::FieldOptions* options = std::exchange(to_.options, &any_value);
        xcore::Any key = draft(*fields[0].type, key_);
        to_.options = options;
        const std::size_t length = length_of(pairs);
        const std::size_t place = find_pair(lua_, pairs, key.ref());
        if (!lua_isnil(lua_, value_)) {
            xcore::Any value = draft(*fields[1].type, value_);
            check_length(lua_, place + 1, to_);
            bytes_ += pairs.type->element->size;
            pairs.type->resize(pairs.data, std::max(length, place + 1));
            replace_fields(field_of(item_of(pairs, place), fields[0]), key.ref());
            replace_fields(field_of(item_of(pairs, place), fields[1]), value.ref());
        } else if (place < length) {
            for (std::size_t next = place + 1; next < length; ++next) {
                copy_fields(item_of(pairs, next - 1), item_of(pairs, next));
            }
            shorten(pairs, length - 1);
        }
    }

    template <typename Items>
    static void erase_at(Items& items, std::size_t place) {
        if (place < items.size()) {
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(place));
        }
        if (items.size() < items.capacity() / 4) {
            items.shrink_to_fit();
        }
    }

    void into_data(Value& data) {
        const bool is_named = lua_type(lua_, key_) == LUA_TSTRING;
        const std::size_t size = data.is_list() ? data.as_list().size() : data.as_map().size();
        if (size > 0 && is_named == data.is_list()) {
            xcore::reject("the keys of plain data must all be texts, or count from 1");
        }
        Value value;
        bytes_ += read_into(lua_, value_, value, to_);
        std::string name;
        std::size_t place = 0;
        if (is_named) {
            bytes_ += sizeof(Value::Member) + read_into(lua_, key_, name, to_);
            spend(lua_, size);
        } else {
            place = place_in(size, sizeof(Value));
        }
        if (size == 0) {
            data = is_named ? Value(Value::Map()) : Value(Value::List());
        }
        if (is_named && value.is_null()) {
            Value::Map& members = data.as_map();
            const auto found = std::ranges::find(members, name, &Value::Member::name);
            erase_at(members, static_cast<std::size_t>(found - members.begin()));
        } else if (is_named) {
            std::swap(data[name] = Value(), value);
        } else if (value.is_null()) {
            erase_at(data.as_list(), place);
        } else {
            data.as_list().resize(std::max(size, place + 1));
            std::swap(data.as_list()[place] = Value(), value);
        }
    }

    lua_State* lua_;
    int key_;
    int value_;
    Destination to_;
    std::size_t bytes_ = 0;
};

}  // namespace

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

bool has_parts(AnyRef value) {
    switch (value.type->kind) {
    case TypeKind::structure:
    case TypeKind::list:
        return true;
    case TypeKind::array:
        return vector_kind(*value.type) == Vector::none;
    case TypeKind::optional:
        return length_of(value) == 1 && has_parts(item_of(value, 0));
    case TypeKind::adapter:
        return value.type->element->kind != TypeKind::text && has_parts(element_of(value).ref());
    case TypeKind::value: {
        const auto& data = held<Value>(value);
        return data.is_list() || (data.is_map() && vector_in(data).kind == Vector::none);
    }
    default:
        return false;
    }
}

Place part_of(lua_State* lua, const Place& owner, int key) {
    const xcore::Type& type = *owner.ref.type;
    if (type.kind == TypeKind::structure) {
        const xcore::Field& field = field_called(lua, key, type);
        return {field_of(owner.ref, field), &field.options};
    }
    if (type.kind == TypeKind::value) {
        return {part_of_data(lua, held<Value>(owner.ref), key), owner.options};
    }
    const std::size_t length = length_of(owner.ref);
    if (is_map(type)) {
        xcore::Any wanted(*type.element->fields[0].type);
        read_value(lua, key, wanted.ref());
        const std::size_t place = find_pair(lua, owner.ref, wanted.ref());
        return {place < length ? field_of(item_of(owner.ref, place), type.element->fields[1])
                               : AnyRef(),
                owner.options};
    }
    std::size_t place = place_at(lua, key);
    if (lua_type(lua, key) != LUA_TNUMBER) {
        place = type.kind == TypeKind::array ? axis_called(to_text(lua, key)) : length;
        if (place >= length) {
            xcore::reject("a list has numbers for keys, and not ", summary_of(lua, key));
        }
    }
    return {place < length ? item_of(owner.ref, place) : AnyRef(), owner.options};
}

void visit_part(lua_State* lua, AnyRef component, Keys keys, const Look& look) {
    spend(lua, 10 * static_cast<std::size_t>(keys.count + 1));
    follow(lua, {component, &any_value}, keys, false, look);
}

std::size_t assign_part(lua_State* lua, AnyRef component, Keys keys, int value, bool is_built_in) {
    spend(lua, 10 * static_cast<std::size_t>(keys.count));
    Assignment assignment(lua, keys.first + keys.count - 1, value,
                          {.is_stored = true, .is_built_in = is_built_in, .depth = keys.count});
    std::size_t bytes = 0;
    follow(lua, {component, &any_value}, {keys.first, keys.count - 1}, true,
           [&](const Place& owner) { bytes = assignment.into(owner); });
    return bytes;
}

void replace_fields(AnyRef target, AnyRef source) {
    const xcore::Type& type = *target.type;
    if (type.kind == TypeKind::structure) {
        for (const xcore::Field& field : type.fields) {
            replace_fields(field_of(target, field), field_of(source, field));
        }
        return;
    }
    if (!type.is_plain && type.kind != TypeKind::adapter) {
        type.destroy(type, target.data);
        type.construct(type, target.data);
    }
    copy_fields(target, source);
}

}  // namespace xscript::detail
