#pragma once

#include <xcore/containers/handle.hpp>
#include <xcore/fields/type.hpp>
#include <xcore/geometry/transform.hpp>

#include <array>
#include <atomic>
#include <memory>
#include <optional>

namespace xcore {

class Value;

/// Returns the description of `T`, which is made when it is first asked for. Any thread may ask.
template <typename T>
[[nodiscard]] const Type& type_of();

namespace detail {
void add_field(Type& type, Field field);
void add_enumerator(Type& type, std::string name, std::int64_t number);

/// Builds a type once. A type may hold a list of itself, so `build` may come back to `get`.
class LazyType {
public:
    const Type& get(void (*build)(Type&)) {
        const Type* whole = whole_.load(std::memory_order_acquire);
        return whole != nullptr ? *whole : get_slowly(build);
    }

private:
    const Type& get_slowly(void (*build)(Type&));

    std::atomic<const Type*> whole_{nullptr};
    Type* type_ = nullptr;  // It is never freed, since static objects use it to the very end.
};
}  // namespace detail

/// Collects the description of a struct or an enum. A game describes one in a function beside it:
///
///     inline void describe(xcore::FieldTable<Health>& table) {
///         table.name("health").field("points", &Health::points, {.min = 0});
///     }
///
/// A field is a `bool`, a number, a `std::string`, a glm vector or quaternion, a `Value`, a
/// described type, or a `std::vector`, `std::array` or `std::optional` of any of those. The type
/// must have a default constructor, which gives each field's default. To describe private members,
/// make the function a friend.
template <typename T>
class FieldTable {
public:
    explicit FieldTable(Type& type) : type_(type) {}

    /// Sets what files and messages call the type. A component needs a name.
    FieldTable& name(std::string name) {
        type_.name = std::move(name);
        return *this;
    }

    /// Keeps a type of component out of level files and editors, because only code may give it to
    /// an object. Saves still keep it.
    FieldTable& internal() {
        type_.is_internal = true;
        return *this;
    }

    /// Says that a component takes far more than its own bytes to simulate or to draw. Each one
    /// that a mod makes counts as this many more kibibytes against the mod's memory.
    FieldTable& cost(std::size_t kibibytes) {
        type_.cost = kibibytes;
        return *this;
    }

    /// Adds a field. Throws if its name is taken, is empty or has a dot.
    template <typename Member, typename Owner>
    FieldTable& field(std::string name, Member Owner::* member, FieldOptions options = {}) {
        static_assert(std::is_base_of_v<Owner, T>, "the member belongs to another type");
        const auto sample = std::make_unique<const T>();
        const auto offset = reinterpret_cast<const std::byte*>(std::addressof((*sample).*member)) -
                            reinterpret_cast<const std::byte*>(sample.get());
        detail::add_field(type_, {std::move(name), &type_of<Member>(),
                                  static_cast<std::size_t>(offset), std::move(options)});
        return *this;
    }

    /// Names one value of an enum.
    FieldTable& value(std::string name, T value) {
        detail::add_enumerator(type_, std::move(name), static_cast<std::int64_t>(value));
        return *this;
    }
    /// Names the values 0, 1, 2 and so on of an enum.
    FieldTable& values(std::initializer_list<const char*> names) {
        std::int64_t number = 0;
        for (const char* name : names) {
            detail::add_enumerator(type_, name, number++);
        }
        return *this;
    }

    /// Sets a function that throws an `Error` if the fields do not go together. It is called where
    /// ranges are checked.
    FieldTable& check(void (*rule)(const T&)) {
        type_.check = [rule](const void* data) { rule(*static_cast<const T*>(data)); };
        return *this;
    }

    /// Describes the type as another, in place of fields. That suits a class whose members are out
    /// of reach. `restore` may throw an `Error`.
    template <typename Stored>
    FieldTable& stored_as(Stored (*store)(const T&), void (*restore)(T&, const Stored&)) {
        type_.kind = TypeKind::adapter;
        type_.element = &type_of<Stored>();
        type_.to_element = [store](const void* data, void* element) {
            *static_cast<Stored*>(element) = store(*static_cast<const T*>(data));
        };
        type_.from_element = [restore](void* data, const void* element) {
            restore(*static_cast<T*>(data), *static_cast<const Stored*>(element));
        };
        return *this;
    }

    /// Gives the description itself, for what the calls above cannot say.
    [[nodiscard]] Type& type() { return type_; }

private:
    Type& type_;
};

/// A type that has a `describe` function.
template <typename T>
concept Described = requires(FieldTable<T>& table) { describe(table); };

void describe(FieldTable<bool>& table);
void describe(FieldTable<std::string>& table);
void describe(FieldTable<Value>& table);
void describe(FieldTable<glm::quat>& table);
void describe(FieldTable<Transform>& table);

template <typename T>
    requires std::is_arithmetic_v<T>
void describe(FieldTable<T>& table) {
    static_assert(sizeof(T) <= 8);
    table.type().kind = std::is_integral_v<T> ? TypeKind::integer : TypeKind::real;
    table.type().is_signed = std::is_signed_v<T>;
}

template <glm::length_t Length, typename T>
void describe(FieldTable<glm::vec<Length, T>>& table) {
    table.type().kind = TypeKind::array;
    table.type().element = &type_of<T>();
    table.type().count = Length;
}

template <typename T, std::size_t Length>
void describe(FieldTable<std::array<T, Length>>& table) {
    static_assert(Length > 0);
    table.type().kind = TypeKind::array;
    table.type().element = &type_of<T>();
    table.type().count = Length;
}

template <typename T>
void describe(FieldTable<std::vector<T>>& table) {
    static_assert(!std::is_same_v<T, bool>, "std::vector<bool> holds no bools; use std::uint8_t");
    using List = std::vector<T>;
    Type& type = table.type();
    type.kind = TypeKind::list;
    type.element = &type_of<T>();
    type.length = [](const void* data) { return static_cast<const List*>(data)->size(); };
    type.resize = [](void* data, std::size_t length) { static_cast<List*>(data)->resize(length); };
    type.items = [](void* data) -> void* { return static_cast<List*>(data)->data(); };
}

template <typename T>
void describe(FieldTable<std::optional<T>>& table) {
    using Optional = std::optional<T>;
    Type& type = table.type();
    type.kind = TypeKind::optional;
    type.element = &type_of<T>();
    type.length = [](const void* data) -> std::size_t {
        return static_cast<const Optional*>(data)->has_value() ? 1 : 0;
    };
    type.resize = [](void* data, std::size_t length) {
        Optional& optional = *static_cast<Optional*>(data);
        if (length == 0) {
            optional.reset();
        } else if (!optional) {
            optional.emplace(T());
        }
    };
    type.items = [](void* data) -> void* {
        Optional& optional = *static_cast<Optional*>(data);
        return optional ? std::addressof(*optional) : nullptr;
    };
}

template <typename T>
const Type& type_of() {
    static_assert(Described<T>, "declare `void describe(xcore::FieldTable<T>&)` beside the type");
    static_assert(std::is_default_constructible_v<T>, "the type needs a default constructor");
    static constinit detail::LazyType lazy;
    return lazy.get([](Type& type) {
        type.size = sizeof(T);
        type.alignment = alignof(T);
        type.is_plain = std::is_trivially_copyable_v<T>;
        type.construct = [](const Type& /*type*/, void* memory) { ::new (memory) T(); };
        type.destroy = [](const Type& /*type*/, void* data) { static_cast<T*>(data)->~T(); };
        if constexpr (std::is_enum_v<T>) {
            type.kind = TypeKind::enumeration;
            type.is_signed = std::is_signed_v<std::underlying_type_t<T>>;
        }
        FieldTable<T> table(type);
        describe(table);
    });
}

}  // namespace xcore
