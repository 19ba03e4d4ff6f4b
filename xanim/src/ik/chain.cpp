// The chain is curled or straightened evenly until its end is as far away as the target, and then
// swung to face it. A tangled chain may not curl far enough, so FABRIK does what is left: it drags
// the chain by its end to the target, then by its start back to its root, and so on. That method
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

// Curls a chain further the way that it bulges for an amount below 0, and straightens it for one
// above. At -1 a straight chain is a circle, and at 1 any chain is straight.
class Bender {
public:
    Bender(Chain chain, double reach, const glm::dvec3& front)
        : chain_(chain),
          reach_(reach),
          axis_(direction_or(chain.back().place, 1e-9 * reach, y_axis)) {
        glm::dvec3 bulge = perpendicular(axis_, front) * (1e-3 * reach);
        for (const Link& link : chain) {
            bulge += across(link.place, axis_);
        }
        hinge_ = glm::cross(axis_, perpendicular(axis_, bulge));
    }

    // Gives `visit` each link and its new place, and returns the end's.
    template <typename Visit>
    glm::dvec3 walk(double amount, const Visit& visit) const {
        glm::dvec3 old_place(0.0);
        glm::dvec3 place(0.0);
        double travelled = 0.0;
        for (Link& link : chain_) {
            const glm::dvec3 bone = link.place - old_place;
            old_place = link.place;
            const double from_middle = (travelled + link.length / 2.0) / reach_ - 0.5;
            const glm::dquat turn = amount < 0.0
                                        ? glm::angleAxis(2.0 * pi * amount * from_middle, hinge_)
                                        : glm::slerp(no_turn, arc_between(bone, axis_), amount);
            place += turn * bone;
            travelled += link.length;
            visit(link, place);
        }
        return place;
    }

    void bend_to(const glm::dvec3& target) const {
        const auto end_at = [&](double amount) {
            return walk(amount, [](const Link&, const glm::dvec3&) {});
        };
        double amount = 0.0;
        for (int halvings = 1; halvings <= 20; ++halvings) {
            // An end that has curled past the start is nearer than any target.
            const glm::dvec3 end = end_at(amount);
            const bool too_far =
                glm::dot(end, axis_) > 0.0 && glm::length(end) > glm::length(target);
            amount += std::ldexp(too_far ? -1.0 : 1.0, -halvings);
        }
        const glm::dquat swing = arc_between(axis_, target) * arc_between(end_at(amount), axis_);
        walk(amount, [&](Link& link, const glm::dvec3& place) { link.place = swing * place; });
    }

private:
    Chain chain_;
    double reach_;
    glm::dvec3 axis_;
    glm::dvec3 hinge_{0.0};
};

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
    Bender(chain, reach, vector_by(to_base, {0, 0, 1})).bend_to(target);
    for (int left = goal.iterations;
         left > 0 && glm::distance(chain.back().place, target) > 1e-5 * reach; --left) {
        drag(chain, target);
    }

    matrix = glm::dmat4(1.0);
    for (std::size_t index = 1; index < chain.size(); ++index) {
        const int joint = chain[index - 1].joint;
        point_joint(pose, joint, chain[index].joint,
                    point_by(glm::inverse(matrix), origin + chain[index].place));
        matrix *= matrix_of(pose.transform(joint));
    }
}

}  // namespace xanim::detail
