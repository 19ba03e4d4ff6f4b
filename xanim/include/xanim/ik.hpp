#pragma once

// Inverse kinematics. Goals are in the model's space, and only ever turn joints. A weight is
// clamped to between 0, which changes nothing, and 1.

#include <xanim/pose.hpp>

#include <variant>

namespace xanim {

/// Bends an arm or a leg so that its end is at a target, or as near as it can get.
struct TwoBoneGoal {
    std::size_t joint = 0;  ///< The wrist or ankle.
    glm::vec3 target{0.0F};
    /// A place for the elbow or knee to point at; by default it bends as it did. The pole gives
    /// way where following it would flip the limb.
    std::optional<glm::vec3> pole{};
    /// Of `joint`. By default it keeps facing as it did.
    std::optional<glm::quat> rotation{};
    /// Whether `target` and `rotation` are added to what the pose had, as for a foot on a slope.
    bool relative = false;
    float weight = 1.0F;
    std::optional<std::size_t> middle{};  ///< The elbow or knee. By default the parent of `joint`.
    std::optional<std::size_t> upper{};   ///< By default the parent of `middle`.
};

/// Turns a joint sideways, then up or down, to face a target. It eases back as the target passes
/// behind it, so that it never snaps from one limit to the other.
struct AimGoal {
    std::size_t joint = 0;
    glm::vec3 target{0.0F};
    float max_yaw = 1.2F;    ///< Radians to either side of where it faced. Pi is no limit.
    float max_pitch = 0.8F;  ///< Radians up or down.
    float weight = 1.0F;
    glm::vec3 forward{0.0F, 0.0F, 1.0F};  ///< The way that it faces in the rest pose.
};

/// Bends a chain of up to 256 joints, such as a tail, so that its end is at a target.
struct ChainGoal {
    std::size_t joint = 0;  ///< The end.
    std::size_t first = 0;  ///< The highest joint that turns; an ancestor of `joint`.
    glm::vec3 target{0.0F};
    float weight = 1.0F;
    int iterations = 32;  ///< At most; it stops once it is there.
};

using IkGoal = std::variant<TwoBoneGoal, AimGoal, ChainGoal>;

/// Throws if a value is not finite, or the joints do not exist or are not above one another.
void solve(const IkGoal& goal, Pose& pose);

}  // namespace xanim
