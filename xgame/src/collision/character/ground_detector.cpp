// A capsule meets the edge of a stair with a normal as steep as a wall's, so the normal cannot say
// what is a step. The obstacle's profile does, and rays measure it in the upright plane through the
// contact. A step has three things:
//
// 1. Walkable ground at its base, which a cliff's edge lacks.
// 2. A top within the step height of that base. A level ray at that height either passes over it,
//    or hits something that only begins behind it: the next riser, or a ramp.
// 3. Room for the character's axis above its edge, which a wall's skirting lacks.
//
// None of these depends on the character's velocity, so a step is a step at any speed and angle.

#include "collision/character/ground_detector.hpp"

namespace xgame::detail {
namespace {

// Metres within which the capsule rests on something.
constexpr double resting_distance = 2e-4;

// Metres from an edge at which a ray is sure to pass it.
constexpr double edge_clearance = 0.02;

}  // namespace

GroundDetector::GroundDetector(const CapsuleQuery& capsule, const CharacterOptions& options)
    : capsule_(capsule),
      step_height_(options.step_height),
      max_slope_(double{options.max_slope} + 1e-4),
      min_normal_y_(std::cos(max_slope_)) {}

std::optional<ColliderImpact> GroundDetector::raycast(const Vector& origin, const Vector& direction,
                                                      double length) const {
    return capsule_.colliders.cast(ConvexShape(origin), direction, length, capsule_.filter);
}

// The height of the walkable ground in front of `edge`, if that is no more than a step below it.
// The higher of two rays counts, since one may fall into a seam, and a third looks across a gap.
std::optional<double> GroundDetector::base_height(const Vector& edge, const Vector& inwards) const {
    std::optional<double> base;
    const auto measure = [&](double distance) {
        const auto hit = raycast(edge - inwards * distance, -up, step_height_ + height_tolerance);
        if (hit && is_walkable(hit->contact.normal)) {
            base = glm::max(base.value_or(-DBL_MAX), edge.y - hit->time);
        }
    };
    measure(edge_clearance);
    measure(0.75 * capsule_.radius);
    if (!base) {
        measure(1.5 * capsule_.radius);
    }
    return base;
}

// Whether the obstacle at `edge` ends before the point `riser`, which is further in and higher. No
// point of a convex obstacle is above any of its tangent planes, so a walkable plane that passes
// under `riser` is a tread between two obstacles.
bool GroundDetector::has_tread(const Vector& edge, const Vector& riser) const {
    const Vector run = horizontal(riser - edge);
    return std::ranges::any_of(std::array{0.5, 0.25, 0.75}, [&](double share) {
        const auto hit = raycast(riser - run * share, -up, riser.y - edge.y + edge_clearance);
        return !hit ||
               (is_walkable(hit->contact.normal) &&
                glm::dot(riser - hit->contact.point, hit->contact.normal) > height_tolerance / 4);
    });
}

// Whether a walkable slope goes on rising for a while. The shoulder of a log or a bevel levels out.
bool GroundDetector::is_ramp(const Contact& slope, const Vector& inwards) const {
    if (!is_walkable(slope.normal)) {
        return false;
    }
    const double run = step_height_;
    const double least_rise = 0.75 * run * -glm::dot(slope.normal, inwards) / slope.normal.y;
    const double most_rise = run * std::tan(max_slope_) + edge_clearance;
    const auto hit =
        raycast(slope.point + inwards * run + up * most_rise, -up, most_rise - least_rise);
    return hit && hit->time > 0.0 && is_walkable(hit->contact.normal);
}

// Slides the upper part of the capsule, which clears any further steps, until it is above the edge.
// A wall that meets the step aslant turns it aside, and so does the corner of a pillar. Only in the
// first case is the edge still there.
bool GroundDetector::has_room_above(const Vector& feet, const Vector& edge,
                                    const Vector& inwards) const {
    const double radius = capsule_.radius;
    Vector bottom(feet.x, edge.y + glm::max(step_height_, radius), feet.z);
    CapsuleQuery upper = capsule_;
    upper.height = glm::max(feet.y + capsule_.height - bottom.y, 2 * radius);
    ClipPlanes walls;
    for (int iteration = 0; iteration < max_slide_iterations; ++iteration) {
        const Vector way = walls.clip(inwards);
        const double rate = glm::dot(way, inwards);
        if (rate < 0.1) {
            return false;
        }
        const Vector move = way * (glm::dot(edge - bottom, inwards) / rate);
        const auto impact = upper.sweep(bottom, move);
        if (!impact) {
            const Vector below(bottom.x + move.x, edge.y, bottom.z + move.z);
            ConvexShape ball(below);
            ball.set_radius(0.1 * radius);
            return iteration == 0 || capsule_.colliders.cast(ball, up, 0.0, capsule_.filter);
        }
        bottom += move * impact->time;
        walls.add(unit_or(horizontal(impact->contact.normal), -inwards));
    }
    return false;
}

bool GroundDetector::is_step(const Vector& feet, const Contact& contact) const {
    const Vector& edge = contact.point;
    const Vector inwards = -unit_or(horizontal(contact.normal), up);
    const std::optional<double> base = base_height(edge, inwards);
    if (!base) {
        return false;
    }
    // The ray reaches as far as a log's crest, or a slope that is just too steep, can be.
    const Vector origin(feet.x, *base + step_height_ + height_tolerance, feet.z);
    const double to_edge = glm::dot(edge - origin, inwards);
    const double run = step_height_ * glm::clamp(1.0 / std::tan(max_slope_), 1.5, 10.0);
    if (const auto hit = raycast(origin, inwards, to_edge + run)) {
        const bool is_behind_edge = hit->time > to_edge + height_tolerance;
        if (!is_behind_edge ||
            !(has_tread(edge, hit->contact.point) || is_ramp(hit->contact, inwards))) {
            return false;
        }
    }
    return has_room_above(feet, edge, inwards);
}

std::optional<Vector> GroundDetector::crease_normal(const ClipPlanes& slopes) const {
    const Vector push = slopes.clip(-up) + up;
    if (push.y < min_normal_y_ * min_normal_y_) {
        return std::nullopt;
    }
    return glm::normalize(push);
}

std::optional<GroundContact> GroundDetector::find_ground(const Vector& feet,
                                                         const ColliderImpact& touched) const {
    const auto standing_on = [](const ColliderImpact& touch, const Vector& normal) {
        return GroundContact{touch.collider, touch.contact.point, normal, touch.contact.point.y};
    };
    if (is_walkable(touched.contact.normal)) {
        return standing_on(touched, touched.contact.normal);
    }
    ColliderImpact flattest = touched;
    std::optional<GroundContact> step;
    ClipPlanes planes;
    const auto consider = [&](const ColliderImpact& touch) {
        const Vector& normal = touch.contact.normal;
        planes.add(normal);
        flattest = normal.y > flattest.contact.normal.y ? touch : flattest;
        if (!step && normal.y > grazing && !is_walkable(flattest.contact.normal) &&
            is_step(feet, touch.contact)) {
            step = standing_on(touch, up);
        }
    };
    capsule_.for_each_contact(feet, resting_distance, std::cref(consider));
    if (is_walkable(flattest.contact.normal)) {
        return standing_on(flattest, flattest.contact.normal);
    }
    if (step) {
        return step;
    }
    const std::optional<Vector> crease = crease_normal(planes);
    if (!crease) {
        return std::nullopt;
    }
    GroundContact wedged = standing_on(flattest, *crease);
    wedged.height = feet.y + capsule_.radius * (1.0 - wedged.normal.y);
    return wedged;
}

}  // namespace xgame::detail
