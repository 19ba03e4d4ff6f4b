#pragma once

#include <xcore/error.hpp>

namespace xoal::detail {

inline constexpr float max_volume = 16.0F;
inline constexpr float max_pitch = 16.0F;
/// This bounds times, distances and speeds, so that no product of two of them overflows.
inline constexpr float max_quantity = 1e9F;

/// Throws unless `value` is in the range, which NaN never is.
template <typename Number>
void require_range(const char* name, Number value, Number lowest, Number highest) {
    if (!(lowest <= value && value <= highest)) [[unlikely]] {
        xcore::reject(name, " is ", value, ", but must be from ", lowest, " to ", highest);
    }
}

inline void require_quantity(const char* name, float value) {
    require_range(name, value, 0.0F, max_quantity);
}

}  // namespace xoal::detail
