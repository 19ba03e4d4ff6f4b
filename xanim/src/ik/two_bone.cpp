// A limb that always pointed its knee at the pole would spin half a turn as the target passed the
// pole. So the limb is first rolled to the pole where it is, then swung to the target by the
// shortest arc, and only then rolled the rest of the way, by less as that nears a half turn.

#include "ik/solvers.hpp"

#include <algorithm>

namespace xanim::detail {
namespace {

// The turn about `axis` that takes `bend` towards `pole`, fading out as the pole nears the axis.
double roll_towards(const glm::dvec3& axis, const glm::dvec3& bend, const glm::dvec3& pole,
                    bool gives_way) {
    const glm::dvec3 side = across(pole, axis);
    const double angle = std::atan2(glm::dot(glm::cross(bend, side), axis), glm::dot(bend, side));
    const double trust = gives_way ? 1.0 - glm::smoothstep(pi / 2.0, pi, std::abs(angle)) : 1.0;
    return angle * trust * glm::smoothstep(0.0, 0.3, glm::length(side));
}

// Relative to the upper joint.
struct Shape {
    glm::dvec3 middle;
    glm::dvec3 end;
};

struct Solution {
    Shape shape;
    glm::dquat turn;  // Of the whole limb, before it bends.
};

// `pole` has unit length, or none if there is no pole. A straight limb bends towards `front`.
Solution reach_for(const Shape& limb, const glm::dvec3& target, const glm::dvec3& pole,
                   const glm::dvec3& front, double weight) {
    const double upper = glm::length(limb.middle);
    const double lower = glm::distance(limb.middle, limb.end);
    const double reach = upper + lower;
    const glm::dvec3 old_axis = direction_or(limb.end, 1e-6 * reach, limb.middle / upper);
    const glm::dvec3 within_reach = target * (reach / std::max(glm::length(target), reach));
    const glm::dvec3 wanted = glm::mix(limb.end, within_reach, weight);
    const glm::dvec3 axis = direction_or(wanted, 1e-6 * reach, old_axis);

    // Which way an almost straight limb is bent is mere noise, and must not roll it.
    const glm::dvec3 bulge = across(limb.middle, old_axis);
    const double bent = glm::smoothstep(1e-3 * reach, 1e-2 * reach, glm::length(bulge));
    const glm::dvec3 natural = perpendicular(old_axis, pole == glm::dvec3(0.0) ? front : pole);
    const glm::dvec3 old_bend =
        perpendicular(old_axis, glm::mix(natural, direction_or(bulge, 0.0, natural), bent));

    glm::dquat turn =
        arc_between(old_axis, axis) *
        glm::angleAxis(weight * roll_towards(old_axis, old_bend, pole, false), old_axis);
    turn = glm::angleAxis(weight * roll_towards(axis, turn * old_bend, pole, true), axis) * turn;

    const double distance =
        std::min(std::max(glm::length(wanted), std::abs(upper - lower) + 1e-4 * reach), reach);
    const double along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
    const double out = std::sqrt(std::max(upper * upper - along * along, 0.0));
    return {{axis * along + turn * old_bend * out, axis * distance}, turn};
}

// The turn in the model's space that the end joint is to have made.
glm::dquat turn_of_end(const TwoBoneGoal& goal, const glm::dmat4& end, double weight) {
    if (!goal.rotation) {
        return no_turn;
    }
    const glm::dquat given = glm::normalize(glm::dquat(*goal.rotation));
    return glm::slerp(no_turn, goal.relative ? given : given * glm::conjugate(rotation_of(end)),
                      weight);
}

}  // namespace

void solve_goal(const TwoBoneGoal& goal, double weight, Pose& pose) {
    const Skeleton& skeleton = pose.skeleton();
    const auto [upper, middle, end] = limb_of(goal, skeleton);
    const int base = parent_of(skeleton, upper);
    const glm::dmat4 to_model = posed_matrix(pose, base);
    const glm::dmat4 to_base = glm::inverse(to_model);
    const glm::dmat4 old_holder = to_model * posed_matrix(pose, parent_of(skeleton, end), base);
    const glm::dmat4 old_end = posed_matrix(pose, end, base);

    const glm::dvec3 origin = pose.transform(upper).position;
    const Shape limb{position_of(posed_matrix(pose, middle, base)) - origin,
                     position_of(old_end) - origin};
    const glm::dvec3 target = goal.relative ? limb.end + vector_by(to_base, goal.target)
                                            : point_by(to_base, goal.target) - origin;
    const glm::dvec3 pole =
        goal.pole ? direction_or(point_by(to_base, *goal.pole) - origin, 0.0, glm::dvec3(0.0))
                  : glm::dvec3(0.0);
    const auto [shape, turn] = reach_for(limb, target, pole, vector_by(to_base, {0, 0, 1}), weight);

    turn_joint(pose, upper, arc_between(turn * limb.middle, shape.middle) * turn);
    const glm::dmat4 to_middle =
        glm::inverse(posed_matrix(pose, parent_of(skeleton, middle), base));
    point_joint(pose, middle, end, point_by(to_middle, origin + shape.end));

    const glm::dmat4 holder = to_model * posed_matrix(pose, parent_of(skeleton, end), base);
    const glm::dmat4 end_turn = glm::mat4_cast(turn_of_end(goal, to_model * old_end, weight));
    turn_joint(pose, end, rotation_of(glm::inverse(holder) * end_turn * old_holder));
}

}  // namespace xanim::detail
