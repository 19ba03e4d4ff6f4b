#pragma once

#include "rig.hpp"

#include <vector>

namespace character {

struct Stance {
    std::array<glm::vec3, joint_count> angles{};  ///< Radians about X, Y and Z.
    float lift = 0.0F;                            ///< Of the lower foot above the ground.

    [[nodiscard]] glm::quat rotation(int joint) const;
    /// Where the hips must be for the feet to be there.
    [[nodiscard]] glm::vec3 hips_position() const;
};

struct Motion {
    const char* name;
    float duration;
    Stance (*stance)(float phase);  ///< The phase goes from 0 to 1, where it is as at 0.
};

[[nodiscard]] std::vector<Motion> make_motions();

}  // namespace character
