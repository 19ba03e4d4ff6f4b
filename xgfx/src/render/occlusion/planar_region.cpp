// A trapezoidal decomposition by the winding rule. The plane is cut into slabs at each corner and
// crossing, so that within a slab the segments have an order from left to right. A trapezoid is
// joined to the piece below it wherever that stays convex.

#include "render/occlusion/planar_region.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr int most_slab_cuts = 8;

float cross_2d(const glm::vec2& first, const glm::vec2& second) {
    return first.x * second.y - first.y * second.x;
}

struct RisingSegment {
    glm::dvec2 lower;
    glm::dvec2 upper;
    int winding;  ///< What it adds to all that is on its right.

    [[nodiscard]] double x_at(double y) const {
        return glm::mix(lower.x, upper.x, (y - lower.y) / (upper.y - lower.y));
    }
};

/// Where a segment meets the bottom and the top of a slab.
struct SlabCrossing {
    double bottom;
    double top;
    int winding;
};

/// The two sides of a piece, each from the bottom up.
struct GrowingPiece {
    std::vector<glm::vec2> left;
    std::vector<glm::vec2> right;
};

// Positive if the chain bulges to the left at its last corner, on its way to `next`.
float bulge(const std::vector<glm::vec2>& chain, const glm::vec2& next) {
    const glm::vec2 start = chain[chain.size() - 2];
    return cross_2d(next - start, chain.back() - start) / glm::distance(start, next);
}

void cut_off_smallest_corner(std::vector<glm::vec2>& corners) {
    const std::size_t count = corners.size();
    std::size_t smallest = 0;
    float least = INFINITY;
    for (std::size_t index = 0; index < count; ++index) {
        const float area = cross_2d(corners[(index + 1) % count] - corners[index],
                                    corners[(index + count - 1) % count] - corners[index]);
        if (area < least) {
            least = area;
            smallest = index;
        }
    }
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(smallest));
}

class SlabSweep {
public:
    explicit SlabSweep(float tolerance) : tolerance_(tolerance) {}

    /// Each of the segments reaches from `bottom` to `top`.
    void add_slab(std::span<const RisingSegment> segments, double bottom, double top, int cuts) {
        crossings_.clear();
        int winding = 0;
        for (const RisingSegment& segment : segments) {
            crossings_.push_back({segment.x_at(bottom), segment.x_at(top), segment.winding});
            winding += segment.winding;
        }
        if (winding != 0) {
            return;  // Rounding has left the outline open here.
        }
        std::ranges::sort(crossings_, {}, [](const auto& each) { return each.bottom + each.top; });
        const auto crossed = std::ranges::adjacent_find(
            crossings_, [this](const SlabCrossing& left, const SlabCrossing& right) {
                return std::max(left.bottom - right.bottom, left.top - right.top) > tolerance_;
            });
        if (crossed == crossings_.end()) {
            add_trapezoids(static_cast<float>(bottom), static_cast<float>(top));
        } else if (cuts < most_slab_cuts) {
            const double below = crossed[1].bottom - crossed[0].bottom;
            const double above = crossed[1].top - crossed[0].top;
            const double middle = glm::mix(bottom, top, below / (below - above));
            add_slab(segments, bottom, middle, cuts + 1);
            add_slab(segments, middle, top, cuts + 1);
        }
    }

    [[nodiscard]] std::vector<ConvexPiece> finish() {
        close_below(INFINITY);
        std::ranges::sort(pieces_, std::greater(), &ConvexPiece::area);
        return std::move(pieces_);
    }

private:
    [[nodiscard]] bool are_apart(const SlabCrossing& left, const SlabCrossing& right) const {
        return std::max(right.bottom - left.bottom, right.top - left.top) > tolerance_;
    }

    void add_trapezoids(float bottom, float top) {
        if (bottom == top) {
            return;
        }
        close_below(bottom);
        const SlabCrossing* left = nullptr;
        int winding = 0;
        for (std::size_t index = 0; index < crossings_.size(); ++index) {
            const SlabCrossing& crossing = crossings_[index];
            winding += crossing.winding;
            // Segments that lie on each other count together.
            if (index + 1 < crossings_.size() && !are_apart(crossing, crossings_[index + 1])) {
                continue;
            }
            if (winding > 0 && left == nullptr) {
                left = &crossing;
            } else if (winding <= 0 && left != nullptr) {
                add_trapezoid({{{left->bottom, bottom},
                                {crossing.bottom, bottom},
                                {crossing.top, top},
                                {left->top, top}}});
                left = nullptr;
            }
        }
    }

    // Counter-clockwise from the lower left.
    void add_trapezoid(const std::array<glm::vec2, 4>& corners) {
        const auto below = std::ranges::find_if(growing_, [&](const GrowingPiece& piece) {
            return piece.left.back().y == corners[0].y &&
                   std::abs(piece.left.back().x - corners[0].x) <= 2.0F * tolerance_ &&
                   std::abs(piece.right.back().x - corners[1].x) <= 2.0F * tolerance_ &&
                   bulge(piece.left, corners[3]) >= -tolerance_ &&
                   bulge(piece.right, corners[2]) <= tolerance_;
        });
        if (below == growing_.end()) {
            growing_.push_back({{corners[0], corners[3]}, {corners[1], corners[2]}});
        } else {
            extend(below->left, corners[3]);
            extend(below->right, corners[2]);
        }
    }

    void extend(std::vector<glm::vec2>& chain, const glm::vec2& next) const {
        if (std::abs(bulge(chain, next)) <= tolerance_) {
            chain.pop_back();
        }
        chain.push_back(next);
    }

    void close_below(float y) {
        std::erase_if(growing_, [&](const GrowingPiece& piece) {
            const bool has_ended = piece.left.back().y < y;
            if (has_ended) {
                close(piece);
            }
            return has_ended;
        });
    }

    void close(const GrowingPiece& grown) {
        const auto is_tip = [this](const glm::vec2& left, const glm::vec2& right) {
            return right.x - left.x <= 2.0F * tolerance_;
        };
        ConvexPiece piece{grown.right};
        std::vector<glm::vec2>& corners = piece.corners;
        corners.insert(corners.end(),
                       grown.left.rbegin() + (is_tip(grown.left.back(), corners.back()) ? 1 : 0),
                       grown.left.rend() - (is_tip(grown.left.front(), corners.front()) ? 1 : 0));
        while (corners.size() > most_corners) {
            cut_off_smallest_corner(corners);
        }
        for (std::size_t index = 2; index < corners.size(); ++index) {
            piece.area +=
                cross_2d(corners[index - 1] - corners[0], corners[index] - corners[0]) / 2.0F;
        }
        if (piece.area > 0.0F) {
            pieces_.push_back(std::move(piece));
        }
    }

    float tolerance_;
    std::vector<SlabCrossing> crossings_;
    std::vector<GrowingPiece> growing_;
    std::vector<ConvexPiece> pieces_;
};

}  // namespace

std::vector<ConvexPiece> convex_pieces(std::span<const OutlineSegment> outline, float tolerance) {
    std::vector<float> all_heights;
    for (const auto& [from, to] : outline) {
        all_heights.insert(all_heights.end(), {from.y, to.y});
    }
    std::ranges::sort(all_heights);
    std::vector<float> heights;
    for (const float height : all_heights) {
        if (heights.empty() || height - heights.back() > tolerance) {
            heights.push_back(height);
        }
    }

    const auto snapped = [&heights](const glm::vec2& point) {
        return glm::dvec2(point.x, *(std::ranges::upper_bound(heights, point.y) - 1));
    };
    std::vector<RisingSegment> waiting;
    for (const OutlineSegment& segment : outline) {
        const glm::dvec2 from = snapped(segment.from);
        const glm::dvec2 to = snapped(segment.to);
        if (from.y != to.y) {
            waiting.push_back(from.y < to.y ? RisingSegment{from, to, -1}
                                            : RisingSegment{to, from, 1});
        }
    }
    std::ranges::sort(waiting, std::greater(), [](const auto& each) { return each.lower.y; });

    SlabSweep sweep(tolerance);
    std::vector<RisingSegment> active;
    for (std::size_t slab = 1; slab < heights.size(); ++slab) {
        const double bottom = heights[slab - 1];
        std::erase_if(active, [bottom](const auto& each) { return each.upper.y <= bottom; });
        for (; !waiting.empty() && waiting.back().lower.y <= bottom; waiting.pop_back()) {
            active.push_back(waiting.back());
        }
        sweep.add_slab(active, bottom, heights[slab], 0);
    }
    return sweep.finish();
}

}  // namespace xgfx::detail
