// FABRIK: the chain is dragged by its end to the target, then by its start back to its root, and so
// on. It is first swung to face the target and bowed to about the right length, since that method
// alone cannot bend a straight chain, and flips a nearly straight one from side to side.

#include "ik/solvers.hpp"

#include <algorithm>

namespace xanim::detail {
namespace {

struct Link {
    int joint;
    glm::dvec3 place;  // Relative to the first joint.
    double length;     // Back to the link before.
};

using Chain = std::span<Link>;

void bow(Chain chain, const glm::dvec3& target, double reach, const glm::dvec3& front) {
    const glm::dvec3 end = chain.back().place;
    const glm::dvec3 axis = direction_or(end, 1e-9 * reach, y_axis);
    glm::dvec3 bulge = perpendicular(axis, front) * (1e-3 * reach);
    for (const Link& link : chain) {
        bulge += across(link.place, axis);
    }
    // Where the target is nearer than the end, the slack goes sideways.
    const double shrink = std::min(glm::length(target) / std::max(glm::length(end), 1e-30), 1.0);
    const glm::dvec3 height =
        perpendicular(axis, bulge) * (0.4 * glm::length(end) * std::sqrt(1.0 - shrink * shrink));
    const glm::dquat swing = arc_between(axis, target);
    double travelled = 0.0;
    for (Link& link : chain) {
        travelled += link.length;
        link.place += axis * (glm::dot(link.place, axis) * (shrink - 1.0)) +
                      height * std::sin(pi * travelled / reach);
        link.place = swing * link.place;
    }
}

void drag(Chain chain, const glm::dvec3& target) {
    const auto follow = [](const Link& leader, double length, Link& link) {
        link.place = leader.place + direction_or(link.place - leader.place, 0.0, y_axis) * length;
    };
    chain.back().place = target;
    for (std::size_t index = chain.size() - 1; index > 1; --index) {
        follow(chain[index], chain[index].length, chain[index - 1]);
    }
    for (std::size_t index = 1; index < chain.size(); ++index) {
        follow(chain[index - 1], chain[index].length, chain[index]);
    }
}

void reach_for(Chain chain, const glm::dvec3& target, double reach, int iterations) {
    if (glm::length(target) >= reach * (1.0 - 1e-9)) {
        for (std::size_t index = 1; index < chain.size(); ++index) {
            chain[index].place = chain[index - 1].place + target * (chain[index].length / reach);
        }
        return;
    }
    do {
        drag(chain, target);
    } while (--iterations > 0 && glm::distance(chain.back().place, target) > 1e-5 * reach);
}

}  // namespace

void solve_goal(const ChainGoal& goal, double weight, Pose& pose) {
    const int base = parent_of(pose.skeleton(), goal.first);
    std::array<Link, longest_chain> room;
    auto start = room.end();
    for (int joint = static_cast<int>(goal.joint); joint != base;
         joint = parent_of(pose.skeleton(), joint)) {
        (--start)->joint = joint;
    }
    const Chain chain(start, room.end());

    const glm::dvec3 origin = pose.transform(goal.first).position;
    glm::dmat4 matrix(1.0);
    double reach = 0.0;
    for (glm::dvec3 previous(0.0); Link & link : chain) {
        matrix *= matrix_of(pose.transform(link.joint));
        link.place = position_of(matrix) - origin;
        link.length = glm::distance(std::exchange(previous, link.place), link.place);
        reach += link.length;
    }

    const glm::dmat4 to_base = glm::inverse(posed_matrix(pose, base));
    glm::dvec3 target = point_by(to_base, goal.target) - origin;
    target *= reach / std::max(glm::length(target), reach);
    target = glm::mix(chain.back().place, target, weight);
    turn_joint(pose, chain.front().joint, arc_between(chain.back().place, target));
    bow(chain, target, reach, vector_by(to_base, {0, 0, 1}));
    reach_for(chain, target, reach, goal.iterations);

    matrix = glm::dmat4(1.0);
    for (std::size_t index = 1; index < chain.size(); ++index) {
        const int joint = chain[index - 1].joint;
        point_joint(pose, joint, chain[index].joint,
                    point_by(glm::inverse(matrix), origin + chain[index].place));
        matrix *= matrix_of(pose.transform(joint));
    }
}

}  // namespace xanim::detail
