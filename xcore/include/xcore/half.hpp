#pragma once

#include <cstdint>

namespace xcore {

/// A 16-bit IEEE 754 float, as GPUs store them.
struct Half {
    std::uint16_t bits = 0;
};

/// The nearest half, ties to even. Magnitudes of 65,520 and more become infinite.
[[nodiscard]] Half to_half(float value);

/// Exact.
[[nodiscard]] float to_float(Half half);

}  // namespace xcore
