// Incremental linear programming in the plane, as in de Berg and others, "Computational Geometry":
// if the best velocity so far breaks the next limit, the new best lies on that limit's line.

#include "crowd/velocity_limits.hpp"

namespace xgame::detail {
namespace {

std::optional<glm::vec2> nearest_on_line(glm::vec2 preferred, float max_speed,
                                         const VelocityLimit& line,
                                         std::span<const VelocityLimit> earlier) {
    if (std::abs(line.least) > max_speed) {
        return std::nullopt;
    }
    const glm::vec2 middle = line.normal * line.least;
    const glm::vec2 along(-line.normal.y, line.normal.x);
    float last = std::sqrt(max_speed * max_speed - line.least * line.least);
    float first = -last;
    for (const VelocityLimit& limit : earlier) {
        const float rate = glm::dot(limit.normal, along);
        const float lack = limit.least - glm::dot(limit.normal, middle);
        if (rate > 1e-5F) {
            first = std::max(first, lack / rate);
        } else if (rate < -1e-5F) {
            last = std::min(last, lack / rate);
        } else if (lack > 1e-5F) {
            return std::nullopt;
        }
    }
    if (first > last + 1e-5F) {
        return std::nullopt;
    }
    return middle + along * std::min(std::max(glm::dot(preferred, along), first), last);
}

}  // namespace

glm::vec2 nearest_allowed(glm::vec2 preferred, float max_speed, std::span<VelocityLimit> limits) {
    const float speed = glm::length(preferred);
    glm::vec2 best = speed > max_speed ? preferred * (max_speed / speed) : preferred;
    for (std::size_t index = 0; index < limits.size(); ++index) {
        VelocityLimit& limit = limits[index];
        float possible = glm::dot(best, limit.normal);
        if (possible >= limit.least) {
            continue;
        }
        // If the whole limit cannot be met, bisection finds how much of it can.
        float too_much = limit.least;
        for (int attempt = 0; attempt < 7 && possible < too_much; ++attempt) {
            const auto found = nearest_on_line(preferred, max_speed, limit, limits.first(index));
            best = found.value_or(best);
            (found ? possible : too_much) = limit.least;
            limit.least = 0.5F * (possible + too_much);
        }
        limit.least = possible;
    }
    return best;
}

}  // namespace xgame::detail
