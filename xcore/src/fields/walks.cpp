// Comparing, copying and visiting described values.

#include <xcore/error.hpp>

#include "fields/parts.hpp"

#include <cstring>

namespace xcore {
namespace detail {
namespace {

void check_same_type(ConstAnyRef first, ConstAnyRef second) {
    if (first.type != second.type) {
        reject("the two values are of different types");
    }
}

bool same_parts(AnyRef first, AnyRef second) {
    const Type& type = *first.type;
    if (type.is_plain && std::memcmp(first.data, second.data, type.size) == 0) {
        return true;
    }
    switch (type.kind) {
    case TypeKind::text:
        return held<std::string>(first) == held<std::string>(second);
    case TypeKind::value:
        return held<Value>(first) == held<Value>(second);
    case TypeKind::adapter:
        return same_parts(element_of(first).ref(), element_of(second).ref());
    case TypeKind::structure:
        return std::ranges::all_of(type.fields, [&](const Field& field) {
            return same_parts(field_of(first, field), field_of(second, field));
        });
    case TypeKind::array:
    case TypeKind::list:
    case TypeKind::optional: {
        const std::size_t length = length_of(first);
        bool same = length == length_of(second);
        for (std::size_t index = 0; same && index < length; ++index) {
            same = same_parts(item_of(first, index), item_of(second, index));
        }
        return same;
    }
    default:
        return false;
    }
}

void copy_parts(AnyRef target, AnyRef source) {
    const Type& type = *target.type;
    switch (type.kind) {
    case TypeKind::text:
        held<std::string>(target) = held<std::string>(source);
        break;
    case TypeKind::value:
        held<Value>(target) = held<Value>(source);
        break;
    case TypeKind::adapter:
        type.from_element(target.data, element_of(source).ref().data);
        break;
    case TypeKind::structure:
        for (const Field& field : type.fields) {
            copy_parts(field_of(target, field), field_of(source, field));
        }
        break;
    case TypeKind::list:
    case TypeKind::optional:
        type.resize(target.data, length_of(source));
        [[fallthrough]];
    case TypeKind::array:
        for (std::size_t index = 0, length = length_of(source); index < length; ++index) {
            copy_parts(item_of(target, index), item_of(source, index));
        }
        break;
    default:
        std::memmove(target.data, source.data, type.size);
    }
}

void visit_parts(AnyRef target, const FieldOptions& options,
                 const std::function<void(AnyRef, const FieldOptions&)>& visit) {
    const Type& type = *target.type;
    if (type.kind == TypeKind::structure) {
        for (const Field& field : type.fields) {
            visit_parts(field_of(target, field), field.options, visit);
        }
    } else if (type.kind == TypeKind::adapter) {
        Any element = element_of(target);
        visit_parts(element.ref(), options, visit);
        if (!same_parts(element.ref(), element_of(target).ref())) {
            type.from_element(target.data, element.ref().data);
        }
    } else if (type.element != nullptr) {
        for (std::size_t index = 0, length = length_of(target); index < length; ++index) {
            visit_parts(item_of(target, index), options, visit);
        }
    } else {
        visit(target, options);
    }
}

}  // namespace
}  // namespace detail

bool same_fields(ConstAnyRef first, ConstAnyRef second) {
    detail::check_same_type(first, second);
    return detail::same_parts(detail::unlocked(first), detail::unlocked(second));
}

void copy_fields(AnyRef target, ConstAnyRef source) {
    detail::check_same_type(target, source);
    detail::copy_parts(target, detail::unlocked(source));
}

void visit_fields(AnyRef target, const std::function<void(AnyRef, const FieldOptions&)>& visit) {
    detail::visit_parts(target, detail::no_options(), visit);
}

}  // namespace xcore
