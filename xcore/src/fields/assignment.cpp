// Setting described values from a `Value`, as a whole or by a path.

#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>

#include "fields/encoding.hpp"
#include "fields/parts.hpp"
#include "fields/short_forms.hpp"

namespace xcore {
namespace detail {
namespace {

const Field* find_field(const Type& type, std::string_view name, FieldUse use) {
    const Field* renamed = nullptr;
    for (const Field& field : type.fields) {
        if (is_used(field, use) && field.name == name) {
            return &field;
        }
        if (is_used(field, use) && std::ranges::count(field.options.was, name) > 0) {
            renamed = &field;
        }
    }
    return renamed;
}

const Field& field_called(const Type& type, std::string_view name, FieldUse use) {
    if (const Field* field = find_field(type, name, use)) {
        return *field;
    }
    NameIndex names;
    for (const Field& field : type.fields) {
        names.push_back(is_used(field, use) ? field.name : "");
    }
    return type.fields[names.at(name, "field")];
}

// An item is named by its number, and in a vector also by its axis or channel.
std::size_t index_called(AnyRef items, std::string_view name) {
    std::size_t index = static_cast<std::size_t>(parse_int(name).value_or(-1));
    if (items.type->kind == TypeKind::array && items.type->count <= 4 && name.size() == 1) {
        for (const std::string_view letters : {"xyzw", "rgba"}) {
            index = std::min(index, letters.find(name));
        }
    }
    if (index >= length_of(items)) {
        fail(ErrorCode::not_found, "there is no item '", name, "' among ", length_of(items));
    }
    return index;
}

// A map's value is also named by its key, if that is a text. Returns null if no key is that name.
AnyRef value_with_key(AnyRef pairs, std::string_view name) {
    if (!is_list_of_pairs(*pairs.type)) {
        return {};
    }
    const std::vector<Field>& fields = pairs.type->element->fields;
    for (std::size_t index = 0; index < length_of(pairs); ++index) {
        const AnyRef key = field_of(item_of(pairs, index), fields[0]);
        if (key.type->kind == TypeKind::text && held<std::string>(key) == name) {
            return field_of(item_of(pairs, index), fields[1]);
        }
    }
    return {};
}

std::int64_t enumerator_called(const Type& type, std::string_view name) {
    auto found = std::ranges::find(type.enumerators, name, &Enumerator::name);
    if (found == type.enumerators.end()) {
        NameIndex names;
        for (const Enumerator& enumerator : type.enumerators) {
            names.push_back(enumerator.name);
        }
        found = type.enumerators.begin() + static_cast<std::ptrdiff_t>(names.at(name, "value"));
    }
    return found->number;
}

/// Works on a draft, so that a failure changes nothing, and knows the path for its message.
class Assignment {
public:
    Assignment(AnyRef target, const Conversion& conversion)
        : target_(target), draft_(*target.type), conversion_(conversion) {
        copy_fields(draft_.ref(), target);
    }

    /// Calls `act` for the part at the end of `path`, in the draft.
    void at(std::string_view path, const std::function<void(AnyRef, const FieldOptions&)>& act) {
        try {
            follow(draft_.ref(), no_options(), path, act);
        } catch (const Error& error) {
            std::string place;
            for (const std::string& name : path_) {
                place += concat(place.empty() ? "field '" : ".", name);
            }
            fail(error.code(), place, place.empty() ? "" : "': ", error.what());
        }
    }

    void assign(AnyRef target, const Value& value, const FieldOptions& options) {
        check_nesting(static_cast<int>(path_.size()));
        const std::optional<Value> plain = spelled_out(value, *target.type, options.hint);
        assign_plain(target, plain ? *plain : value, options);
        check(target, options);
    }

    void commit() {
        copy_fields(target_, draft_.ref());
        if (!unknown_.is_null()) {
            conversion_.unknown->merge(unknown_);
        }
    }

private:
    void check(AnyRef target, const FieldOptions& options) const {
        if (conversion_.checked) {
            check_one(target, options);
        }
    }

    void follow(AnyRef owner, const FieldOptions& options, std::string_view path,
                const std::function<void(AnyRef, const FieldOptions&)>& act) {
        const Type& type = *owner.type;
        const std::string_view name = path.substr(0, path.find('.'));
        const std::string_view rest = path.substr(std::min(name.size() + 1, path.size()));
        if (path.empty()) {
            act(owner, options);
            return;
        }
        if (type.kind == TypeKind::adapter) {
            Any element = element_of(owner);
            follow(element.ref(), options, path, act);
            type.from_element(owner.data, element.ref().data);
        } else if (type.kind == TypeKind::optional && length_of(owner) == 1) {
            follow(item_of(owner, 0), options, path, act);
        } else if (type.kind == TypeKind::structure) {
            const Field& field = field_called(type, name, conversion_.use);
            path_.emplace_back(name);
            follow(field_of(owner, field), field.options, rest, act);
            path_.pop_back();
        } else if (type.kind == TypeKind::array || type.kind == TypeKind::list) {
            const AnyRef keyed = value_with_key(owner, name);
            const AnyRef item = keyed ? keyed : item_of(owner, index_called(owner, name));
            path_.emplace_back(name);
            follow(item, options, rest, act);
            path_.pop_back();
        } else {
            fail(ErrorCode::not_found, "it has no part called '", name, "'");
        }
        check(owner, options);
    }

    void assign_part(std::string name, AnyRef part, const Value& value,
                     const FieldOptions& options) {
        path_.push_back(std::move(name));
        assign(part, value, options);
        path_.pop_back();
    }

    void assign_plain(AnyRef target, const Value& value, const FieldOptions& options) {
        const Type& type = *target.type;
        switch (type.kind) {
        case TypeKind::boolean:
            held<bool>(target) = flag_of(value);
            break;
        case TypeKind::integer:
        case TypeKind::enumeration:
            store_integer(target, integer_of(type, value));
            break;
        case TypeKind::real:
            store_real(target, value.as_number());
            break;
        case TypeKind::text:
            held<std::string>(target) = value.as_text();
            break;
        case TypeKind::reference:
            set_reference(target, value, conversion_);
            break;
        case TypeKind::value:
            held<Value>(target) = value;
            break;
        case TypeKind::array:
        case TypeKind::list:
            assign_items(target, value, options);
            break;
        case TypeKind::structure:
            assign_members(target, value);
            break;
        case TypeKind::optional:
            type.resize(target.data, value.is_null() ? 0 : 1);
            if (!value.is_null()) {
                assign(item_of(target, 0), value, options);
            }
            break;
        case TypeKind::adapter: {
            Any element = element_of(target);
            assign(element.ref(), value, options);
            type.from_element(target.data, element.ref().data);
        }
        }
    }

    // Blender has written its booleans as 0 and 1.
    static bool flag_of(const Value& value) {
        return value == Value(1) || (value != Value(0) && value.as_bool());
    }

    static std::int64_t integer_of(const Type& type, const Value& value) {
        if (type.kind == TypeKind::enumeration && !value.is_number()) {
            return enumerator_called(type, value.as_text());
        }
        if (!type.is_signed && type.size == sizeof(std::uint64_t)) {
            return static_cast<std::int64_t>(value.as_unsigned());
        }
        return value.as_integer();
    }

    static void store_real(AnyRef target, double number) {
        if (target.type->size == sizeof(double)) {
            held<double>(target) = number;
        } else if (std::isfinite(number) && std::abs(number) >= 0x1.ffffffp127) {
            fail(ErrorCode::bad_data, number, " is too large for a float");
        } else {
            held<float>(target) = static_cast<float>(number);
        }
    }

    void assign_items(AnyRef target, const Value& value, const FieldOptions& options) {
        const Type& type = *target.type;
        if (type.kind == TypeKind::array && value.is_map()) {
            for (const auto& [name, item] : value.as_map()) {
                assign_part(name, item_of(target, index_called(target, name)), item, options);
            }
            return;
        }
        if (type.kind == TypeKind::list) {
            type.resize(target.data, 0);
            type.resize(target.data, value.as_list().size());
        } else if (!value.is_list() ||
                   (conversion_.checked && value.as_list().size() != type.count)) {
            fail(ErrorCode::bad_data, "expected a list of ", type.count,
                 type.is_rotation ? R"( or {"degrees": [pitch, yaw, roll]})" : "", ", but found ",
                 value.summary());
        }
        // Unchecked, an array that has grown or shrunk keeps what it can.
        const std::size_t length = std::min(length_of(target), value.as_list().size());
        for (std::size_t index = 0; index < length; ++index) {
            assign_part(std::to_string(index), item_of(target, index), value.as_list()[index],
                        options);
        }
    }

    void assign_members(AnyRef target, const Value& value) {
        for (const auto& [name, member] : value.as_map()) {
            if (conversion_.unknown != nullptr &&
                find_field(*target.type, name, conversion_.use) == nullptr) {
                keep_unknown(name, member);
                continue;
            }
            const Field& field = field_called(*target.type, name, conversion_.use);
            // Today's name wins over a former one, wherever it stands.
            if (field.name == name || value.find(field.name) == nullptr) {
                assign_part(field.name, field_of(target, field), member, field.options);
            }
        }
    }

    void keep_unknown(const std::string& name, const Value& value) {
        Value* place = &unknown_;
        for (const std::string& step : path_) {
            // Items come in order, so a long list is not searched for each.
            const bool is_last = place->is_map() && place->as_map().back().name == step;
            if (!is_last && place->is_map() && parse_int(step)) {
                place->as_map().push_back({step, {}});
                place = &place->as_map().back().value;
            } else {
                place = is_last ? &place->as_map().back().value : &(*place)[step];
            }
        }
        if (place->is_null()) {
            *place = Value::Map();
        }
        place->as_map().push_back({name, value});
    }

    AnyRef target_;
    Any draft_;
    Conversion conversion_;
    std::vector<std::string> path_;
    Value unknown_;
};

}  // namespace
}  // namespace detail

void assign_fields(AnyRef target, const Value& value, const Conversion& conversion) {
    set_field(target, "", value, conversion);
}

void set_field(AnyRef target, std::string_view path, const Value& value,
               const Conversion& conversion) {
    detail::Assignment assignment(target, conversion);
    assignment.at(path, [&](AnyRef part, const FieldOptions& options) {
        assignment.assign(part, value, options);
    });
    assignment.commit();
}

Value get_field(ConstAnyRef source, std::string_view path, const Conversion& conversion) {
    Value result;
    detail::Assignment(detail::unlocked(source), {.use = conversion.use, .checked = false})
        .at(path, [&](AnyRef part, const FieldOptions& /*options*/) {
            result = to_value(part, conversion);
        });
    return result;
}

}  // namespace xcore
