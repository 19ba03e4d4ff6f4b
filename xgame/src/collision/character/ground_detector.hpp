#pragma once

#include <xgame/collision/character_controller.hpp>

#include "collision/character/capsule_query.hpp"
#include "collision/character/clip_planes.hpp"

namespace xgame::detail {

/// Metres by which a step or a drop may pass its limit, so that one made to measure counts.
inline constexpr double height_tolerance = 0.001;

/// What holds a character up.
struct GroundContact {
    Collider collider;
    Vector point;
    Vector normal;  ///< Of the plane in which it walks on.
    double height;  ///< Steps and drops are measured from here.
};

/// Tells ground and steps from walls.
class GroundDetector {
public:
    GroundDetector(const CapsuleQuery& capsule, const CharacterOptions& options);

    [[nodiscard]] bool is_walkable(const Vector& normal) const { return normal.y >= min_normal_y_; }
    /// Whether a contact that is too steep to walk on belongs to a step that can be climbed.
    [[nodiscard]] bool is_step(const Vector& feet, const Contact& contact) const;
    /// Slopes that are each too steep can hold the capsule between them. If they do, this gives the
    /// direction of their joint push, which is the normal of the crease.
    [[nodiscard]] std::optional<Vector> crease_normal(const ClipPlanes& slopes) const;
    /// Finds what the capsule stands on, if anything, given one thing that it touches.
    [[nodiscard]] std::optional<GroundContact> find_ground(const Vector& feet,
                                                           const ColliderImpact& touched) const;

private:
    [[nodiscard]] std::optional<ColliderImpact> raycast(const Vector& origin,
                                                        const Vector& direction,
                                                        double length) const;
    [[nodiscard]] std::optional<double> base_height(const Vector& edge,
                                                    const Vector& inwards) const;
    [[nodiscard]] bool has_tread(const Vector& edge, const Vector& riser) const;
    [[nodiscard]] bool is_ramp(const Contact& slope, const Vector& inwards) const;
    [[nodiscard]] bool has_room_above(const Vector& feet, const Vector& edge,
                                      const Vector& inwards) const;

    CapsuleQuery capsule_;
    double step_height_;
    double max_slope_;
    double min_normal_y_;
};

}  // namespace xgame::detail
