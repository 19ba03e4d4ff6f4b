#pragma once

#include <xcore/containers/string_table.hpp>

#include <vector>

namespace xcore::detail {

/// Finds the items of a list by name. Of several with one name it finds the first, and it never
/// finds one whose name is empty.
class NameIndex {
public:
    /// Gives the name of the list's next item.
    void push_back(std::string_view name);

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    /// As `find`, but throws an `Error` that calls the item a `kind` and lists the nearest names.
    [[nodiscard]] std::size_t at(std::string_view name, std::string_view kind) const;

private:
    StringTable names_;
    std::vector<std::size_t> first_items_;  // By the name's number in the table.
    std::size_t count_ = 0;
};

}  // namespace xcore::detail
