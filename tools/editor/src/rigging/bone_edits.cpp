#include "rigging/bone_edits.hpp"

#include <xworld/components/identity.hpp>

#include "character/bone_shapes.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

namespace xeditor {

using xgame::Object;

namespace {

constexpr glm::vec3 across_x{-1.0F, 1.0F, 1.0F};

/// Sets a node's rest from where it should be in the model.
void place_node(xgame::Objects& objects, Object node, const xcore::Affine& parent,
                const xcore::Affine& matrix) {
    xcore::Transform local = xcore::to_transform(inverse_or_identity(parent) * matrix);
    if (!xcore::is_valid(local)) {
        xcore::reject("'", node_name(objects, node), "' cannot be placed there");
    }
    auto& stored = objects.get<xcore::Transform>(node);
    if (glm::distance(local.scale, stored.scale) < 1e-4F * glm::length(stored.scale)) {
        local.scale = stored.scale;
    }
    stored = local;
}

enum class EndMotion { none, direct, mirrored };

struct MovingBone : BoneShape {
    glm::vec3 local_tip{0.0F};
    bool is_whole = false;
    EndMotion head_motion = EndMotion::none;
    EndMotion tip_motion = EndMotion::none;

    [[nodiscard]] bool is_at(const glm::vec3& end, const glm::vec3& other) const {
        return glm::distance(end, other) <= 2e-3F * glm::distance(head, tip);
    }
};

using MovingBones = std::map<Object, MovingBone>;

/// A head that is at its parent's tip is one joint with that, and so with its siblings' heads.
void join_ends(MovingBones& bones) {
    for (int pass = 0; pass < 2; ++pass) {
        for (auto& [object, bone] : bones) {
            const auto parent = bones.find(bone.parent);
            if (parent != bones.end() && bone.is_at(bone.head, parent->second.tip)) {
                EndMotion& above = parent->second.tip_motion;
                above = above == EndMotion::none ? bone.head_motion : above;
                bone.head_motion = above;
            }
        }
    }
}

void mirror_ends(const xgame::Objects& objects, const NodePose& rest, MovingBones& bones) {
    for (const auto& [object, bone] : bones) {
        const auto found = bones.find(opposite_node(objects, rest, object));
        if (found == bones.end() || found->first == object) {
            continue;
        }
        MovingBone& twin = found->second;
        if (bone.head_motion == EndMotion::direct && twin.head_motion == EndMotion::none &&
            twin.is_at(twin.head, across_x * bone.head)) {
            twin.head_motion = EndMotion::mirrored;
        }
        if (bone.tip_motion == EndMotion::direct && twin.tip_motion == EndMotion::none &&
            twin.is_at(twin.tip, across_x * bone.tip)) {
            twin.tip_motion = EndMotion::mirrored;
            twin.is_whole = bone.is_whole;
        }
    }
}

/// Turns a bone by the least that points it at its new tip, and returns its matrix in the model.
xcore::Affine refit_bone(xgame::Objects& objects, const MovingBone& bone, const xcore::Affine& old,
                         const TransformDelta& delta) {
    const auto moved = [&](const glm::vec3& end, EndMotion motion) {
        const glm::vec3 side = motion == EndMotion::mirrored ? across_x : glm::vec3(1.0F);
        return motion == EndMotion::none ? end : side * delta.apply(side * end);
    };
    const glm::vec3 head = moved(bone.head, bone.head_motion);
    const glm::vec3 along = moved(bone.tip, bone.tip_motion) - head;
    glm::quat turn = bone.is_whole ? delta.rotation : xcore::no_rotation;
    if (bone.tip_motion == EndMotion::mirrored) {
        turn = {turn.w, turn.x, -turn.y, -turn.z};
    }
    const float growth = glm::length(along) / glm::distance(bone.head, bone.tip);
    if (growth > 1e-6F && xcore::is_finite(bone.local_tip * growth)) {
        turn = glm::quat(turn * glm::normalize(bone.tip - bone.head), glm::normalize(along)) * turn;
        objects.get<Bone>(bone.object).tip = bone.local_tip * growth;
    }
    return xcore::to_affine(xcore::Transform{head, turn}) *
           xcore::to_affine(xcore::Transform{-bone.head}) * old;
}

}  // namespace

Object add_bone(xgame::Objects& objects, std::string_view name, const glm::vec3& head,
                const glm::vec3& tip, Object parent) {
    const float length = glm::distance(head, tip);
    const NodePose rest(objects);
    if (length < 1e-7F || !std::isfinite(length)) {
        xcore::reject("a bone's tip must be apart from its head");
    }
    if (parent && rest.find(parent) == nullptr) {
        xcore::reject("only a bone, a mesh or an empty can be a bone's parent");
    }
    // X stays as near to the model's as it can, so that a limb bends about it.
    const glm::vec3 y = (tip - head) / length;
    const glm::vec3 x = glm::normalize(std::abs(y.x) < 0.99F ? glm::vec3(1, 0, 0) - y.x * y
                                                             : glm::cross(y, glm::vec3(0, 0, 1)));
    const glm::vec3 scale(std::cbrt(std::abs(xcore::determinant(rest.matrix(parent)))));
    const Object bone = add_node(objects, name, {}, parent);
    place_node(objects, bone, rest.matrix(parent),
               xcore::to_affine(xcore::Transform{
                   head, glm::quat_cast(glm::mat3(x, y, glm::cross(x, y))), scale}));
    objects.add(bone, Bone{xcore::transform_point(
                          inverse_or_identity(NodePose(objects).matrix(bone)), tip)});
    return bone;
}

Object mirror_bone(xgame::Objects& objects, Object bone) {
    const NodePose rest(objects);
    const Bone original = objects.get<const Bone>(bone);
    const glm::vec3 head = rest.matrix(bone).position();
    const glm::vec3 tip = xcore::transform_point(rest.matrix(bone), original.tip);
    if (std::abs(head.x) + std::abs(tip.x) <= 2e-3F * glm::distance(head, tip)) {
        return {};
    }
    std::string name = node_name(objects, bone);
    if (opposite_name(name).empty()) {
        objects.add(bone, xworld::Name{});
        name = unused_node_name(objects, name + (head.x + tip.x > 0.0F ? ".L" : ".R"));
        objects.add(bone, xworld::Name{name});
    }
    Object twin = opposite_node(objects, rest, bone);
    if (twin == bone) {
        twin = add_node(objects, opposite_name(name), {},
                        opposite_node(objects, rest, rest.parent(bone)));
    }
    const xcore::Affine flip = xcore::to_affine(xcore::Transform{.scale = across_x});
    const xcore::Affine matrix = flip * rest.matrix(bone) * flip;
    place_node(objects, twin, NodePose(objects).parent_matrix(twin), matrix);
    objects.add(twin, Bone{across_x * original.tip, original.deforms});
    for (const PosedNode& node : rest.nodes()) {
        if (rest.parent(node.object) == twin) {
            place_node(objects, node.object, matrix, node.matrix);
        }
    }
    return twin;
}

TransformFunction start_moving_bones(xgame::Objects& objects, std::span<const Object> bones,
                                     BonePart part, bool is_symmetric) {
    const NodePose rest(objects);
    MovingBones moving;
    for (const BoneShape& shape : bone_shapes(objects, rest)) {
        MovingBone& bone =
            moving[shape.object] = {shape, objects.get<const Bone>(shape.object).tip};
        if (std::ranges::count(bones, shape.object) > 0) {
            bone.is_whole = part == BonePart::whole;
            bone.head_motion = part != BonePart::tip ? EndMotion::direct : EndMotion::none;
            bone.tip_motion = part != BonePart::head ? EndMotion::direct : EndMotion::none;
        }
    }
    join_ends(moving);
    if (is_symmetric) {
        mirror_ends(objects, rest, moving);
        join_ends(moving);
    }
    std::erase_if(moving, [](const auto& entry) {
        return entry.second.head_motion == EndMotion::none &&
               entry.second.tip_motion == EndMotion::none;
    });

    return [&objects, rest, moving](const TransformDelta& delta) {
        NodePose placed = rest;
        for (PosedNode& node : placed.nodes()) {
            const auto bone = moving.find(node.object);
            if (bone != moving.end()) {
                node.matrix = refit_bone(objects, bone->second, node.matrix, delta);
            }
            if (bone != moving.end() || moving.contains(rest.parent(node.object))) {
                place_node(objects, node.object, placed.parent_matrix(node.object), node.matrix);
            }
        }
    };
}

}  // namespace xeditor
