#include <xcore/geometry/height_field.hpp>

#include <algorithm>

namespace xcore {

// Follows a ray through ever smaller blocks, nearest first. It notes on which side of the ground
// the ray starts and looks for the first place where it no longer is, so no ray slips between two
// triangles. X and Z are in cells, and everything is in doubles for the sake of large maps.
class HeightField::RayWalk {
public:
    RayWalk(const HeightField& field, const Ray& ray)
        : field_(field),
          ray_(ray),
          start_(field.to_grid({ray.origin.x, ray.origin.z})),
          step_(glm::dvec2(ray.direction.x, ray.direction.z) / glm::dvec2(field.cell_size_)) {}

    std::optional<Hit> run(float max_distance) {
        const Stretch stretch = clip({0.0, max_distance});
        if (stretch.empty()) {
            return std::nullopt;
        }
        const glm::dvec2 entry = point(stretch.from);
        const double ground = field_.facet(field_.cell_at(entry), entry).height;
        side_ = height(stretch.from) >= ground ? 1.0 : -1.0;
        const int top = static_cast<int>(field_.levels_.size()) - 1;
        return cross_block(top, glm::ivec2(0), field_.levels_.back().block_size, stretch);
    }

private:
    struct Stretch {
        double from = 0.0;
        double to = 0.0;

        [[nodiscard]] bool empty() const { return !(from <= to); }
    };

    [[nodiscard]] glm::dvec2 point(double distance) const { return start_ + step_ * distance; }
    [[nodiscard]] double height(double distance) const {
        return ray_.origin.y + ray_.direction.y * distance;
    }

    [[nodiscard]] Stretch clip(Stretch stretch) const {
        const Aabb box = field_.bounds();
        for (int axis = 0; axis < 3; ++axis) {
            // The margin makes a ray from above enter clear of the highest ground.
            const double margin = axis == 1 ? 1.0 : 0.0;
            const double to_lower = box.lower[axis] - margin - ray_.origin[axis];
            const double to_upper = box.upper[axis] + margin - ray_.origin[axis];
            const double speed = ray_.direction[axis];
            if (speed != 0.0) {
                stretch.from = std::max(stretch.from, std::min(to_lower / speed, to_upper / speed));
                stretch.to = std::min(stretch.to, std::max(to_lower / speed, to_upper / speed));
            } else if (to_lower > 0.0 || to_upper < 0.0) {
                return {1.0, 0.0};
            }
        }
        return stretch;
    }

    [[nodiscard]] bool stays_clear(const Level& level, glm::ivec2 corner, Stretch stretch) const {
        const glm::ivec2 block = corner / level.block_size;
        const Range range = level.ranges[block.y * level.size.x + block.x];
        const double ground = side_ > 0.0 ? range.highest : range.lowest;
        return (height(stretch.from) - ground) * side_ > 0.0 &&
               (height(stretch.to) - ground) * side_ > 0.0;
    }

    // `level` is negative for blocks that are too small to have a range.
    [[nodiscard]] std::optional<Hit> cross_block(int level, glm::ivec2 corner, int width,
                                                 Stretch stretch) const {
        if (width == 1) {
            return cross_cell(corner, stretch);
        }
        if (level >= 0 && stays_clear(field_.levels_[level], corner, stretch)) {
            return std::nullopt;
        }
        const int half = width / 2;
        const glm::ivec2 middle = corner + half;
        glm::ivec2 child = corner;
        glm::dvec2 crossing(DBL_MAX);
        for (int axis = 0; axis < 2; ++axis) {
            if (middle[axis] >= field_.size_[axis] - 1) {
                continue;
            }
            bool past_middle = start_[axis] >= middle[axis];
            if (step_[axis] != 0.0) {
                const double distance = (middle[axis] - start_[axis]) / step_[axis];
                const bool ahead = distance > stretch.from;
                past_middle = ahead == (step_[axis] < 0.0);
                crossing[axis] = ahead ? distance : DBL_MAX;
            }
            child[axis] += past_middle ? half : 0;
        }
        while (true) {
            const int axis = crossing.x <= crossing.y ? 0 : 1;
            const Stretch part{stretch.from, std::min(crossing[axis], stretch.to)};
            const std::optional<Hit> hit = cross_block(level - 1, child, half, part);
            if (hit || crossing[axis] >= stretch.to) {
                return hit;
            }
            stretch.from = part.to;
            child[axis] = child[axis] == corner[axis] ? middle[axis] : corner[axis];
            crossing[axis] = DBL_MAX;
        }
    }

    [[nodiscard]] std::optional<Hit> cross_cell(glm::ivec2 cell, Stretch stretch) const {
        const glm::dvec2 within = start_ - glm::dvec2(cell);
        const double closing = step_.x - step_.y;
        const double diagonal = closing != 0.0 ? (within.y - within.x) / closing : stretch.to;
        if (diagonal <= stretch.from || diagonal >= stretch.to) {
            return cross_triangle(cell, stretch);
        }
        const std::optional<Hit> hit = cross_triangle(cell, {stretch.from, diagonal});
        return hit ? hit : cross_triangle(cell, {diagonal, stretch.to});
    }

    [[nodiscard]] std::optional<Hit> cross_triangle(glm::ivec2 cell, Stretch stretch) const {
        const auto clearance = [&](double distance) {
            return (height(distance) - field_.facet(cell, point(distance)).height) * side_;
        };
        const double before = clearance(stretch.from);
        const double after = clearance(stretch.to);
        if (before > 0.0 && after > 0.0) {
            return std::nullopt;
        }
        const double share = before > 0.0 ? before / (before - after) : 0.0;
        const double distance = glm::mix(stretch.from, stretch.to, share);
        const Facet facet = field_.facet(cell, point((stretch.from + stretch.to) / 2.0));
        return Hit{static_cast<float>(distance),
                   glm::dvec3(ray_.origin) + glm::dvec3(ray_.direction) * distance,
                   field_.normal_of(facet.rise), cell};
    }

    const HeightField& field_;
    Ray ray_;
    glm::dvec2 start_;
    glm::dvec2 step_;
    double side_ = 1.0;  // -1 for a ray that starts under the ground.
};

std::optional<HeightField::Hit> HeightField::raycast(const Ray& ray, float max_distance) const {
    if (!is_finite(ray.origin) || !is_finite(ray.direction) || ray.direction == glm::vec3(0.0F)) {
        return std::nullopt;
    }
    return RayWalk(*this, ray).run(max_distance);
}

}  // namespace xcore
