#include "animux/flip_easing.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace xanim::detail {
namespace {

// In radians a second. The widest flip then takes half a second.
constexpr float easing_speed = glm::two_pi<float>();

glm::quat rotation_in(std::span<const float> pose, std::size_t joint) {
    const float* x = &pose[joint_offset(joint) + rotation_offset];
    return {x[3 * lanes], x[0], x[lanes], x[2 * lanes]};
}

}  // namespace

void FlipEasing::make_room(const SkeletonData& skeleton) {
    unflipped_.resize(skeleton.rest.size());
    offsets_.resize(skeleton.parents.size(), xcore::no_rotation);
}

bool FlipEasing::absorb_flips(std::span<const float> pose) {
    bool any = false;
    for (std::size_t joint = 0; joint < offsets_.size(); ++joint) {
        const glm::quat flip =
            rotation_in(unflipped_, joint) * glm::conjugate(rotation_in(pose, joint));
        if (std::abs(flip.w) < 0.9999F) {
            offsets_[joint] = glm::normalize(offsets_[joint] * flip);
            any = active_ = true;
        }
    }
    return any;
}

void FlipEasing::apply(std::span<float> pose) {
    const float step = easing_speed * std::exchange(seconds_, 0.0F);
    if (!std::exchange(active_, false)) {
        return;
    }
    for (std::size_t joint = 0; joint < offsets_.size(); ++joint) {
        glm::quat& offset = offsets_[joint];
        offset = offset.w < 0.0F ? -offset : offset;
        const glm::vec3 axis(offset.x, offset.y, offset.z);
        const float angle = 2.0F * std::atan2(glm::length(axis), offset.w) - step;
        if (angle <= 0.0F) {
            offset = xcore::no_rotation;
            continue;
        }
        offset = glm::angleAxis(angle, glm::normalize(axis));
        active_ = true;
        const glm::quat shown = offset * rotation_in(pose, joint);
        float* x = &pose[joint_offset(joint) + rotation_offset];
        std::tie(x[0], x[lanes], x[2 * lanes], x[3 * lanes]) =
            std::tuple(shown.x, shown.y, shown.z, shown.w);
    }
}

void FlipEasing::reset() {
    if (std::exchange(active_, false)) {
        std::ranges::fill(offsets_, xcore::no_rotation);
    }
}

}  // namespace xanim::detail
