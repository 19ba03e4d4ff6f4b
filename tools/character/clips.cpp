// A turn about X swings a hanging limb backwards, and leans the trunk forwards.

#include "clips.hpp"

#include <xcore/geometry/transform.hpp>

#include <algorithm>
#include <numbers>

namespace character {
namespace {

constexpr float turn = 2.0F * std::numbers::pi_v<float>;

// Sets a left joint, or with `right` its twin to the mirror image.
void set_side(Stance& stance, Joint left, bool right, glm::vec3 angles) {
    stance.angles.at(right ? opposite(left) : left) =
        right ? angles * glm::vec3(1, -1, -1) : angles;
}

Stance idle(float phase) {
    const float breath = std::sin(turn * phase);
    Stance stance;
    stance.angles[chest] = {0.025F * breath, 0.0F, 0.0F};
    stance.angles[head] = {-0.04F * breath, 0.16F * std::sin(turn * phase + 1.0F), 0.0F};
    const float crouch = 0.14F + 0.06F * breath;
    for (const bool right : {false, true}) {
        set_side(stance, left_arm, right, {0.05F, 0.0F, 0.14F + 0.03F * breath});
        set_side(stance, left_forearm, right,
                 {(right ? -0.75F : -0.3F) - 0.05F * breath, 0.0F, 0.0F});
        set_side(stance, left_thigh, right, {-crouch, 0.12F, 0.05F});
        set_side(stance, left_shin, right, {2.0F * crouch, 0.0F, 0.0F});
        set_side(stance, left_foot, right, {-crouch, 0.0F, -0.05F});
    }
    return stance;
}

struct Gait {
    float stride;
    float knee;
    float arm_swing;
    float elbow;
    float lean;
    float flight;
};

Stance step(float phase, const Gait& gait) {
    Stance stance;
    const float twist = 0.25F * gait.stride * std::sin(turn * phase);
    stance.angles[hips] = {0.0F, -twist, 0.0F};
    stance.angles[spine] = {gait.lean, twist, 0.0F};
    stance.angles[chest] = {0.0F, twist, 0.0F};
    stance.angles[head] = {-0.7F * gait.lean, -twist, 0.0F};
    stance.lift = gait.flight * std::pow(std::sin(turn * phase), 2.0F);
    for (const bool right : {false, true}) {
        const float angle = turn * (right ? phase + 0.5F : phase);
        const float forward = std::sin(angle);
        // The knee folds while the leg swings forwards.
        const float swinging = std::pow(std::cos(angle + 0.5F) * 0.5F + 0.5F, 2.0F);
        const float thigh = -gait.stride * forward - 0.25F * gait.knee * (0.3F + swinging);
        const float knee = gait.knee * (0.15F + swinging);
        set_side(stance, left_thigh, right, {thigh, 0.0F, 0.0F});
        set_side(stance, left_shin, right, {knee, 0.0F, 0.0F});
        set_side(stance, left_foot, right,
                 {-(thigh + knee) * (0.75F - 0.6F * swinging), 0.0F, 0.0F});
        const float swing = gait.arm_swing * (right ? 0.55F : 1.0F);  // The armed hand is calmer.
        set_side(stance, left_arm, right, {swing * forward, 0.0F, 0.16F});
        set_side(stance, left_forearm, right, {-gait.elbow + 0.3F * swing * forward, 0.0F, 0.0F});
    }
    return stance;
}

Stance walk(float phase) {
    return step(phase, {.stride = 0.48F,
                        .knee = 0.8F,
                        .arm_swing = 0.5F,
                        .elbow = 0.55F,
                        .lean = 0.04F,
                        .flight = 0.0F});
}

Stance run(float phase) {
    return step(phase, {.stride = 0.75F,
                        .knee = 1.5F,
                        .arm_swing = 0.85F,
                        .elbow = 1.2F,
                        .lean = 0.24F,
                        .flight = 0.12F});
}

Stance wound_up() {
    Stance stance = idle(0.0F);
    stance.angles[spine] = {-0.14F, -0.25F, 0.0F};
    stance.angles[chest] = {-0.06F, -0.25F, 0.0F};
    stance.angles[head] = {0.12F, 0.45F, 0.0F};
    stance.angles[right_arm] = {-2.3F, -0.5F, -0.35F};
    stance.angles[right_forearm] = {-0.8F, 0.0F, 0.0F};
    stance.angles[right_hand] = {0.4F, 0.0F, 0.0F};
    stance.angles[left_arm] = {-0.7F, 0.0F, 0.35F};
    return stance;
}

Stance struck() {
    Stance stance = idle(0.0F);
    stance.angles[spine] = {0.22F, 0.22F, 0.0F};
    stance.angles[chest] = {0.1F, 0.25F, 0.0F};
    stance.angles[head] = {-0.22F, -0.4F, 0.0F};
    stance.angles[right_arm] = {-1.2F, -0.2F, -0.1F};
    stance.angles[right_forearm] = {-0.2F, 0.0F, 0.0F};
    stance.angles[right_hand] = {1.15F, 0.0F, 0.0F};
    stance.angles[left_arm] = {0.55F, 0.0F, 0.35F};
    for (const bool right : {false, true}) {
        set_side(stance, left_thigh, right, {-0.45F, 0.2F, 0.05F});
        set_side(stance, left_shin, right, {0.9F, 0.0F, 0.0F});
        set_side(stance, left_foot, right, {-0.45F, 0.0F, -0.05F});
    }
    return stance;
}

Stance attack(float phase) {
    const std::array<std::pair<float, Stance>, 4> moves{
        {{0.36F, wound_up()}, {0.52F, struck()}, {0.64F, struck()}, {1.0F, idle(0.0F)}}};
    Stance stance = idle(0.0F);
    float start = 0.0F;
    for (const auto& [end, target] : moves) {
        const float share = glm::smoothstep(start, end, phase);
        for (std::size_t joint = 0; joint < joint_count; ++joint) {
            stance.angles.at(joint) =
                glm::mix(stance.angles.at(joint), target.angles.at(joint), share);
        }
        start = end;
    }
    return stance;
}

}  // namespace

glm::quat Stance::rotation(int joint) const {
    const glm::vec3 turns = angles.at(joint);
    return glm::angleAxis(turns.y, glm::vec3(0, 1, 0)) *
           glm::angleAxis(turns.x, glm::vec3(1, 0, 0)) *
           glm::angleAxis(turns.z, glm::vec3(0, 0, 1));
}

glm::vec3 Stance::hips_position() const {
    float lowest = 1.0F;
    for (const Joint foot : {left_foot, right_foot}) {
        xcore::Affine matrix;
        for (int joint = foot; joint >= 0; joint = rig.at(joint).parent) {
            matrix =
                xcore::to_affine(xcore::Transform{offset_from_parent(joint), rotation(joint)}) *
                matrix;
        }
        const float sole = -rig.at(foot).place.y;
        for (const float heel_or_toe : {-0.08F, 0.16F}) {
            lowest = std::min(lowest, xcore::transform_point(matrix, {0.0F, sole, heel_or_toe}).y);
        }
    }
    return rig[hips].place + glm::vec3(0.0F, lift - lowest, 0.0F);
}

std::vector<Motion> make_motions() {
    return {
        {"Idle", 2.4F, idle}, {"Walk", 1.0F, walk}, {"Run", 0.64F, run}, {"Attack", 1.0F, attack}};
}

}  // namespace character
