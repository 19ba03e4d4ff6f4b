#include <xanim/skin.hpp>

#include "checks.hpp"
#include "poses/pose_layout.hpp"
#include "simd/kernels.hpp"

#include <algorithm>
#include <map>

namespace xanim {

using detail::reject;
using detail::require_count;

namespace {

void check_bones(std::span<const Influence> influences, std::size_t bone_count) {
    if (const std::size_t highest = kernels::highest_bone(influences);
        !influences.empty() && highest >= bone_count) {
        reject("a vertex uses bone ", highest, " of a skin that has ", bone_count);
    }
}

void check_joint(std::size_t joint, std::size_t joint_count) {
    if (joint >= joint_count) {
        reject("a bone is on joint ", joint, " of a pose that has ", joint_count);
    }
}

}  // namespace

void make_palette(std::span<const Bone> skin, std::span<const xcore::Affine> model_matrices,
                  std::span<xcore::Affine> palette) {
    require_count(palette.size(), "matrices", skin.size(), "bones");
    for (const Bone& bone : skin) {
        check_joint(bone.joint, model_matrices.size());
    }
    kernels::palette(skin, model_matrices.data(), palette.data());
}

void skin_vertices(std::span<const xcore::Affine> palette, std::span<const Influence> influences,
                   const ConstVertices& source, const Vertices& result) {
    require_count(influences.size(), "influences", source.positions.size(), "positions");
    if (!source.normals.empty()) {
        require_count(source.normals.size(), "normals", source.positions.size(), "positions");
    }
    require_count(result.positions.size(), "results", source.positions.size(), "positions");
    require_count(result.normals.size(), "results", source.normals.size(), "normals");
    check_bones(influences, palette.size());
    kernels::skin(palette, influences, source, result);
}

void skin_vertices(std::span<const xcore::Affine> palette, std::span<const Influence> influences,
                   const Vertices& vertices) {
    skin_vertices(palette, influences, {vertices.positions, vertices.normals}, vertices);
}

// A skinned vertex is a weighted mean of where each of its bones would put it. So it stays within
// any box that holds, for every bone, all the vertices that the bone has a part in.
SkinBounds::SkinBounds(std::span<const Bone> skin, std::span<const Influence> influences,
                       std::span<const glm::vec3> positions) {
    require_count(influences.size(), "influences", positions.size(), "positions");
    check_bones(influences, skin.size());

    std::vector<xcore::Aabb> bone_boxes(skin.size());
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        for (int slot = 0; slot < 4; ++slot) {
            if (influences[vertex].weights[slot] > 0.0F) {
                const std::size_t bone = influences[vertex].bones[slot];
                bone_boxes[bone].add(
                    xcore::transform_point(skin[bone].inverse_bind, positions[vertex]));
            }
        }
    }

    std::multimap<std::size_t, std::size_t> bones_by_joint;
    for (std::size_t bone = 0; bone < skin.size(); ++bone) {
        if (!bone_boxes[bone].empty()) {
            check_joint(skin[bone].joint, UINT32_MAX);
            bones_by_joint.emplace(skin[bone].joint, bone);
        }
    }
    while (bones_by_joint.size() % detail::lanes != 0) {
        bones_by_joint.insert(*bones_by_joint.rbegin());
    }
    const std::size_t count = bones_by_joint.size();
    boxes_.resize(9 * count);
    for (const auto& [joint, bone] : bones_by_joint) {
        for (int axis = 0; axis < 3; ++axis) {
            float* values = &boxes_[axis * count + joints_.size()];
            values[0] = bone_boxes[bone].center()[axis];
            values[3 * count] = bone_boxes[bone].half_size()[axis];
            values[6 * count] = glm::length(glm::vec3(skin[bone].inverse_bind.rows[axis]));
        }
        joints_.push_back(static_cast<std::uint32_t>(joint));
    }
}

xcore::Aabb SkinBounds::in_pose(std::span<const xcore::Affine> model_matrices, float margin) const {
    if (joints_.empty()) {
        return {};
    }
    check_joint(joints_.back(), model_matrices.size());
    return kernels::bounds(joints_, boxes_.data(), model_matrices.data(), margin);
}

}  // namespace xanim
