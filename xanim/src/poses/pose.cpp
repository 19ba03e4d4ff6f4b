#include <xanim/pose.hpp>

#include "checks.hpp"
#include "poses/pose_layout.hpp"
#include "simd/kernels.hpp"

#include <bit>

namespace xanim {

using detail::Access;

// A transform's ten floats are in the order in which a pose has them.
using TransformFloats = std::array<float, 10>;

void detail::store_transform(std::span<float> values, std::size_t joint,
                             const xcore::Transform& transform) {
    const auto floats = std::bit_cast<TransformFloats>(
        xcore::Transform{transform.position, glm::normalize(transform.rotation), transform.scale});
    for (std::size_t index = 0; index < floats.size(); ++index) {
        values[joint_offset(joint) + index * lanes] = floats[index];
    }
}

Pose::Pose(const Skeleton& skeleton) : skeleton_(skeleton), values_(Access::data(skeleton).rest) {}

xcore::Transform Pose::transform(std::size_t joint) const {
    const std::size_t first = Access::data(skeleton_).offset_of(joint, Property::position, 0);
    TransformFloats floats{};
    for (std::size_t index = 0; index < floats.size(); ++index) {
        floats[index] = values_[first + index * detail::lanes];
    }
    return std::bit_cast<xcore::Transform>(floats);
}

void Pose::set_transform(std::size_t joint, const xcore::Transform& transform) {
    Access::data(skeleton_).check_transform(joint, transform);
    detail::store_transform(values_, joint, transform);
}

std::span<const float> Pose::morph_weights(std::size_t joint) const {
    const detail::SkeletonData& data = Access::data(skeleton_);
    const std::size_t count = data.at(joint).morph_weights.size();
    return {values_.data() + data.weight_offsets[joint], count};
}

std::span<float> Pose::morph_weights(std::size_t joint) {
    const std::span<const float> weights = std::as_const(*this).morph_weights(joint);
    return {const_cast<float*>(weights.data()), weights.size()};
}

void Pose::reset() {
    values_ = Access::data(skeleton_).rest;
}

void to_model_space(const Pose& pose, std::span<xcore::Affine> matrices) {
    const detail::SkeletonData& skeleton = Access::data(pose.skeleton());
    detail::require_count(matrices.size(), "matrices", skeleton.parents.size(), "joints");
    kernels::model_matrices(Access::values(pose).data(), skeleton.attachments, matrices);
}

}  // namespace xanim
