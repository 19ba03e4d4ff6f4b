#pragma once

// Reaches the parts of a described value, for all that walk one. Those that only read cast the
// `const` away once, with `unlocked`, so that these helpers are needed in one form only.

#include <xcore/fields/fields.hpp>

namespace xcore::detail {

[[nodiscard]] inline AnyRef unlocked(ConstAnyRef ref) {
    return {*ref.type, const_cast<void*>(ref.data)};
}

template <typename T>
[[nodiscard]] T& held(AnyRef ref) {
    return *static_cast<T*>(ref.data);
}

[[nodiscard]] inline AnyRef field_of(AnyRef owner, const Field& field) {
    return {*field.type, static_cast<std::byte*>(owner.data) + field.offset};
}

/// These two are for an array, a list or an optional.
[[nodiscard]] inline std::size_t length_of(AnyRef ref) {
    return ref.type->kind == TypeKind::array ? ref.type->count : ref.type->length(ref.data);
}
[[nodiscard]] inline AnyRef item_of(AnyRef ref, std::size_t index) {
    void* first = ref.type->kind == TypeKind::array ? ref.data : ref.type->items(ref.data);
    return {*ref.type->element, static_cast<std::byte*>(first) + index * ref.type->element->size};
}

/// Returns what an adapter is stored as.
[[nodiscard]] Any element_of(AnyRef adapter);

[[nodiscard]] inline bool is_used(const Field& field, FieldUse use) {
    return use == FieldUse::all ||
           (use == FieldUse::saved ? field.options.saved : field.options.edited);
}

/// These two are for an integer or an enumeration. A 64-bit unsigned number wraps round.
[[nodiscard]] std::int64_t load_integer(AnyRef ref);
/// Throws if the number does not fit.
void store_integer(AnyRef ref, std::int64_t number);

[[nodiscard]] Value name_of_reference(AnyRef ref, const Conversion& conversion);
void set_reference(AnyRef ref, const Value& name, const Conversion& conversion);

/// Throws if the value itself breaks its field's range or its type's rules. It skips the parts.
void check_one(AnyRef ref, const FieldOptions& options);

[[nodiscard]] const FieldOptions& no_options();

}  // namespace xcore::detail
