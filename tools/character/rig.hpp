#pragma once

#include <xcore/geometry/math.hpp>

#include <array>
#include <cstdint>

namespace character {

// clang-format off
enum Joint : std::uint8_t {
    root, hips, spine, chest, head,
    left_arm, left_forearm, left_hand, right_arm, right_forearm, right_hand,
    left_thigh, left_shin, left_foot, right_thigh, right_shin, right_foot,
    joint_count,
};
// clang-format on

struct JointInfo {
    const char* name;
    int parent;
    glm::vec3 place;  ///< In the model, at rest. No joint is turned at rest.
};

/// The character faces +Z, so its left is +X.
inline const std::array<JointInfo, joint_count> rig{{
    {"Root", -1, {0.0F, 0.0F, 0.0F}},
    {"Hips", root, {0.0F, 0.70F, 0.0F}},
    {"Spine", hips, {0.0F, 0.82F, 0.0F}},
    {"Chest", spine, {0.0F, 0.98F, 0.0F}},
    {"Neck", chest, {0.0F, 1.20F, 0.0F}},
    {"Arm.L", chest, {0.29F, 1.11F, 0.0F}},
    {"Forearm.L", left_arm, {0.31F, 0.91F, 0.0F}},
    {"Hand.L", left_forearm, {0.32F, 0.73F, 0.0F}},
    {"Arm.R", chest, {-0.29F, 1.11F, 0.0F}},
    {"Forearm.R", right_arm, {-0.31F, 0.91F, 0.0F}},
    {"Hand.R", right_forearm, {-0.32F, 0.73F, 0.0F}},
    {"Thigh.L", hips, {0.11F, 0.66F, 0.0F}},
    {"Shin.L", left_thigh, {0.11F, 0.38F, 0.0F}},
    {"Foot.L", left_shin, {0.11F, 0.10F, 0.0F}},
    {"Thigh.R", hips, {-0.11F, 0.66F, 0.0F}},
    {"Shin.R", right_thigh, {-0.11F, 0.38F, 0.0F}},
    {"Foot.R", right_shin, {-0.11F, 0.10F, 0.0F}},
}};

[[nodiscard]] inline glm::vec3 offset_from_parent(int joint) {
    const JointInfo& info = rig.at(joint);
    return info.parent < 0 ? info.place : info.place - rig.at(info.parent).place;
}

/// The joint's twin on the other side, or itself.
[[nodiscard]] constexpr Joint opposite(Joint joint) {
    constexpr int limb_joints = 3;
    if (joint < left_arm) {
        return joint;
    }
    const bool is_left = (joint - left_arm) / limb_joints % 2 == 0;
    return static_cast<Joint>(is_left ? joint + limb_joints : joint - limb_joints);
}

}  // namespace character
