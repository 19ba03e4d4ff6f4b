#pragma once

// What a field table comes to at run time. Tools such as an inspector walk these.

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace xcore {

struct Type;

/// What a field's numbers mean. It picks the control in an editor, and allows shorter forms.
enum class FieldHint {
    none,
    color,  ///< A linear colour. A file may leave out its alpha, or give it in sRGB as "#rrggbb".
    angle,  ///< Radians. A file may give `{"degrees": 90}`.
    scale,  ///< A file may give one number for all axes.
};

struct FieldOptions {
    /// The range of each number in the field. By default that is all finite numbers.
    double min = -DBL_MAX;
    double max = DBL_MAX;
    FieldHint hint = FieldHint::none;
    /// Makes a text the path of an asset of this kind, such as "model", "image" or "sound".
    std::string asset{};
    /// The names that the field had before. Files that use one still load.
    std::vector<std::string> was{};
    bool saved = true;        ///< Whether saves keep it.
    bool edited = true;       ///< Whether level files and editors show it.
    bool replicated = false;  ///< Whether a server sends it to its clients.
    /// A replicated real number is rounded to a multiple of this. With 0 it is sent exactly.
    double step = 0.0;
    /// Whether a client shows a replicated real number moving between the values that it was sent.
    bool interpolated = false;

    friend bool operator==(const FieldOptions&, const FieldOptions&) = default;
};

struct Field {
    std::string name;
    const Type* type = nullptr;
    std::size_t offset = 0;  ///< Bytes from the start of the structure.
    FieldOptions options{};

    friend bool operator==(const Field&, const Field&) = default;
};

struct Enumerator {
    std::string name;
    std::int64_t number = 0;
};

enum class TypeKind {
    boolean,
    integer,
    real,
    text,
    enumeration,
    reference,  ///< A `Handle`, such as a game object.
    value,      ///< A `Value`.
    array,      ///< `count` of `element`, as a vector, a rotation or a `std::array` has.
    list,       ///< Any number of `element`.
    optional,   ///< None or one of `element`.
    structure,
    adapter,  ///< It is converted to and from an `element`.
};

/// Describes a C++ type. `type_of` gives the one description that each has.
struct Type {
    TypeKind kind = TypeKind::structure;
    std::string name{};
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool is_plain = false;     ///< It may be copied as bytes.
    bool is_signed = false;    ///< Of an integer or an enumeration.
    bool is_rotation = false;  ///< The array is a quaternion, in the order x, y, z, w.
    bool is_internal = false;  ///< See `FieldTable::internal`.
    std::size_t cost = 0;      ///< See `FieldTable::cost`.
    const Type* element = nullptr;
    std::size_t count = 0;
    std::vector<Field> fields{};
    std::vector<Enumerator> enumerators{};

    void (*construct)(const Type& type, void* memory) = nullptr;
    void (*destroy)(const Type& type, void* data) = nullptr;

    // These are for a list or an optional, whose items lie side by side.
    std::size_t (*length)(const void* data) = nullptr;
    void (*resize)(void* data, std::size_t length) = nullptr;
    void* (*items)(void* data) = nullptr;

    // These are for an adapter.
    std::function<void(const void* data, void* element)> to_element{};
    std::function<void(void* data, const void* element)> from_element{};

    /// Throws if a structure's fields do not go together. It may be empty.
    std::function<void(const void* data)> check{};
};

}  // namespace xcore
