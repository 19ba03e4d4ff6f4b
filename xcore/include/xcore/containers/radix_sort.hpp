#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace xcore {

struct SortItem {
    std::uint32_t key = 0;
    std::uint32_t value = 0;  ///< Travels with the key; usually an index.
};

/// A key that sorts as `number` does.
[[nodiscard]] inline std::uint32_t sort_key(float number) {
    constexpr std::uint32_t sign = 0x8000'0000U;
    const auto bits = std::bit_cast<std::uint32_t>(number);
    return (bits & sign) != 0 ? ~bits : bits | sign;
}

/// Sorts by rising key in linear time; equal keys keep their order. Allocates nothing.
/// Throws if `scratch` is shorter than `items`.
void radix_sort(std::span<SortItem> items, std::span<SortItem> scratch);

}  // namespace xcore
