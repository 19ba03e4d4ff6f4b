#pragma once

#include <xcore/detail/swept_box.hpp>

#include "collision/convex/convex.hpp"

namespace xgame::detail {

using xcore::detail::SweptBox;

/// The box around `convex`, with `padding` to spare, as it moves along `direction`.
[[nodiscard]] inline SweptBox sweep_of(const ConvexShape& convex, const Vector& direction,
                                       double padding = 1e-5) {
    const auto [lower, upper] = convex.corners();
    return {(lower + upper) * 0.5, (upper - lower) * 0.5 + padding, direction};
}

}  // namespace xgame::detail
