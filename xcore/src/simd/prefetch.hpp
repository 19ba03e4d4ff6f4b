#pragma once

#include <hwy/cache_control.h>

#include <cstddef>
#include <cstdint>

namespace xcore {

/// Asks for `Bytes` of memory, from `offset` bytes after `base` on. That may be past the end of
/// an array, since a prefetch never faults.
template <std::size_t Bytes>
HWY_INLINE void prefetch(const void* base, std::size_t offset = 0) {
    constexpr std::size_t cache_line = 64;
    const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(base) + offset;
    HWY_UNROLL(8)
    for (std::size_t line = 0; line < Bytes; line += cache_line) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not leave its array.
        hwy::Prefetch(reinterpret_cast<const std::byte*>(first + line));
    }
}

}  // namespace xcore
