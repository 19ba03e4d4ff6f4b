#pragma once

#include <xanim/skeleton.hpp>

#include <xcore/containers/carray.hpp>

namespace xanim {

/// Each joint's transform relative to its parent, and the morph weights.
/// A joint number out of range throws.
class Pose {
public:
    /// The rest pose.
    explicit Pose(const Skeleton& skeleton);

    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }

    [[nodiscard]] xcore::Transform transform(std::size_t joint) const;
    /// Throws if the transform is not valid.
    void set_transform(std::size_t joint, const xcore::Transform& transform);

    /// As many as `Joint::morph_weights` has.
    [[nodiscard]] std::span<const float> morph_weights(std::size_t joint) const;
    [[nodiscard]] std::span<float> morph_weights(std::size_t joint);

    /// Goes back to the rest pose.
    void reset();

private:
    friend struct detail::Access;
    Skeleton skeleton_;
    xcore::CArray<float> values_;
};

/// Gives each joint's matrix relative to the model. Throws unless there is one matrix a joint.
void to_model_space(const Pose& pose, std::span<xcore::Affine> matrices);

}  // namespace xanim
