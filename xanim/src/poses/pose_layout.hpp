#pragma once

// A pose is an array of floats. Joints come in groups of eight: first their eight X positions,
// then Y and Z, the rotations' X, Y, Z and W, and the scales. The morph weights follow the last
// group, also padded to eight.
//
// A slot is one property of one group, or eight morph weights. Slots count through all positions,
// then all rotations, all scales and the morph weights. A cover, such as a mask, is an array with
// eight weights for each slot.

#include <xanim/channel.hpp>
#include <xanim/clip.hpp>
#include <xanim/joint_mask.hpp>

#include <xcore/detail/name_index.hpp>

namespace xanim::detail {

inline constexpr std::size_t lanes = 8;
inline constexpr std::size_t group_floats = 10 * lanes;
inline constexpr std::size_t rotation_offset = 3 * lanes;
inline constexpr std::size_t scale_offset = 7 * lanes;

[[nodiscard]] constexpr std::size_t groups_for(std::size_t count) {
    return (count + lanes - 1) / lanes;
}

/// Where a joint's X position is. Its other values follow at steps of `lanes`.
[[nodiscard]] constexpr std::size_t joint_offset(std::size_t joint) {
    return joint / lanes * group_floats + joint % lanes;
}

[[nodiscard]] constexpr int components_of(Property property) {
    if (property == Property::morph_weight) {
        return 1;
    }
    return property == Property::rotation ? 4 : 3;
}

void store_transform(std::span<float> values, std::size_t joint, const xcore::Transform& transform);

struct Attachment {
    std::uint32_t joint;
    std::uint32_t parent;
};

struct SkeletonData {
    std::vector<Joint> joints;
    std::vector<int> parents;
    // Level by level, so that no matrix has to wait for the one before it.
    std::vector<Attachment> attachments;
    std::vector<std::size_t> weight_offsets;  // Where each joint's morph weights start in a pose.
    xcore::CArray<float> rest;
    xcore::CArray<float> identity;  // The difference that changes nothing.
    xcore::detail::NameIndex names;

    [[nodiscard]] std::size_t groups() const { return groups_for(parents.size()); }
    [[nodiscard]] std::size_t slots() const { return rest.size() / lanes - 7 * groups(); }
    /// Where in a cover the property is that starts at `pose_offset`.
    [[nodiscard]] std::size_t cover_index(std::size_t pose_offset) const;

    /// Throws if there is no such joint.
    [[nodiscard]] const Joint& at(std::size_t joint) const;
    /// Throws if there is no such joint or the transform is not valid.
    void check_transform(std::size_t joint, const xcore::Transform& transform) const;
    /// Where the first component of a property is in a pose. Throws if there is no such thing.
    [[nodiscard]] std::size_t offset_of(std::size_t joint, Property property,
                                        std::size_t morph) const;
};

struct MaskData {
    std::optional<Skeleton> skeleton;  // Without one, it is the mask of no joint at all.
    xcore::CArray<float> cover;        // So it starts with a weight for each joint.
};

/// A mask as the kernels take it.
struct MaskView {
    const float* cover = nullptr;  // Null if all joints have `weight`.
    float weight = 1.0F;
};

/// Throws if the mask is for another skeleton.
[[nodiscard]] MaskView view_of(const JointMask& mask, const Skeleton& skeleton);

/// The way from xanim's public classes to what is behind them.
struct Access {
    static const SkeletonData& data(const Skeleton& skeleton) { return *skeleton.data_; }
    static const ClipData& data(const Clip& clip) { return *clip.data_; }
    static const MaskData* data(const JointMask& mask) { return mask.data_.get(); }
    static Clip make_clip(ClipData data);
    static const xcore::CArray<float>& values(const Pose& pose) { return pose.values_; }
    static xcore::CArray<float>& values(Pose& pose) { return pose.values_; }
};

}  // namespace xanim::detail
