// Chooses a ragdoll's bones from the shape of a skeleton, since names differ from rig to rig. The
// hips are the first joint off the ground on the way to most of the skeleton. Below them a joint is
// a bone if enough hangs from it, and it is far enough from the last bone or starts a limb.

#include "ragdoll_bones.hpp"

#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "collision/convex/vector.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

using Bone = RagdollLayout::Bone;
using Joints = std::span<const xanim::Joint>;

// The lengths of what hangs from each joint.
struct SkeletonMeasures {
    SkeletonMeasures(Joints joints, std::span<const xcore::Affine> rest)
        : reach(joints.size()), total(joints.size()), limbs(joints.size()) {
        for (std::size_t joint = joints.size(); joint-- > 0;) {
            bounds.add(rest[joint].position());
            if (const int parent = joints[joint].parent; parent >= 0) {
                const float length = glm::distance(rest[joint].position(), rest[parent].position());
                reach[parent] = glm::max(reach[parent], reach[joint] + length);
                total[parent] += total[joint] + length;
            }
        }
        const glm::vec3 half = bounds.half_size();
        least = 0.2F * glm::max(half.x, glm::max(half.y, half.z));
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            if (joints[joint].parent >= 0 && reach[joint] >= least) {
                ++limbs[joints[joint].parent];
            }
        }
    }

    std::vector<float> reach;  // The longest chain.
    std::vector<float> total;  // All chains together.
    std::vector<int> limbs;    // The children that reach far enough for a bone.
    xcore::Aabb bounds;
    float least = 0.0F;  // The shortest bone, which is a tenth of the skeleton's size.
};

int heaviest_child(Joints joints, const SkeletonMeasures& measures, int parent) {
    int best = -1;
    for (int joint = parent + 1; joint < static_cast<int>(joints.size()); ++joint) {
        if (joints[joint].parent == parent &&
            (best < 0 || measures.total[joint] > measures.total[best])) {
            best = joint;
        }
    }
    return best;
}

int find_hips(Joints joints, std::span<const xcore::Affine> rest,
              const SkeletonMeasures& measures) {
    int hips = heaviest_child(joints, measures, -1);
    for (;;) {
        const int child = heaviest_child(joints, measures, hips);
        const glm::vec3 position = rest[hips].position();
        const bool is_on_ground = glm::length(position) < measures.least &&
                                  position.y < measures.bounds.lower.y + 2 * measures.least;
        if (child < 0 || !is_on_ground || measures.reach[child] < measures.least) {
            return hips;
        }
        hips = child;
    }
}

// A head is often the last joint of its chain, so its length is not in the skeleton.
bool is_head(std::string name) {
    std::ranges::transform(name, name.begin(),
                           [](char each) { return static_cast<char>(each | ' '); });
    return name.ends_with("head");
}

void choose_bones(RagdollLayout& layout, Joints joints, const SkeletonMeasures& measures,
                  const std::vector<std::optional<RagdollBone>>& named, bool is_automatic) {
    const int hips = find_hips(joints, layout.rest, measures);
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const int parent = joints[joint].parent;
        const int above = parent >= 0 ? layout.bone_of[parent] : -1;
        const glm::vec3 start = layout.rest[joint].position();
        bool is_bone = is_automatic ? static_cast<int>(joint) == hips : named[joint].has_value();
        if (is_automatic && above >= 0) {
            const bool is_apart =
                measures.limbs[parent] > 1 ||
                glm::distance(start, layout.bones[above].start) >= 0.6F * measures.least;
            is_bone = (measures.reach[joint] >= measures.least && is_apart) ||
                      is_head(joints[joint].name);
        }
        layout.bone_of[joint] = is_bone ? static_cast<int>(layout.bones.size()) : above;
        if (is_bone) {
            layout.bones.push_back(
                {named[joint].value_or(RagdollBone{}), joint, above, start, start});
        }
    }
}

// A bone ends amid the bones that hang from it, or else at its furthest joint.
void find_ends(RagdollLayout& layout, float least, bool finds_hinges) {
    std::vector<int> children(layout.bones.size());
    for (const Bone& bone : layout.bones) {
        if (bone.parent >= 0) {
            Bone& parent = layout.bones[bone.parent];
            parent.end += (bone.start - parent.end) / static_cast<float>(++children[bone.parent]);
        }
    }
    for (std::size_t joint = 0; joint < layout.rest.size(); ++joint) {
        if (const int index = layout.bone_of[joint]; index >= 0 && children[index] == 0) {
            Bone& bone = layout.bones[index];
            const glm::vec3 position = layout.rest[joint].position();
            if (glm::distance(position, bone.start) > glm::distance(bone.end, bone.start)) {
                bone.end = position;
            }
        }
    }
    for (std::size_t index = 0; index < layout.bones.size(); ++index) {
        Bone& bone = layout.bones[index];
        bone.is_last = children[index] == 0;
        bone.radius = least * (children[index] > 1 ? 0.75F : 0.4F);
        if (bone.parent < 0) {
            continue;
        }
        const Bone& parent = layout.bones[bone.parent];
        if (children[index] == 0 && glm::distance(bone.start, bone.end) < least / 2) {
            bone.end += glm::vec3(unit_or(bone.start - parent.start, up)) * least;
            bone.radius = least * 0.6F;
        } else if (finds_hinges) {
            // The second bone of a limb is a knee or an elbow.
            bone.options.is_hinge = children[index] <= 1 && children[bone.parent] == 1 &&
                                    parent.parent >= 0 && children[parent.parent] > 1;
        }
    }
}

// Some rigs hang feet or legs from the root, beside the hips. The nearest bone takes each along, or
// they would stay behind.
void find_carriers(RagdollLayout& layout, Joints joints) {
    std::vector<bool> is_above_hips(joints.size());
    for (int joint = joints[layout.bones.front().joint].parent; joint >= 0;
         joint = joints[joint].parent) {
        is_above_hips[joint] = true;
    }
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const int parent = joints[joint].parent;
        if (layout.bone_of[joint] >= 0 || is_above_hips[joint] ||
            (parent >= 0 && !is_above_hips[parent])) {
            continue;
        }
        const auto distance = [point = layout.rest[joint].position()](const Bone& bone) {
            const glm::vec3 along = bone.end - bone.start;
            const float share =
                glm::dot(point - bone.start, along) / glm::max(glm::dot(along, along), FLT_MIN);
            return glm::distance(point, bone.start + along * glm::clamp(share, 0.0F, 1.0F));
        };
        layout.carrier_of[joint] = static_cast<int>(
            std::ranges::min_element(layout.bones, {}, distance) - layout.bones.begin());
    }
}

}  // namespace

RagdollLayout::RagdollLayout(const xanim::Skeleton& skeleton, const RagdollOptions& options)
    : rest(skeleton.size()), bone_of(skeleton.size(), -1), carrier_of(bone_of) {
    std::vector<std::optional<RagdollBone>> named(skeleton.size());
    for (const RagdollBone& bone : options.bones) {
        check_size(bone.radius.value_or(0.0F), "a bone's radius");
        named[skeleton.index_of(bone.joint)] = bone;
    }
    to_model_space(xanim::Pose(skeleton), rest);
    const SkeletonMeasures measures(skeleton.joints(), rest);
    if (skeleton.size() < 2 || measures.least < 1e-6F) {
        xcore::reject("a ragdoll needs a skeleton whose joints are not all in one place");
    }
    choose_bones(*this, skeleton.joints(), measures, named, options.bones.empty());
    find_ends(*this, measures.least, options.bones.empty());
    if (options.bones.empty()) {
        find_carriers(*this, skeleton.joints());
    }
}

}  // namespace xgame::detail
