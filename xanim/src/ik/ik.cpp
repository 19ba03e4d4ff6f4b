#include "checks.hpp"
#include "ik/solvers.hpp"
#include "poses/pose_layout.hpp"

namespace xanim {
namespace detail {
namespace {

// How many steps up from `joint` the other is. Throws if it is not above it.
std::size_t steps_up(const Skeleton& skeleton, std::size_t joint, std::size_t ancestor) {
    const SkeletonData& data = Access::data(skeleton);
    std::size_t steps = 1;
    for (int link = data.at(joint).parent; link >= 0; link = data.parents[link], ++steps) {
        if (static_cast<std::size_t>(link) == ancestor) {
            return steps;
        }
    }
    reject("joint ", ancestor, " ('", data.at(ancestor).name, "') is not above joint ", joint,
           " ('", data.at(joint).name, "')");
}

std::size_t joint_above(const Skeleton& skeleton, std::size_t joint,
                        const std::optional<std::size_t>& chosen) {
    if (chosen) {
        steps_up(skeleton, joint, *chosen);
        return *chosen;
    }
    const int parent = parent_of(skeleton, joint);
    if (parent < 0) {
        reject("a limb needs three joints, and none is above '", skeleton.joints()[joint].name,
               "'");
    }
    return parent;
}

void check_details(const TwoBoneGoal& goal, const Skeleton& skeleton) {
    static_cast<void>(limb_of(goal, skeleton));
    require_finite(goal.pole.value_or(glm::vec3(0.0F)), "pole");
    if (!xcore::is_valid({.rotation = goal.rotation.value_or(xcore::no_rotation)})) {
        reject("the goal's rotation is zero or not finite");
    }
}

void check_details(const AimGoal& goal, const Skeleton& skeleton) {
    static_cast<void>(parent_of(skeleton, goal.joint));
    require_finite(goal.forward, "forward direction");
    if (goal.forward == glm::vec3(0.0F)) {
        reject("the forward direction has no length");
    }
    for (const float limit : {goal.max_yaw, goal.max_pitch}) {
        if (!std::isfinite(limit) || limit < 0.0F) {
            reject("a limit of the aim is ", limit);
        }
    }
}

void check_details(const ChainGoal& goal, const Skeleton& skeleton) {
    if (const std::size_t joints = steps_up(skeleton, goal.joint, goal.first) + 1;
        joints > longest_chain) {
        xcore::fail(xcore::ErrorCode::too_large, "the chain has ", joints, " joints; the limit is ",
                    longest_chain);
    }
    if (goal.iterations < 1) {
        reject("the chain has ", goal.iterations, " iterations");
    }
}

}  // namespace

int parent_of(const Skeleton& skeleton, std::size_t joint) {
    return Access::data(skeleton).at(joint).parent;
}

Limb limb_of(const TwoBoneGoal& goal, const Skeleton& skeleton) {
    const std::size_t middle = joint_above(skeleton, goal.joint, goal.middle);
    const std::size_t upper = joint_above(skeleton, middle, goal.upper);
    return {static_cast<int>(upper), static_cast<int>(middle), static_cast<int>(goal.joint)};
}

void turn_joint(Pose& pose, int joint, const glm::dquat& turn) {
    xcore::Transform transform = pose.transform(joint);
    transform.rotation = glm::quat(turn * glm::dquat(transform.rotation));
    if (xcore::is_valid(transform)) {
        pose.set_transform(joint, transform);
    }
}

void point_joint(Pose& pose, int joint, int descendant, const glm::dvec3& target) {
    const glm::dvec3 pivot = pose.transform(joint).position;
    const glm::dvec3 tip =
        position_of(posed_matrix(pose, descendant, parent_of(pose.skeleton(), joint)));
    turn_joint(pose, joint, arc_between(tip - pivot, target - pivot));
}

void check_goal(const IkGoal& goal, const Skeleton& skeleton) {
    const auto check = [&](const auto& kind) {
        require_finite(kind.target, "target");
        require_finite(kind.weight, "weight");
        check_details(kind, skeleton);
    };
    std::visit(check, goal);
}

void solve_checked(const IkGoal& goal, Pose& pose) {
    const auto run = [&](const auto& kind) {
        if (kind.weight > 0.0F) {
            solve_goal(kind, std::min(kind.weight, 1.0F), pose);
        }
    };
    std::visit(run, goal);
}

}  // namespace detail

void solve(const IkGoal& goal, Pose& pose) {
    detail::check_goal(goal, pose.skeleton());
    detail::solve_checked(goal, pose);
}

}  // namespace xanim
