#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace xcore {

/// Stores each distinct string once and numbers them from 0, in the order of their first coming.
class StringTable {
public:
    StringTable();
    StringTable(StringTable&&) noexcept;
    StringTable& operator=(StringTable&&) noexcept;
    ~StringTable();

    /// The number of `text`, which is added if it is new.
    std::uint32_t intern(std::string_view text);

    /// The number of `text` if it is there. Allocates nothing.
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view text) const;

    /// Valid for the table's life. Throws if there is no such number.
    [[nodiscard]] std::string_view operator[](std::uint32_t id) const;

    [[nodiscard]] std::size_t size() const;

private:
    struct Storage;
    std::unique_ptr<Storage> storage_;
};

}  // namespace xcore
