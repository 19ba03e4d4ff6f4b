#pragma once

#include <xgame/collision/queries.hpp>

#include "collision/convex/gjk.hpp"

namespace xgame::detail {

/// A sliding move goes into a surface only if more than this share of it does. The normal of a
/// curved core is not known much better.
inline constexpr double grazing = 2e-4;

struct Impact {
    double time = 0.0;  ///< In multiples of the direction.
    Contact contact;    ///< At that time.
};

enum class CastMode {
    exact,    ///< Shapes that overlap from the start are a hit.
    sliding,  ///< They are not if the move takes them no further in, unless the cores cross.
};

/// When `moving` first touches `target`, up to `max_time`. A sliding move ends at the time 1.
[[nodiscard]] std::optional<Impact> cast(ConvexShape moving, const Vector& direction,
                                         double max_time, const ConvexShape& target,
                                         CastMode mode = CastMode::exact);

[[nodiscard]] inline Hit to_hit(const Impact& impact) {
    return {static_cast<float>(impact.time), impact.contact.point, impact.contact.normal};
}

}  // namespace xgame::detail
