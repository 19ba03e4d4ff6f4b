#include "ik/solvers.hpp"

#include <algorithm>

namespace xanim::detail {
namespace {

// Radians before the target is straight behind, or overhead, at which the yaw starts to ease off.
constexpr double behind_margin = 0.9;
constexpr double overhead_margin = 0.2;

double limited_yaw(double yaw, double pitch, double limit) {
    if (limit > pi - 1e-3) {
        return yaw;
    }
    const double behind = glm::smoothstep(std::max(limit, pi - behind_margin), pi, std::abs(yaw));
    const double steepness = glm::smoothstep(pi / 2.0 - overhead_margin, pi / 2.0, std::abs(pitch));
    return std::clamp(yaw, -limit, limit) * (1.0 - behind) * (1.0 - steepness);
}

}  // namespace

void solve_goal(const AimGoal& goal, double weight, Pose& pose) {
    const int joint = static_cast<int>(goal.joint);
    const xcore::Transform local = pose.transform(goal.joint);
    const glm::dmat4 from_rest =
        matrix_of(local) * glm::inverse(rest_matrix(pose.skeleton(), joint));
    const glm::dvec3 forward = glm::normalize(vector_by(from_rest, goal.forward));
    const glm::dvec3 up = perpendicular(forward, vector_by(from_rest, y_axis));
    const glm::dvec3 side = glm::cross(up, forward);

    const glm::dmat4 to_parent =
        glm::inverse(posed_matrix(pose, parent_of(pose.skeleton(), goal.joint)));
    const glm::dvec3 way =
        direction_or(point_by(to_parent, goal.target) - glm::dvec3(local.position), 1e-9, forward);
    const double pitch = std::asin(std::clamp(glm::dot(way, up), -1.0, 1.0));
    const double yaw = std::atan2(glm::dot(way, side), glm::dot(way, forward));
    const double max_pitch = goal.max_pitch;
    turn_joint(pose, joint,
               glm::angleAxis(weight * limited_yaw(yaw, pitch, goal.max_yaw), up) *
                   glm::angleAxis(-weight * std::clamp(pitch, -max_pitch, max_pitch), side));
}

}  // namespace xanim::detail
