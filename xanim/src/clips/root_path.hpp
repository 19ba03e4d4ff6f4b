#pragma once

#include <xanim/root_motion.hpp>

namespace xanim::detail {

/// `RootMotion` with the precision to be joined over many loops.
struct Stride {
    glm::dvec3 translation{0.0};
    double yaw = 0.0;

    [[nodiscard]] glm::dvec3 move(const glm::dvec3& point) const;
    /// This, and from where it ends `next`.
    [[nodiscard]] Stride then(const Stride& next) const;
    [[nodiscard]] Stride undone() const;
    [[nodiscard]] Stride scaled(double factor) const {
        return {translation * factor, yaw * factor};
    }
    [[nodiscard]] RootMotion rounded() const { return {translation, static_cast<float>(yaw)}; }
};

/// The way that was taken out of a clip.
struct RootPath {
    struct Key {
        float time;
        glm::vec3 position;  // Of the joint, in the model's space.
        float yaw;           // Since the first key, counting whole turns.

        /// The stride that takes the joint here from `start`.
        [[nodiscard]] Stride since(const Key& start) const;
    };

    std::size_t joint = 0;
    std::vector<Key> keys;  // From the clip's start to its end. Two at one time make a jump.

    /// Times outside the clip count as further loops.
    [[nodiscard]] Stride between(double from, double to) const;
};

}  // namespace xanim::detail
