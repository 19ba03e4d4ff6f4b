#pragma once

#include <xcore/geometry/math.hpp>

#include <array>
#include <span>
#include <vector>

namespace xgfx::detail {

/// The most that a polygon has anywhere in occlusion culling: one for each SIMD lane.
inline constexpr std::size_t most_corners = 8;

struct OutlineSegment {
    glm::vec2 from;
    glm::vec2 to;
};

struct ConvexPiece {
    std::vector<glm::vec2> corners;  ///< Counter-clockwise.
    float area = 0.0F;
};

/// Divides what the outline winds round counter-clockwise into convex pieces, the largest first.
/// The segments may come in any order, cross and overlap. Points within `tolerance` count as one.
/// Corners beyond `most_corners` are cut off, so the pieces may cover less, but never more.
[[nodiscard]] std::vector<ConvexPiece> convex_pieces(std::span<const OutlineSegment> outline,
                                                     float tolerance);

}  // namespace xgfx::detail
