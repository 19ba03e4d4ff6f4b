#include "collision/character/mover.hpp"

#include "collision/character/planes.hpp"

namespace xgame::detail {
namespace {

constexpr int max_contacts = 8;

// Metres that are no move at all.
constexpr double negligible = 1e-7;

bool is_negligible(const Vector& move) {
    return squared(move) < negligible * negligible;
}

// `stride` laid on the ground with its heading and length kept, less what the walls forbid. Each
// wall counts as the line in which it meets the ground, so none of them can lift the character.
Vector along_ground(const Vector& stride, const Vector& ground_normal, const Planes& walls) {
    const Vector gradient = level_part(ground_normal) / -ground_normal.y;
    Planes lines;
    for (const Vector& wall : walls.normals()) {
        const Vector line = level_part(wall) + gradient * wall.y;
        if (squared(line) > 1e-12) {
            lines.add(glm::normalize(line));
        }
    }
    const Vector level = level_part(lines.allow(stride));
    return unit_or(level + up * glm::dot(level, gradient), Vector(0.0)) * glm::length(level);
}

}  // namespace

// Every loop here applies all the planes that it has met to the move first asked for. Applying them
// in turn to what is left is what makes a character shake in a corner.
Vector Mover::slide(Vector feet, const Vector& move, Collider also_ignore) const {
    Planes planes;
    double share = 1.0;
    for (int contact = 0; contact < max_contacts; ++contact) {
        const Vector allowed = planes.allow(move * share);
        if (is_negligible(allowed)) {
            break;
        }
        const auto impact = surroundings_.sweep(feet, allowed, also_ignore);
        if (!impact) {
            return feet + allowed;
        }
        feet += allowed * impact->time;
        share *= 1.0 - impact->time;
        planes.add(impact->contact.normal);
    }
    return feet;
}

Vector Mover::escape(Vector feet) const {
    for (int round = 0; round < max_contacts; ++round) {
        const auto overlap = surroundings_.deepest_overlap(feet);
        if (!overlap) {
            break;
        }
        // Swept, so that one thing cannot push it through another. Only a mesh that it is right
        // inside is let through, since the other triangles there point every way.
        const Contact& contact = overlap->contact;
        const Vector before = feet;
        feet = slide(feet, contact.normal * -contact.distance,
                     contact.deep ? overlap->collider : Collider{});
        if (is_negligible(feet - before)) {
            break;
        }
    }
    return feet;
}

Stance Mover::descend(Vector feet, double drop) const {
    Planes planes;
    for (int contact = 0; contact < max_contacts; ++contact) {
        const Vector allowed = planes.allow(-up * drop);
        const auto impact = surroundings_.sweep(feet, allowed);
        if (!impact) {
            return {feet + allowed, std::nullopt};
        }
        feet += allowed * impact->time;
        if (const auto footing = surroundings_.footing(feet, *impact)) {
            return {feet, footing};
        }
        drop *= 1.0 - impact->time;
        planes.add(impact->contact.normal);
    }
    return {feet, std::nullopt};
}

// Descends only if that finds ground, without sliding further aside than `max_shift`.
Stance Mover::land(const Vector& feet, double drop, double max_shift) const {
    const Stance landed = descend(feet, drop + leeway);
    if (landed.footing && glm::length(level_part(landed.feet - feet)) <= max_shift + leeway) {
        return landed;
    }
    return {feet, std::nullopt};
}

Stance Mover::settle(const Vector& feet) const {
    return land(feet, options_.snap_distance, 0.0);
}

Mover::Glide Mover::glide(Vector feet, Vector ground_normal, const Vector& stride) const {
    Planes walls;
    double share = 1.0;
    for (int contact = 0; contact < max_contacts; ++contact) {
        const Vector move = along_ground(stride * share, ground_normal, walls);
        if (is_negligible(move)) {
            break;
        }
        const auto impact = surroundings_.sweep(feet, move);
        if (!impact) {
            feet += move;
            break;
        }
        feet += move * impact->time;
        share *= 1.0 - impact->time;
        if (surroundings_.is_walkable(impact->contact.normal)) {
            ground_normal = impact->contact.normal;
        } else {
            walls.add(impact->contact.normal);
        }
    }
    return {feet, !walls.normals().empty()};
}

Vector Mover::fly(const Vector& feet, const Vector& stride) const {
    return glide(feet, up, stride).feet;
}

// Up, forward and down again.
Stance Mover::step_up(const Vector& feet, const Footing& footing, const Vector& stride) const {
    const double highest = footing.level + options_.step_height + leeway;
    const Vector lift = up * glm::max(highest + skin - feet.y, 0.0);
    const auto ceiling = surroundings_.sweep(feet, lift);
    const Vector raised = feet + lift * (ceiling ? ceiling->time : 1.0);
    const Vector ahead = glide(raised, footing.normal, stride).feet;
    Stance landed = land(ahead, raised.y - feet.y + glm::length(stride), glm::length(stride));
    if (landed.footing && landed.footing->level > highest) {
        landed.footing.reset();
    }
    return landed;
}

Stance Mover::walk(const Vector& feet, const Footing& footing, const Vector& stride) const {
    const double length = glm::length(stride);
    const auto progress = [&](const Stance& stance) {
        return glm::dot(stance.feet - feet, stride) / length;
    };
    const Glide ahead = glide(feet, footing.normal, stride);
    Stance best = land(ahead.feet, options_.snap_distance, length);
    // A round foot is already well below an edge by the time that it leaves it.
    const double lowest = footing.level - options_.snap_distance - leeway;
    if (best.footing && best.footing->level < lowest - std::abs(ahead.feet.y - feet.y)) {
        best = {ahead.feet, std::nullopt};
    }
    if (ahead.blocked && options_.step_height > 0.0F) {
        const Stance stepped = step_up(feet, footing, stride);
        if (stepped.footing && progress(stepped) > progress(best) + 0.01 * length) {
            best = stepped;
        }
    }
    // Since every move gains ground, a steady push can never go round in a cycle.
    return progress(best) > negligible ? best : Stance{feet, footing};
}

}  // namespace xgame::detail
