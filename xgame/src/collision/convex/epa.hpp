#pragma once

#include "collision/convex/gjk.hpp"

namespace xgame::detail {

/// The expanding polytope algorithm: the shortest way apart for cores that `gjk` found
/// intersecting, from the simplex that it left.
[[nodiscard]] Contact epa(const ConvexShape& first, const ConvexShape& second,
                          const Simplex& simplex);

}  // namespace xgame::detail
