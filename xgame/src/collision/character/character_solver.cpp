// Collide and slide, as in Fauerby, "Improved Collision Detection and Response" (2003): sweep the
// capsule, stop at the first surface, and clip the rest of the move to it. Every loop here clips
// the move first asked for to all the planes that it has met. Clipping what is left to each in turn
// is what makes a character shake in a corner. A step is climbed by sweeping up, forward and down.

#include "collision/character/character_solver.hpp"

namespace xgame::detail {
namespace {

// For a slide that looks for no steps.
constexpr double no_steps = -DBL_MAX;

// `move` laid on the ground with its heading and length kept, less what the walls forbid. Each wall
// counts as the line in which it meets the ground, so none of them can lift the character.
Vector along_ground(const Vector& move, const Vector& ground_normal, const ClipPlanes& walls) {
    const Vector gradient = horizontal(ground_normal) / -ground_normal.y;
    ClipPlanes lines;
    for (const Vector& wall : walls.normals()) {
        const Vector line = horizontal(wall) + gradient * wall.y;
        if (squared(line) > 1e-12) {
            lines.add(glm::normalize(line));
        }
    }
    const Vector level = horizontal(lines.clip(move));
    return unit_or(level + up * glm::dot(level, gradient), Vector(0.0)) * glm::length(level);
}

// What a walk moved beyond its slide along the ground. Ground that it lost again is really lost.
Vector snap_of(const Vector& moved, const Vector& slid) {
    const bool lost_ground = squared(horizontal(moved)) < squared(horizontal(slid));
    return lost_ground ? up * (moved.y - slid.y) : moved - slid;
}

}  // namespace

Vector CharacterSolver::slide(Vector feet, const Vector& move, const IgnoreCollider& ignore) const {
    ClipPlanes planes;
    double share = 1.0;
    for (int iteration = 0; iteration < max_slide_iterations; ++iteration) {
        const Vector clipped = planes.clip(move * share);
        if (is_negligible(clipped)) {
            break;
        }
        const auto impact = capsule_.sweep(feet, clipped, ignore);
        if (!impact) {
            return feet + clipped;
        }
        contacts_.add(*impact);
        feet += clipped * impact->time;
        share *= 1.0 - impact->time;
        planes.add(impact->contact.normal);
    }
    return feet;
}

Vector CharacterSolver::depenetrate(Vector feet) const {
    for (int iteration = 0; iteration < max_slide_iterations; ++iteration) {
        const auto overlap = capsule_.deepest_overlap(feet);
        if (!overlap) {
            break;
        }
        contacts_.add(*overlap);
        // Swept, so that one thing cannot push it through another. Only a mesh that it is right
        // inside is let through, since the other triangles there point every way.
        const Contact& contact = overlap->contact;
        const Collider inside = contact.deep ? overlap->collider : Collider{};
        const auto is_inside = [inside](Collider collider) { return collider == inside; };
        const Vector before = feet;
        feet = slide(feet, contact.normal * -contact.distance, std::cref(is_inside));
        if (is_negligible(feet - before)) {
            break;
        }
    }
    return feet;
}

MoveResult CharacterSolver::descend(Vector feet, double drop) const {
    ClipPlanes planes;
    for (int iteration = 0; iteration < max_slide_iterations; ++iteration) {
        const Vector clipped = planes.clip(-up * drop);
        const auto impact = capsule_.sweep(feet, clipped);
        if (!impact) {
            return {feet + clipped, std::nullopt};
        }
        contacts_.add(*impact);
        feet += clipped * impact->time;
        if (const auto ground = detector_.find_ground(feet, *impact)) {
            if (ground->collider != impact->collider) {
                contacts_.add({{0.0, {0.0, ground->normal, ground->point}}, ground->collider});
            }
            return {feet, ground};
        }
        drop *= 1.0 - impact->time;
        planes.add(impact->contact.normal);
    }
    return {feet, std::nullopt};
}

// Descends only if that finds ground, without sliding further aside than `max_shift`.
MoveResult CharacterSolver::land(const Vector& feet, double drop, double max_shift) const {
    const std::size_t touched = contacts_.size();
    const MoveResult landed = descend(feet, drop + height_tolerance);
    if (landed.ground &&
        glm::length(horizontal(landed.feet - feet)) <= max_shift + height_tolerance) {
        return landed;
    }
    contacts_.truncate(touched);
    return {feet, std::nullopt};
}

MoveResult CharacterSolver::snap_to_ground(const Vector& feet) const {
    MoveResult result = land(feet, options_.snap_distance, 0.0);
    result.snap = result.feet - feet;
    return result;
}

// Steep contacts up to the height `highest_step` are examined for steps.
CharacterSolver::GroundSlide CharacterSolver::slide_on_ground(Vector feet, Vector ground_normal,
                                                              const Vector& move, ClipPlanes planes,
                                                              double highest_step) const {
    GroundSlide result;
    double share = 1.0;
    for (int iteration = 0; iteration < max_slide_iterations; ++iteration) {
        const Vector clipped = along_ground(move * share, ground_normal, planes);
        if (is_negligible(clipped)) {
            break;
        }
        const auto impact = capsule_.sweep(feet, clipped);
        if (!impact) {
            feet += clipped;
            break;
        }
        contacts_.add(*impact);
        feet += clipped * impact->time;
        share *= 1.0 - impact->time;
        const Contact& contact = impact->contact;
        if (detector_.is_walkable(contact.normal)) {
            ground_normal = contact.normal;
            continue;
        }
        planes.add(contact.normal);
        if (contact.point.y <= highest_step && detector_.is_step(feet, contact)) {
            result.met_step = true;
        } else {
            result.walls.add(contact.normal);
        }
    }
    result.feet = feet;
    return result;
}

Vector CharacterSolver::fly(const Vector& feet, const Vector& move) const {
    return slide_on_ground(feet, up, move, {}, no_steps).feet;
}

// The `walls` still hold while it is lifted, or a step beside a skirting would lead on to that.
MoveResult CharacterSolver::step_up(const Vector& feet, const GroundContact& ground,
                                    const Vector& move, const ClipPlanes& walls) const {
    const double highest = ground.height + options_.step_height + height_tolerance;
    const Vector lift = up * glm::max(highest + skin_width - feet.y, 0.0);
    const auto ceiling = capsule_.sweep(feet, lift);
    const Vector raised = feet + lift * (ceiling ? ceiling->time : 1.0);
    const Vector ahead = slide_on_ground(raised, ground.normal, move, walls, no_steps).feet;
    MoveResult landed = land(ahead, raised.y - feet.y + glm::length(move), glm::length(move));
    if (landed.ground && landed.ground->height > highest) {
        landed.ground.reset();
    }
    landed.snap = snap_of(landed.feet - feet, ahead - raised);
    return landed;
}

MoveResult CharacterSolver::walk(const Vector& feet, const GroundContact& ground,
                                 const Vector& move) const {
    const double length = glm::length(move);
    const auto progress = [&](const MoveResult& result) {
        return glm::dot(result.feet - feet, move) / length;
    };
    const double highest = ground.height + options_.step_height + height_tolerance;
    const GroundSlide ahead = slide_on_ground(feet, ground.normal, move, {}, highest);
    const std::size_t touched_ahead = contacts_.size();
    MoveResult best = land(ahead.feet, options_.snap_distance, length);
    // A round foot is already well below an edge by the time that it leaves it.
    const double lowest = ground.height - options_.snap_distance - height_tolerance;
    if (best.ground && best.ground->height < lowest - std::abs(ahead.feet.y - feet.y)) {
        best = {ahead.feet, std::nullopt};
        contacts_.truncate(touched_ahead);
    }
    best.snap = snap_of(best.feet - feet, ahead.feet - feet);
    // The bed of a gully is entered like a step, and its sides are then no walls.
    const bool met_gully = options_.step_height > 0.0F && detector_.crease_normal(ahead.walls);
    if (ahead.met_step || met_gully) {
        // Sliding along a step that is met at a small angle loses very little, so any gain counts.
        const std::size_t touched = contacts_.size();
        const MoveResult stepped =
            step_up(feet, ground, move, met_gully ? ClipPlanes() : ahead.walls);
        if (stepped.ground && progress(stepped) > progress(best) + 1e-6 * length) {
            best = stepped;
        } else {
            contacts_.truncate(touched);
        }
    }
    // Since every move gains ground, a steady push does not go round in a cycle. The exception is a
    // step off a perch, after which the character may slip backwards on its way down.
    const bool slipped = progress({ahead.feet, std::nullopt}) > 0.1 * length &&
                         best.feet.y < glm::min(feet.y, ahead.feet.y) - 0.1 * length;
    return progress(best) > 1e-7 || slipped ? best : MoveResult{feet, ground};
}

}  // namespace xgame::detail
