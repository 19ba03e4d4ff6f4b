#include <xanim/joint_mask.hpp>

#include "checks.hpp"
#include "poses/pose_layout.hpp"

namespace xanim {

using detail::Access;
using detail::MaskData;

namespace {

// Null for the masks of every joint and of none, which fit any skeleton.
const Skeleton* skeleton_of(const JointMask& mask) {
    const MaskData* data = Access::data(mask);
    if (data == nullptr) {
        return nullptr;
    }
    const std::optional<Skeleton>& skeleton = data->skeleton;
    return skeleton ? &*skeleton : nullptr;
}

}  // namespace

detail::MaskView detail::view_of(const JointMask& mask, const Skeleton& skeleton) {
    const Skeleton* own = skeleton_of(mask);
    if (own == nullptr) {
        return {.weight = mask.weight(0)};
    }
    require_skeleton(*own, skeleton, "the mask");
    return {.cover = Access::data(mask)->cover.data()};
}

JointMask::JointMask(const Skeleton& skeleton, std::span<const float> weights) {
    detail::require_count(weights.size(), "weights", skeleton.size(), "joints");
    const detail::SkeletonData& layout = Access::data(skeleton);
    xcore::CArray<float> cover;
    cover.resize(layout.slots() * detail::lanes);
    for (std::size_t joint = 0; joint < weights.size(); ++joint) {
        const float weight = weights[joint];
        if (std::isnan(weight) || weight < 0.0F || weight > 1.0F) {
            detail::reject("the mask's weight for '", layout.joints[joint].name, "' is ", weight);
        }
        for (const Property property : {Property::position, Property::rotation, Property::scale}) {
            cover[layout.cover_index(layout.offset_of(joint, property, 0))] = weight;
        }
        for (std::size_t morph = 0; morph < layout.joints[joint].morph_weights.size(); ++morph) {
            cover[layout.cover_index(layout.weight_offsets[joint] + morph)] = weight;
        }
    }
    data_ = std::make_shared<const MaskData>(MaskData{skeleton, std::move(cover)});
}

JointMask JointMask::below(const Skeleton& skeleton, std::string_view joint,
                           std::size_t soft_levels) {
    const std::size_t top = skeleton.index_of(joint);
    std::vector<float> levels(skeleton.size());
    levels[top] = 1.0F;
    for (std::size_t index = top + 1; index < levels.size(); ++index) {
        if (const int parent = skeleton.joints()[index].parent;
            parent >= 0 && levels[parent] > 0.0F) {
            levels[index] = levels[parent] + 1.0F;
        }
    }
    for (float& level : levels) {
        level = std::min(level / (static_cast<float>(soft_levels) + 1.0F), 1.0F);
    }
    return {skeleton, levels};
}

JointMask JointMask::only(const Skeleton& skeleton, std::string_view joint) {
    std::vector<float> weights(skeleton.size());
    weights[skeleton.index_of(joint)] = 1.0F;
    return {skeleton, weights};
}

float JointMask::weight(std::size_t joint) const {
    const Skeleton* skeleton = skeleton_of(*this);
    if (skeleton == nullptr) {
        return data_ ? 0.0F : 1.0F;
    }
    const detail::SkeletonData& layout = Access::data(*skeleton);
    return data_->cover[layout.cover_index(layout.offset_of(joint, Property::position, 0))];
}

JointMask JointMask::operator|(const JointMask& other) const {
    const Skeleton* skeleton = skeleton_of(*this);
    if (skeleton == nullptr) {
        return data_ ? other : *this;
    }
    if (const Skeleton* others = skeleton_of(other)) {
        detail::require_skeleton(*others, *skeleton, "the mask");
    }
    std::vector<float> weights(skeleton->size());
    for (std::size_t joint = 0; joint < weights.size(); ++joint) {
        weights[joint] = std::max(weight(joint), other.weight(joint));
    }
    return {*skeleton, weights};
}

JointMask JointMask::operator&(const JointMask& other) const {
    return ~(~*this | ~other);
}

JointMask JointMask::operator~() const {
    const Skeleton* skeleton = skeleton_of(*this);
    if (skeleton == nullptr) {
        JointMask opposite;
        opposite.data_ = data_ ? nullptr : std::make_shared<const MaskData>();
        return opposite;
    }
    std::vector<float> weights(skeleton->size());
    for (std::size_t joint = 0; joint < weights.size(); ++joint) {
        weights[joint] = 1.0F - weight(joint);
    }
    return {*skeleton, weights};
}

}  // namespace xanim
