#pragma once

// All that a field table allows: access by name, values for JSON, compact bytes and comparison.

#include <xcore/fields/any.hpp>
#include <xcore/fields/value.hpp>

namespace xcore {

/// A handle of any kind.
using AnyHandle = Handle<void>;

/// Says what stands for a reference outside the program, where a handle means nothing. A null
/// handle is always null, and reaches neither function. Both may throw an `Error`.
struct References {
    std::function<Value(AnyHandle handle)> name_of;
    std::function<AnyHandle(const Value& name)> handle_of;
};

/// Picks fields by their `FieldOptions`.
enum class FieldUse { all, saved, edited };

struct Conversion {
    FieldUse use = FieldUse::all;  ///< The other fields are not written, and count as unknown.
    /// Whether reading refuses numbers that are out of range and runs each type's check. Switch it
    /// off only for what the game itself wrote, which must load whatever it held.
    bool checked = true;
    /// Without this, a reference that is not null throws.
    const References* references = nullptr;
    /// Without this, a name that no field has throws. With it, `assign_fields` merges such names
    /// into it, in the shape in which `Value::merge` puts them back.
    Value* unknown = nullptr;
};

/// Returns the fields as a map. An enum becomes its name, and a vector a list.
[[nodiscard]] Value to_value(ConstAnyRef source, const Conversion& conversion = {});

/// Sets the fields that `value` names, and leaves the others. A list is replaced as a whole.
/// Throws an `Error` that names the field, and then changes nothing.
void assign_fields(AnyRef target, const Value& value, const Conversion& conversion = {});

/// Returns a default `T` with the fields that `value` names.
template <Described T>
[[nodiscard]] T from_value(const Value& value, const Conversion& conversion = {}) {
    T result = T();
    assign_fields(result, value, conversion);
    return result;
}

/// Reads one field by a path such as "health", "position.x" or "items.2.name". Throws an `Error`
/// that lists the nearest names if there is no such field.
[[nodiscard]] Value get_field(ConstAnyRef source, std::string_view path,
                              const Conversion& conversion = {});
/// Sets one field by its path, as `assign_fields` does.
void set_field(AnyRef target, std::string_view path, const Value& value,
               const Conversion& conversion = {});

/// Appends the fields' values alone, so only the same table can read them. See `schema_of`.
void write_fields(ByteWriter& writer, ConstAnyRef source, const Conversion& conversion = {});
/// Throws if the bytes are damaged. Some fields may then have been set, so read into a new value.
void read_fields(ByteReader& reader, AnyRef target, const Conversion& conversion = {});

/// Returns the layout of what `write_fields` writes. Store it beside the bytes. While the schema
/// of the type is still equal to it, `read_fields` reads them, and otherwise `read_by_schema` does.
[[nodiscard]] Value schema_of(const Type& type, FieldUse use = FieldUse::all);
/// Returns what `to_value` would have given for the value that was written, for `assign_fields` to
/// fit to today's table. Throws if the bytes or the schema are damaged. A stranger's schema can
/// make few bytes take much memory, so that is taken from `room`, and it throws when there is none.
[[nodiscard]] Value read_by_schema(ByteReader& reader, const Value& schema,
                                   std::size_t* room = nullptr);

/// Returns whether two values of one type have the same bits in every field.
[[nodiscard]] bool same_fields(ConstAnyRef first, ConstAnyRef second);
/// Copies every field between two values of one type.
void copy_fields(AnyRef target, ConstAnyRef source);

/// Calls `visit` for each boolean, number, text, enum, reference and `Value` at any depth, with the
/// options of the field that holds it. It may change them.
void visit_fields(AnyRef target, const std::function<void(AnyRef, const FieldOptions&)>& visit);

}  // namespace xcore
