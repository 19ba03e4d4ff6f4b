#include "fields/encoding.hpp"
#include "fields/parts.hpp"

namespace xcore {
namespace detail {
namespace {

Value number_or_name(AnyRef source) {
    const Type& type = *source.type;
    const std::int64_t bits = load_integer(source);
    const auto named = std::ranges::find(type.enumerators, bits, &Enumerator::number);
    if (named != type.enumerators.end()) {
        return named->name;
    }
    return type.is_signed ? Value(bits) : Value(static_cast<std::uint64_t>(bits));
}

Value value_of(AnyRef source, const Conversion& conversion, int depth) {
    check_nesting(depth);
    const Type& type = *source.type;
    switch (type.kind) {
    case TypeKind::boolean:
        return held<bool>(source);
    case TypeKind::integer:
    case TypeKind::enumeration:
        return number_or_name(source);
    case TypeKind::real:
        return type.size == sizeof(float) ? Value(held<float>(source))
                                          : Value(held<double>(source));
    case TypeKind::text:
        return held<std::string>(source);
    case TypeKind::reference:
        return name_of_reference(source, conversion);
    case TypeKind::value:
        return held<Value>(source);
    case TypeKind::adapter:
        return value_of(element_of(source).ref(), conversion, depth);
    case TypeKind::optional:
        return length_of(source) == 0 ? Value() : value_of(item_of(source, 0), conversion, depth);
    case TypeKind::array:
    case TypeKind::list: {
        Value::List items(length_of(source));
        for (std::size_t index = 0; index < items.size(); ++index) {
            items[index] = value_of(item_of(source, index), conversion, depth + 1);
        }
        return items;
    }
    case TypeKind::structure:
        break;
    }
    Value::Map members;
    members.reserve(type.fields.size());
    for (const Field& field : type.fields) {
        if (is_used(field, conversion.use)) {
            members.push_back(
                {field.name, value_of(field_of(source, field), conversion, depth + 1)});
        }
    }
    return members;
}

}  // namespace
}  // namespace detail

Value to_value(ConstAnyRef source, const Conversion& conversion) {
    return detail::value_of(detail::unlocked(source), conversion, 0);
}

}  // namespace xcore
