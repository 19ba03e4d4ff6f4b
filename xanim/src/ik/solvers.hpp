#pragma once

// Each solver works in the space of its highest joint's parent, so that whatever scales or mirrors
// the rig from above makes no difference.

#include <xanim/ik.hpp>

#include "poses/precise.hpp"

namespace xanim::detail {

inline constexpr std::size_t longest_chain = 256;

/// Throws unless `solve` can take the goal.
void check_goal(const IkGoal& goal, const Skeleton& skeleton);

/// For goals that have been checked.
void solve_checked(const IkGoal& goal, Pose& pose);
void solve_goal(const TwoBoneGoal& goal, double weight, Pose& pose);
void solve_goal(const AimGoal& goal, double weight, Pose& pose);
void solve_goal(const ChainGoal& goal, double weight, Pose& pose);

/// Throws if there is no such joint.
[[nodiscard]] int parent_of(const Skeleton& skeleton, std::size_t joint);

struct Limb {
    int upper;
    int middle;
    int end;
};

/// Throws unless the goal's joints are above one another.
[[nodiscard]] Limb limb_of(const TwoBoneGoal& goal, const Skeleton& skeleton);

/// Turns a joint about its parent's axes. A joint that has been scaled to nothing leads to a turn
/// that is not finite, which is ignored.
void turn_joint(Pose& pose, int joint, const glm::dquat& turn);

/// Turns `joint` by the shortest arc so that `descendant` lies towards `target`, which is in the
/// space of the joint's parent.
void point_joint(Pose& pose, int joint, int descendant, const glm::dvec3& target);

}  // namespace xanim::detail
