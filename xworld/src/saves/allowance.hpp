#pragma once

// Guards that keep the time and memory for a stranger's save in proportion to its size.

#include <xcore/fields/value.hpp>

namespace xworld::detail {

/// How much a load may still spend on values, in bytes of memory or steps of a search.
struct Allowance {
    explicit Allowance(std::size_t saved_bytes);

    /// Throws if there is not so much left.
    void spend(std::size_t amount);
    /// Pays for looking a name up in a map.
    void spend_on_search(const xcore::Value& map, std::string_view name);

    std::size_t left = 0;
};

/// Throws if a map at any depth has one name many times over, which would make assigning it slow.
void refuse_repeated_names(const xcore::Value& value);

}  // namespace xworld::detail
