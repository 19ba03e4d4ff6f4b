#pragma once

// Poses and their blends the plain way, in double precision, and rigs to try them on.

#include <xanim/xanim.hpp>

#include "support/catch.hpp"

#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace test {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr glm::vec3 x_axis{1, 0, 0};
inline constexpr glm::vec3 y_axis{0, 1, 0};
inline constexpr glm::vec3 z_axis{0, 0, 1};

struct PlainJoint {
    glm::dvec3 position;
    glm::dquat rotation;
    glm::dvec3 scale;
    double morph;  // The first weight, or 0.
};

using PlainPose = std::vector<PlainJoint>;

[[nodiscard]] PlainPose plain(const xanim::Pose& pose);
[[nodiscard]] PlainPose plain(const xanim::Clip& clip, float time);

/// A weighted mean, with rotations on the side of the first.
[[nodiscard]] PlainJoint mean(const std::vector<std::pair<PlainJoint, double>>& joints);
/// `base` with `weight` of the change from `reference` to `changed`.
[[nodiscard]] PlainJoint added(const PlainJoint& base, const PlainJoint& changed,
                               const PlainJoint& reference, double weight);

/// The largest difference in any part, or infinity for a NaN. A rotation's sign does not count.
[[nodiscard]] double distance(const PlainJoint& first, const PlainJoint& second);
[[nodiscard]] double distance(const PlainPose& first, const PlainPose& second);
/// The same from `expected(joint)`.
[[nodiscard]] double error_in(const xanim::Pose& pose,
                              const std::function<PlainJoint(std::size_t)>& expected);

/// A joint relative to the model.
[[nodiscard]] glm::dmat4 model_matrix(const xanim::Pose& pose, std::size_t joint);
[[nodiscard]] glm::vec3 place_of(const xanim::Pose& pose, std::size_t joint);

/// "Hips", then chains of "Leg", "Spine" and "Arm" with numbers from 0: 13 joints, which is more
/// than a SIMD vector and not a whole number of them. The arm is on "Spine2". Each has a morph
/// weight.
[[nodiscard]] xanim::Skeleton body();
/// Rotations are within 0.8 rad of none, and of either sign.
[[nodiscard]] xanim::Pose random_pose(Random& random, const xanim::Skeleton& skeleton);
/// A loop through a few random poses.
[[nodiscard]] xanim::Clip random_clip(Random& random, const xanim::Skeleton& skeleton,
                                      const std::string& name, float duration);

[[nodiscard]] inline glm::vec4 numbers_of(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

}  // namespace test
