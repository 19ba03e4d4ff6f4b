// Detour's funnel pulls the path tight within the corridor. Corners that only the choice of
// corridor made are then dropped, and the others are moved a little away from what they go round.

#include "mesh/path_smoother.hpp"

namespace xgame::detail {

std::optional<float> PathSmoother::cost_between(const Spot& from, const glm::vec3& to,
                                                const NavFilter& filter) {
    const std::optional<Trace> walk = trace_to(tiles_, from, to, filter);
    return walk ? std::optional(walk->cost) : std::nullopt;
}

bool PathSmoother::can_skip(const Spot& from, std::size_t corner, const NavFilter& filter) {
    const Spot& here = corners_[corner];
    const glm::vec3& next = corners_[corner + 1].position;
    const std::optional<float> direct = cost_between(from, next, filter);
    if (!direct || filter.costs.empty()) {
        return direct.has_value();
    }
    // A leg along the edge of a dear area may be counted as inside it, so the polygons' own costs
    // are the measure.
    const float rate =
        std::min(cost_of(filter, from.polygon.area()), cost_of(filter, here.polygon.area()));
    return *direct <= 1.001F * rate *
                          (glm::length(flat(here.position - from.position)) +
                           glm::length(flat(next - here.position)));
}

Spot PathSmoother::widen(const Spot& from, std::size_t corner, const NavFilter& filter) {
    const Spot& here = corners_[corner];
    const glm::vec3& next = corners_[corner + 1].position;
    const glm::vec2 in = flat(here.position - from.position);
    const glm::vec2 out = flat(next - here.position);
    if (glm::length(in) < 1e-3F || glm::length(out) < 1e-3F) {
        return here;
    }
    const glm::vec2 mean = glm::normalize(in) + glm::normalize(out);
    const glm::vec2 outwards = glm::vec2(mean.y, -mean.x) * (cross(in, out) > 0.0F ? 1.0F : -1.0F) /
                               std::max(glm::length(mean), 1e-3F);
    // It goes no further than to the middle of a narrow place.
    const float most = 1.5F * tiles_.settings.cell;
    const Trace room = trace(tiles_, here, flat(here.position) + outwards * 2.0F * most, filter);
    for (const float share : {room.share, 0.3F * room.share}) {
        const glm::vec2 shift = outwards * most * share;
        const glm::vec3 moved = here.position + glm::vec3(shift.x, 0.0F, shift.y);
        if (const std::optional<Trace> walk = trace_to(tiles_, from, moved, filter)) {
            const Spot spot{walk->last, tiles_.closest_point(walk->last, moved)};
            if (trace_to(tiles_, spot, next, filter)) {
                return spot;
            }
        }
    }
    return here;
}

void PathSmoother::append(const Spot& start, const glm::vec3& end,
                          std::span<const dtPolyRef> corridor, const NavFilter& filter,
                          std::vector<NavPoint>& points) {
    positions_.resize(corridor.size() + 2);
    refs_.resize(positions_.size());
    int count = 0;
    tiles_.query().findStraightPath(&start.position.x, &end.x, corridor.data(),
                                    static_cast<int>(corridor.size()), &positions_[0].x, nullptr,
                                    refs_.data(), &count, static_cast<int>(positions_.size()));
    corners_.clear();
    for (int index = 1; index + 1 < count; ++index) {
        const dtPolyRef ref = refs_[index] != 0 ? refs_[index] : corridor.back();
        corners_.push_back({tiles_.polygon(ref), positions_[index]});
    }
    corners_.push_back({tiles_.polygon(corridor.back()), end});

    Spot from = start;
    for (std::size_t corner = 0; corner + 1 < corners_.size(); ++corner) {
        if (!can_skip(from, corner, filter)) {
            from = widen(from, corner, filter);
            points.push_back({from.position});
        }
    }
    points.push_back({end});
}

}  // namespace xgame::detail
