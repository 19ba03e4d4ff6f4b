#pragma once

#include <xcore/fields/field_table.hpp>

#include <utility>

namespace xcore {

/// Points at a described value that may be changed. Any such value converts to one.
struct AnyRef {
    AnyRef() = default;
    AnyRef(const Type& its_type, void* its_data) : type(&its_type), data(its_data) {}
    template <Described T>
        requires(!std::is_const_v<T>)
    AnyRef(T& value) : AnyRef(type_of<T>(), std::addressof(value)) {}

    explicit operator bool() const { return data != nullptr; }

    const Type* type = nullptr;
    void* data = nullptr;
};

/// Points at a described value that may only be read.
struct ConstAnyRef {
    ConstAnyRef() = default;
    ConstAnyRef(const Type& its_type, const void* its_data) : type(&its_type), data(its_data) {}
    ConstAnyRef(AnyRef other) : type(other.type), data(other.data) {}
    template <Described T>
    ConstAnyRef(const T& value) : ConstAnyRef(type_of<T>(), std::addressof(value)) {}

    explicit operator bool() const { return data != nullptr; }

    const Type* type = nullptr;
    const void* data = nullptr;
};

/// Owns a value of a type that is chosen at run time.
class Any {
public:
    /// Makes one that holds nothing.
    Any() = default;
    /// Makes the type's default value.
    explicit Any(const Type& type);
    Any(Any&& other) noexcept : held_(std::exchange(other.held_, {})) {}
    Any& operator=(Any&& other) noexcept {
        std::swap(held_, other.held_);
        return *this;
    }
    ~Any();

    explicit operator bool() const { return static_cast<bool>(held_); }
    [[nodiscard]] AnyRef ref() { return held_; }
    [[nodiscard]] ConstAnyRef ref() const { return held_; }

private:
    AnyRef held_;
};

}  // namespace xcore
