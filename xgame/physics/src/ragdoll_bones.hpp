#pragma once

#include <xgame/physics/ragdoll.hpp>

namespace xgame::detail {

/// The capsules of a ragdoll, in the model's space at rest.
struct RagdollLayout {
    struct Bone {
        RagdollBone options;
        std::size_t joint = 0;
        int parent = -1;  ///< An earlier bone.
        glm::vec3 start{0.0F};
        glm::vec3 end{0.0F};
        float radius = 0.0F;  ///< A guess, for when there are no triangles.
        bool is_last = false;
    };

    /// Throws if the skeleton has no length, or lacks a joint that the options name.
    RagdollLayout(const xanim::Skeleton& skeleton, const RagdollOptions& options);

    std::vector<xcore::Affine> rest;  ///< Each joint's matrix.
    std::vector<Bone> bones;
    std::vector<int> bone_of;  ///< The bone that each joint goes with, or -1.
    /// The bone that takes along a joint which does not hang from the hips, or -1.
    std::vector<int> carrier_of;
};

}  // namespace xgame::detail
