#include <xanim/skeleton.hpp>

#include "checks.hpp"
#include "poses/pose_layout.hpp"

#include <algorithm>

namespace xanim {

using detail::reject;
using detail::SkeletonData;

namespace {

void check_joint(const Joint& joint, std::size_t index) {
    if (joint.parent < -1 || joint.parent >= static_cast<int>(index)) {
        reject("joint ", index, " ('", joint.name, "') has the parent ", joint.parent,
               ", which is not an earlier joint");
    }
    const auto is_finite = [](float weight) { return std::isfinite(weight); };
    if (!xcore::is_valid(joint.rest) || !std::ranges::all_of(joint.morph_weights, is_finite)) {
        reject("the rest pose of joint ", index, " ('", joint.name, "') is not finite");
    }
}

std::vector<detail::Attachment> attachments_by_level(std::span<const int> parents) {
    std::vector<detail::Attachment> attachments;
    std::vector<int> levels(parents.size());
    for (std::uint32_t joint = 0; joint < parents.size(); ++joint) {
        if (const int parent = parents[joint]; parent >= 0) {
            levels[joint] = levels[parent] + 1;
            attachments.push_back({joint, static_cast<std::uint32_t>(parent)});
        }
    }
    std::ranges::sort(attachments, {}, [&](const detail::Attachment& attachment) {
        return std::pair(levels[attachment.joint], attachment.joint);
    });
    return attachments;
}

}  // namespace

const Joint& SkeletonData::at(std::size_t joint) const {
    if (joint >= joints.size()) {
        reject("there is no joint ", joint, " in a skeleton of ", joints.size());
    }
    return joints[joint];
}

void SkeletonData::check_transform(std::size_t joint, const xcore::Transform& transform) const {
    const Joint& target = at(joint);
    if (!xcore::is_valid(transform)) {
        reject("the transform for joint ", joint, " ('", target.name, "') is not finite");
    }
}

std::size_t SkeletonData::offset_of(std::size_t joint, Property property, std::size_t morph) const {
    const Joint& target = at(joint);
    switch (property) {
    case Property::position:
        return joint_offset(joint);
    case Property::rotation:
        return joint_offset(joint) + rotation_offset;
    case Property::scale:
        return joint_offset(joint) + scale_offset;
    case Property::morph_weight:
        break;
    }
    if (morph >= target.morph_weights.size()) {
        reject("'", target.name, "' has ", target.morph_weights.size(),
               " morph weights, so none is number ", morph);
    }
    return weight_offsets[joint] + morph;
}

std::size_t SkeletonData::cover_index(std::size_t pose_offset) const {
    if (pose_offset >= groups() * group_floats) {
        return pose_offset - 7 * groups() * lanes;
    }
    const std::size_t property = pose_offset % group_floats / rotation_offset;
    return (property * groups() + pose_offset / group_floats) * lanes + pose_offset % lanes;
}

Skeleton::Skeleton() : Skeleton(std::vector<Joint>()) {}

Skeleton::Skeleton(std::vector<Joint> joints) {
    if (joints.size() > max_joints) {
        xcore::fail(xcore::ErrorCode::too_large, "the skeleton has ", joints.size(),
                    " joints; the limit is ", max_joints);
    }
    auto data = std::make_shared<SkeletonData>();
    const std::size_t groups = detail::groups_for(joints.size());
    data->rest.resize(groups * detail::group_floats);
    for (std::size_t index = 0; index < groups * detail::lanes; ++index) {
        detail::store_transform(data->rest, index, {});
    }
    data->identity = data->rest;
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const Joint& joint = joints[index];
        check_joint(joint, index);
        detail::store_transform(data->rest, index, joint.rest);
        data->parents.push_back(joint.parent);
        data->names.push_back(joint.name);
        data->weight_offsets.push_back(data->rest.size());
        data->rest.append(joint.morph_weights);
    }
    data->rest.resize(detail::groups_for(data->rest.size()) * detail::lanes);
    data->identity.resize(data->rest.size());
    data->joints = std::move(joints);
    data->attachments = attachments_by_level(data->parents);
    data_ = std::move(data);
}

std::span<const Joint> Skeleton::joints() const {
    return data_->joints;
}

std::optional<std::size_t> Skeleton::find(std::string_view name) const {
    return data_->names.find(name);
}

std::size_t Skeleton::index_of(std::string_view name) const {
    return data_->names.at(name, "joint");
}

}  // namespace xanim
