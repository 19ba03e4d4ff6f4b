// Triangulates a face by ear clipping (Meisters, "Polygons Have Ears", 1975), as it is seen along
// its normal. An ear is a convex corner whose triangle holds no other corner. Cutting one off
// changes only whether its two neighbours are ears, and a k-d tree finds the corners in a triangle.

#include "polygons.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <numeric>
#include <optional>

namespace xgfx::importing {
namespace {

// Twice the area of a triangle, which is positive if it runs anticlockwise.
double signed_area(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool is_convex_face(std::span<const glm::vec3> corners, glm::dvec3 normal) {
    glm::dvec3 before(corners[corners.size() - 2]);
    glm::dvec3 corner(corners.back());
    for (const glm::dvec3 after : corners) {
        if (glm::dot(glm::cross(corner - before, after - corner), normal) <= 0.0) {
            return false;
        }
        before = corner;
        corner = after;
    }
    return true;
}

// Slides the corners along the normal onto a plane of two axes, where they run anticlockwise.
// They are rounded to whole numbers of 25 bits, for which `signed_area` is exact. Otherwise a
// corner on a diagonal could seem to be outside the triangles on both sides of it.
std::vector<glm::dvec2> flatten_face(std::span<const glm::vec3> corners, glm::dvec3 normal) {
    const glm::dvec3 size = glm::abs(normal);
    const int larger = size.x > size.y ? 0 : 1;
    const int depth = size[larger] > size.z ? larger : 2;
    const int across = (depth + (normal[depth] > 0.0 ? 1 : 2)) % 3;
    const int up = 3 - depth - across;
    std::vector<glm::dvec2> points;
    points.reserve(corners.size());
    double reach = 0.0;
    for (const glm::dvec3 corner : corners) {
        const glm::dvec3 offset = corner - glm::dvec3(corners[0]);
        const glm::dvec3 slid = offset - normal / normal[depth] * offset[depth];
        points.emplace_back(slid[across], slid[up]);
        reach = std::max({reach, std::abs(slid[across]), std::abs(slid[up])});
    }
    const double scale = std::exp2(24.0 - std::logb(reach));
    for (glm::dvec2& point : points) {
        point = glm::round(point * scale);
    }
    return points;
}

class EarClipper {
public:
    EarClipper(std::vector<glm::dvec2> points, std::vector<std::uint32_t>& indices)
        : points_(std::move(points)),
          links_(points_.size()),
          tree_(points_.size()),
          boxes_(points_.size()),
          left_(static_cast<std::uint32_t>(points_.size())),
          steps_left_(steps_per_corner * left_),
          indices_(&indices) {
        for (std::uint32_t corner = 0; corner < left_; ++corner) {
            links_[corner] = {.before = (corner + left_ - 1) % left_,
                              .after = (corner + 1) % left_};
        }
        std::iota(tree_.begin(), tree_.end(), 0U);
        build_tree(0, tree_.size());
    }

    void run() {
        while (left_ > 3 && steps_left_ > 0) {
            if (!clip_ears()) {
                clip(first_convex());  // The face crosses itself, or rounding hides its ears.
            }
        }
        while (left_ > 2) {
            clip(links_[start_].after);
        }
    }

private:
    // Far more than real faces take. What is left when the steps run out becomes a fan.
    static constexpr std::int64_t steps_per_corner = 1024;

    using Triangle = std::array<glm::dvec2, 3>;
    struct Link {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        std::uint32_t times_queued = 0;
        bool is_clipped = false;
    };
    struct Box {
        glm::dvec2 low{0.0};
        glm::dvec2 high{0.0};
    };

    // The middle of each range of `tree_` splits it, and has the box of the whole range.
    void build_tree(std::size_t first, std::size_t last) {
        if (first == last) {
            return;
        }
        const std::span<std::uint32_t> range = std::span(tree_).subspan(first, last - first);
        Box box{points_[range[0]], points_[range[0]]};
        for (const std::uint32_t corner : range) {
            box = {glm::min(box.low, points_[corner]), glm::max(box.high, points_[corner])};
        }
        const int axis = box.high.x - box.low.x > box.high.y - box.low.y ? 0 : 1;
        std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                                 [&](std::uint32_t corner) { return points_[corner][axis]; });
        const std::size_t middle = std::midpoint(first, last);
        boxes_[middle] = box;
        build_tree(first, middle);
        build_tree(middle + 1, last);
    }

    static bool touches(const Triangle& triangle, const Box& box) {
        const auto& [a, b, c] = triangle;
        const auto reaches = [&](glm::dvec2 from, glm::dvec2 to) {
            const glm::dvec2 innermost(to.y > from.y ? box.low.x : box.high.x,
                                       to.x > from.x ? box.high.y : box.low.y);
            return signed_area(from, to, innermost) >= 0.0;
        };
        return glm::all(glm::lessThanEqual(box.low, glm::max(a, glm::max(b, c)))) &&
               glm::all(glm::lessThanEqual(glm::min(a, glm::min(b, c)), box.high)) &&
               reaches(a, b) && reaches(b, c) && reaches(c, a);
    }

    // Corners in the same places as the triangle's own do not count: a slit has each end twice.
    bool holds_corner(const Triangle& triangle, std::size_t first, std::size_t last) {
        const std::size_t middle = std::midpoint(first, last);
        if (first == last || !touches(triangle, boxes_[middle])) {
            return false;
        }
        --steps_left_;
        const glm::dvec2 point = points_[tree_[middle]];
        return (!links_[tree_[middle]].is_clipped && touches(triangle, {point, point}) &&
                std::ranges::find(triangle, point) == triangle.end()) ||
               holds_corner(triangle, first, middle) || holds_corner(triangle, middle + 1, last);
    }

    [[nodiscard]] Triangle triangle_at(std::uint32_t corner) const {
        return {points_[links_[corner].before], points_[corner], points_[links_[corner].after]};
    }

    [[nodiscard]] bool is_convex(std::uint32_t corner) const {
        const auto [a, b, c] = triangle_at(corner);
        return signed_area(a, b, c) > 0.0;
    }

    // A repeated corner, or the tip of a spike with no width.
    [[nodiscard]] bool is_degenerate(std::uint32_t corner) const {
        const auto [a, b, c] = triangle_at(corner);
        return a == b || b == c || a == c ||
               (signed_area(a, b, c) == 0.0 && glm::dot(b - a, c - b) < 0.0);
    }

    // Degenerate corners go first, since they hide on which side of their neighbours the face is.
    void enqueue(std::uint32_t corner) {
        queue_.emplace(is_degenerate(corner) ? queue_.begin() : queue_.end(), corner,
                       ++links_[corner].times_queued);
    }

    // Returns whether there were any.
    bool clip_ears() {
        const std::uint32_t at_first = left_;
        for (std::uint32_t count = 0; count < left_; ++count) {
            start_ = links_[start_].after;
            enqueue(start_);
        }
        steps_left_ -= left_;
        while (!queue_.empty() && left_ > 3 && steps_left_ > 0) {
            const auto [corner, times_queued] = queue_.front();
            queue_.pop_front();
            const Link link = links_[corner];
            if (times_queued == link.times_queued &&
                (is_degenerate(corner) ||
                 (is_convex(corner) && !holds_corner(triangle_at(corner), 0, tree_.size())))) {
                clip(corner);
                enqueue(link.before);
                enqueue(link.after);
            }
        }
        return left_ < at_first;
    }

    [[nodiscard]] std::uint32_t first_convex() const {
        std::uint32_t corner = links_[start_].after;
        while (corner != start_ && !is_convex(corner)) {
            corner = links_[corner].after;
        }
        return corner;
    }

    void clip(std::uint32_t corner) {
        Link& link = links_[corner];
        indices_->insert(indices_->end(), {link.before, corner, link.after});
        links_[link.before].after = link.after;
        links_[link.after].before = link.before;
        link.is_clipped = true;
        start_ = link.before;
        --left_;
    }

    std::vector<glm::dvec2> points_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> tree_;
    std::vector<Box> boxes_;
    // Corners to try, each with its `times_queued` of then: only the latest entry counts.
    std::deque<std::pair<std::uint32_t, std::uint32_t>> queue_;
    std::uint32_t start_ = 0;  // Any corner that is left.
    std::uint32_t left_;
    std::int64_t steps_left_;
    std::vector<std::uint32_t>* indices_;
};

using Ring = std::vector<std::uint32_t>;

// The place in `ring` of a corner that `point`, inside it, sees to its right. A ray finds an edge,
// and the corner nearest in angle to the ray on this side of that edge is in plain view (Eberly,
// "Triangulation by Ear Clipping", 2002).
std::optional<std::size_t> visible_corner(std::span<const glm::dvec2> points, const Ring& ring,
                                          glm::dvec2 point) {
    const auto at = [&](std::size_t place) { return points[ring[place % ring.size()]]; };
    std::optional<std::size_t> edge;
    double nearest = HUGE_VAL;
    for (std::size_t place = 0; place < ring.size(); ++place) {
        const glm::dvec2 from = at(place);
        const glm::dvec2 to = at(place + 1);
        if (from.y <= point.y && point.y <= to.y && from.y < to.y) {
            const double distance = signed_area(from, to, point) / (to.y - from.y);
            if (distance >= 0.0 && distance < nearest) {
                nearest = distance;
                edge = place;
            }
        }
    }
    if (!edge) {
        return std::nullopt;
    }
    const glm::dvec2 from = at(*edge);
    const glm::dvec2 to = at(*edge + 1);
    const double side = to.x > from.x ? 1.0 : -1.0;
    std::pair<double, double> least(HUGE_VAL, HUGE_VAL);
    std::optional<std::size_t> best;
    for (std::size_t place = 0; place < ring.size(); ++place) {
        const glm::dvec2 before = at(place + ring.size() - 1);
        const glm::dvec2 corner = at(place);
        const glm::dvec2 after = at(place + 1);
        const glm::dvec2 way = corner - point;
        // Of a corner that an earlier slit has doubled, only one copy faces the point.
        const int sides_facing = (signed_area(before, corner, point) >= 0.0 ? 1 : 0) +
                                 (signed_area(corner, after, point) >= 0.0 ? 1 : 0);
        if (way.y * side >= 0.0 && signed_area(from, to, corner) >= 0.0 &&
            sides_facing >= (signed_area(before, corner, after) > 0.0 ? 2 : 1)) {
            const std::pair rank(std::atan2(std::abs(way.y), way.x), glm::dot(way, way));
            best = rank < least ? place : best;
            least = std::min(least, rank);
        }
    }
    return best;
}

}  // namespace

// The sum of a fan's cross products, which suits bent and concave faces too (Newell's method).
glm::dvec3 polygon_normal(std::span<const glm::vec3> corners) {
    const glm::dvec3 origin(corners[0]);
    glm::dvec3 sum(0.0);
    for (std::size_t index = 2; index < corners.size(); ++index) {
        sum += glm::cross(glm::dvec3(corners[index - 1]) - origin,
                          glm::dvec3(corners[index]) - origin);
    }
    return sum;
}

void triangulate(std::span<const glm::vec3> corners, std::vector<std::uint32_t>& indices) {
    if (corners.size() > 3) {
        const glm::dvec3 normal = polygon_normal(corners);
        if (std::isnormal(glm::dot(normal, normal)) && !is_convex_face(corners, normal)) {
            EarClipper(flatten_face(corners, normal), indices).run();
            return;
        }
    }
    for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
        indices.insert(indices.end(), {0, corner - 1, corner});
    }
}

// Joins each hole to the outline by a slit, from the rightmost on, so that no slit crosses a hole.
void triangulate(std::span<const glm::vec3> corners, std::span<const std::uint32_t> hole_starts,
                 std::vector<std::uint32_t>& indices) {
    Ring ring(hole_starts.empty() ? corners.size() : hole_starts.front());
    std::iota(ring.begin(), ring.end(), 0U);
    if (ring.size() < 3) {
        return;
    }
    const glm::dvec3 normal = polygon_normal(corners.first(ring.size()));
    const std::vector<glm::dvec2> points = flatten_face(corners, normal);
    const auto x_of = [&points](std::uint32_t corner) { return points[corner].x; };
    std::vector<Ring> holes;
    for (std::size_t index = 0; index < hole_starts.size(); ++index) {
        const std::size_t end =
            index + 1 < hole_starts.size() ? hole_starts[index + 1] : corners.size();
        Ring hole(end - hole_starts[index]);
        std::iota(hole.begin(), hole.end(), hole_starts[index]);
        if (hole.size() < 3 || !std::ranges::all_of(hole, [&](std::uint32_t corner) {
                return std::isfinite(x_of(corner));
            })) {
            continue;
        }
        if (glm::dot(polygon_normal(corners.subspan(hole.front(), hole.size())), normal) > 0.0) {
            std::ranges::reverse(hole);
        }
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, x_of));
        holes.push_back(std::move(hole));
    }
    std::ranges::sort(holes, std::greater(), [&](const Ring& hole) { return x_of(hole.front()); });
    for (Ring& hole : holes) {
        if (const auto place = visible_corner(points, ring, points[hole.front()])) {
            hole.insert(hole.end(), {hole.front(), ring[*place]});
            ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(*place) + 1, hole.begin(),
                        hole.end());
        }
    }
    triangulate_indexed(corners, ring, indices);
}

void triangulate_indexed(std::span<const glm::vec3> positions, std::span<const std::uint32_t> face,
                         std::vector<std::uint32_t>& indices) {
    if (face.size() == 3) {
        indices.insert(indices.end(), face.begin(), face.end());
        return;
    }
    std::vector<glm::vec3> corners(face.size());
    std::ranges::transform(face, corners.begin(),
                           [&](std::uint32_t vertex) { return positions[vertex]; });
    const std::size_t first = indices.size();
    triangulate(corners, indices);
    for (std::uint32_t& index : std::span(indices).subspan(first)) {
        index = face[index];
    }
}

}  // namespace xgfx::importing
