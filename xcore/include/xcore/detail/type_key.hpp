#pragma once

#include <cstddef>
#include <source_location>
#include <string_view>

namespace xcore::detail {

/// Tells C++ types apart as `std::type_info` does, but also in a game that is built without RTTI.
class TypeKey {
public:
    explicit TypeKey(const char* signature);
    TypeKey(const TypeKey&) = delete;
    TypeKey& operator=(const TypeKey&) = delete;
    ~TypeKey() = default;

    /// Returns a small number, which depends on the order in which types were first used.
    [[nodiscard]] std::size_t number() const { return number_; }
    /// Returns what the compiler calls the type, for a message.
    [[nodiscard]] std::string_view name() const;

    bool operator==(const TypeKey& other) const { return number_ == other.number_; }

private:
    std::size_t number_;
    const char* signature_;
};

template <typename Keyed>
[[nodiscard]] const TypeKey& type_key() {
    static const TypeKey key(std::source_location::current().function_name());
    return key;
}

}  // namespace xcore::detail
