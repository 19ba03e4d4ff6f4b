#pragma once

#include "collision/world/colliders.hpp"

#include <tuple>

namespace xgame::detail {

/// Keeps the earliest of the impacts that a search finds, whatever order they come in.
class EarliestImpact {
public:
    EarliestImpact(const Vector& direction, double max_time)
        : direction_(direction), max_time_(max_time), limit_(max_time) {}

    /// Returns the time up to which to search and cast. It stays a little after the best impact,
    /// since a cast that is cut short is not exact near its end.
    [[nodiscard]] const double& limit() const { return limit_; }
    [[nodiscard]] const std::optional<ColliderImpact>& best() const { return best_; }

    /// Of impacts at one time, the lowest `rank` wins, then the lowest user, and then the contact.
    void offer(const Impact& impact, const Primitive& primitive, double rank) {
        const Contact& contact = impact.contact;
        const Key key{impact.time,
                      rank,
                      primitive.user,
                      {contact.normal.x, contact.normal.y, contact.normal.z, contact.point.x,
                       contact.point.y, contact.point.z, contact.distance}};
        if (!best_ || key < key_) {
            best_ = {impact, primitive.collider};
            key_ = key;
            const double slack = 1e-5 / glm::max(glm::length(direction_), 1e-30);
            limit_ = glm::min(max_time_, impact.time * (1.0 + 1e-9) + slack);
        }
    }

private:
    using Key = std::tuple<double, double, std::uint64_t, std::array<double, 7>>;

    Vector direction_;
    double max_time_;
    double limit_;
    std::optional<ColliderImpact> best_;
    Key key_{};
};

}  // namespace xgame::detail
