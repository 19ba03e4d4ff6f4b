#pragma once

#include <xanim/skeleton.hpp>

namespace xanim {

namespace detail {
struct MaskData;
}

/// A weight from 0 to 1 for each joint, which also covers the joint's morph weights.
/// Immutable and cheap to copy. An unknown name throws and lists the nearest ones.
class JointMask {
public:
    /// Every joint of any skeleton, in full.
    JointMask() = default;
    /// Throws unless there is one weight from 0 to 1 for each joint.
    JointMask(const Skeleton& skeleton, std::span<const float> weights);

    /// A joint and all below it. The weight rises evenly over the first `soft_levels` levels of
    /// the tree: with 2, the joint has 1/3, its children 2/3 and the rest 1.
    [[nodiscard]] static JointMask below(const Skeleton& skeleton, std::string_view joint,
                                         std::size_t soft_levels = 0);
    /// One joint, without those below it.
    [[nodiscard]] static JointMask only(const Skeleton& skeleton, std::string_view joint);

    /// Throws if there is no such joint.
    [[nodiscard]] float weight(std::size_t joint) const;

    /// The greater of each two weights. Throws if the skeletons differ.
    [[nodiscard]] JointMask operator|(const JointMask& other) const;
    /// The lesser of each two weights. Throws if the skeletons differ.
    [[nodiscard]] JointMask operator&(const JointMask& other) const;
    /// One minus each weight.
    [[nodiscard]] JointMask operator~() const;

private:
    friend struct detail::Access;
    std::shared_ptr<const detail::MaskData> data_;  // Null for every joint.
};

}  // namespace xanim
