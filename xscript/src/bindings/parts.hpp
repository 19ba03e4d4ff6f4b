#pragma once

// Reaches the parts of a described value, and converts between those and Lua for a component.

#include "bindings/userdata.hpp"
#include "bindings/values.hpp"

namespace xscript::detail {

using xcore::AnyRef;
using xcore::TypeKind;
using xcore::Value;

/// A script's plain number. It is a real one that reads as an integer while it is whole, so that
/// `health = 100` can lose 2.5 and yet does not show as "100.0".
struct Number {
    double value = 0.0;
};
void describe(xcore::FieldTable<Number>& table);

/// Tables that go to the engine may lie this many deep. So a table that holds itself is refused.
inline constexpr int max_table_depth = 32;

template <typename T>
[[nodiscard]] T& held(AnyRef ref) {
    return *static_cast<T*>(ref.data);
}

/// Those that only read cast the `const` away once, so that each helper is needed in one form.
[[nodiscard]] inline AnyRef unlocked(xcore::ConstAnyRef ref) {
    return {*ref.type, const_cast<void*>(ref.data)};
}

[[nodiscard]] inline AnyRef field_of(AnyRef owner, const xcore::Field& field) {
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
[[nodiscard]] inline xcore::Any element_of(AnyRef adapter) {
    xcore::Any element(*adapter.type->element);
    adapter.type->to_element(adapter.data, element.ref().data);
    return element;
}

/// Returns the field that the Lua value names. Throws an `Error` that lists the nearest names.
[[nodiscard]] const xcore::Field& field_called(lua_State* lua, int key, const xcore::Type& type);
/// Returns the place that "x", "g" and the like have in a vector, or else `npos`.
[[nodiscard]] std::size_t axis_called(std::string_view name);

/// Returns the vector that a `Value` in a component stands for, as `{"$vec3": [1, 2, 3]}` does.
[[nodiscard]] Vector vector_in(const Value& value);

/// Says what a value is read for.
struct Destination {
    const xcore::FieldOptions* options = nullptr;
    /// The engine keeps it, so texts must be UTF-8, and a vector in a `Value` must stay one.
    bool is_stored = false;
    /// The engine works through it in each tick, so a mod's texts and lists must be short.
    bool is_built_in = false;
    int depth = 0;  ///< How deep the target itself lies.
};

/// As `read_value`, and returns about how many bytes the target has gained.
std::size_t read_into(lua_State* lua, int index, AnyRef target, const Destination& destination);

/// Throws if a list of that length is too long for its destination.
void check_length(lua_State* lua, std::size_t length, const Destination& destination);

/// Returns a value as Lua code would spell it, cut short if it is long.
[[nodiscard]] std::string display(lua_State* lua, int index);

/// What a `Function` holds.
struct KeptFunction {
    KeptFunction(lua_State* lua, int index);
    KeptFunction(const KeptFunction&) = delete;
    KeptFunction& operator=(const KeptFunction&) = delete;
    ~KeptFunction();

    [[nodiscard]] static std::shared_ptr<const KeptFunction>& in(Function& function) {
        return function.kept_;
    }

    std::weak_ptr<Script> script;
    int reference;
};

}  // namespace xscript::detail
