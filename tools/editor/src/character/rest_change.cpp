#include "character/rest_change.hpp"

#include <xworld/components/identity.hpp>

#include "animation/clip.hpp"
#include "character/nodes.hpp"
#include "mesh/polygon_mesh.hpp"

#include <algorithm>

namespace xeditor {

using xgame::Object;

namespace {

constexpr std::size_t no_joint = SIZE_MAX;

bool has_moved(const NodePose& before, const NodePose& now, Object node) {
    const PosedNode* old = before.find(node);
    const PosedNode* fresh = now.find(node);
    return old != nullptr && fresh != nullptr &&
           (old->local.position != fresh->local.position ||
            old->local.scale != fresh->local.scale ||
            old->local.rotation != fresh->local.rotation ||
            before.parent(node) != now.parent(node));
}

/// Moves a track's keys by what has happened to its node's rest. Tangents are differences, so they
/// get the change without the offset.
void rebase_track(Track& track, const PosedNode& old, const PosedNode& fresh,
                  const xcore::Affine& between_parents) {
    const glm::quat turn =
        glm::normalize(fresh.local.rotation) * glm::inverse(glm::normalize(old.local.rotation));
    glm::vec3 growth(1.0F);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(old.local.scale[axis]) > 1e-6F) {
            growth[axis] = fresh.local.scale[axis] / old.local.scale[axis];
        }
    }
    const auto change = [&](glm::vec4& value, const glm::vec3& from, const glm::vec3& to) {
        glm::vec4 result = value;
        if (track.property == xanim::Property::position) {
            result = {to + xcore::transform_vector(between_parents, glm::vec3(value) - from), 0.0F};
        } else if (track.property == xanim::Property::scale) {
            result = {glm::vec3(value) * growth, 0.0F};
        } else if (track.property == xanim::Property::rotation) {
            const glm::quat turned = turn * glm::quat(value.w, value.x, value.y, value.z);
            result = {turned.x, turned.y, turned.z, turned.w};
        }
        value = xcore::is_finite(result) ? result : value;
    };
    for (xanim::Key& key : track.keys) {
        change(key.value, old.local.position, fresh.local.position);
        change(key.in_tangent, {}, {});
        change(key.out_tangent, {}, {});
    }
}

void rebase_clips(xgame::Objects& objects, const NodePose& before, const NodePose& now) {
    if (std::ranges::none_of(now.nodes(), [&](const PosedNode& node) {
            return has_moved(before, now, node.object);
        })) {
        return;
    }
    for (const Object clip : clips_in(objects)) {
        const std::vector<Track>& tracks = objects.get<const Clip>(clip).tracks;
        for (std::size_t index = 0; index < tracks.size(); ++index) {
            const Object node = tracks[index].node;
            if (has_moved(before, now, node)) {
                rebase_track(
                    objects.get<Clip>(clip).tracks[index], *before.find(node), *now.find(node),
                    inverse_or_identity(now.parent_matrix(node)) * before.parent_matrix(node));
            }
        }
    }
}

/// Gives each vertex the bones that `places` has for its own, and drops those that it lacks.
void renumber_weights(PolygonMesh& mesh, std::span<const std::size_t> places) {
    for (MeshVertex& vertex : mesh.vertices) {
        BoneWeights kept;
        float total = 0.0F;
        for (int slot = 0; slot < 4; ++slot) {
            const std::size_t old = vertex.weights.bones[static_cast<std::size_t>(slot)];
            const float amount = vertex.weights.amounts[slot];
            if (amount > 0.0F && old < places.size() && places[old] != no_joint) {
                total += amount;
                kept = mix_weights(kept, {{static_cast<std::uint16_t>(places[old])}, {1, 0, 0, 0}},
                                   amount / total);
            }
        }
        vertex.weights = kept;
    }
}

/// Gives the mesh the transform that leaves it where it is in `rest`.
void remove_skin(xgame::Objects& objects, const NodePose& rest, Object mesh) {
    const xcore::Transform local =
        xcore::to_transform(inverse_or_identity(NodePose(objects).parent_matrix(mesh)) *
                            mesh_matrix(objects, rest, mesh));
    if (xcore::is_valid(local)) {
        objects.get<xcore::Transform>(mesh) = local;
    }
    renumber_weights(objects.get<PolygonMesh>(mesh), {});
    objects.remove<Skin>(mesh);
}

void repair_skin(xgame::Objects& objects, Object mesh, const NodePose& before, const NodePose& now,
                 bool rebinds) {
    const std::vector<SkinJoint> old = objects.get<const Skin>(mesh).joints;
    std::vector<SkinJoint> joints;
    std::vector<std::size_t> places(old.size(), no_joint);
    bool has_changed = false;
    // Adds a joint that leaves the mesh where that of `from` did.
    const auto add = [&](Object node, const SkinJoint& from, bool is_rebound) {
        const xcore::Affine bind =
            inverse_or_identity(now.matrix(node)) * before.matrix(from.node) * from.inverse_bind;
        joints.push_back({node, is_rebound && xcore::is_finite(bind) ? bind : from.inverse_bind});
        has_changed = has_changed || is_rebound;
    };
    for (std::size_t index = 0; index < old.size(); ++index) {
        const Object node = old[index].node;
        if (now.find(node) != nullptr) {
            places[index] = joints.size();
            add(node, old[index],
                rebinds && before.find(node) != nullptr &&
                    before.matrix(node).rows != now.matrix(node).rows);
        }
    }
    const bool has_lost_joints = joints.size() < old.size();
    for (std::size_t index = 0; index < old.size(); ++index) {
        const Object heir =
            places[index] == no_joint ? bone_above(objects, before, old[index].node) : Object{};
        if (heir) {
            places[index] = static_cast<std::size_t>(
                std::ranges::find(joints, heir, &SkinJoint::node) - joints.begin());
            if (places[index] == joints.size()) {
                add(heir, old[index], true);
            }
        }
    }
    if (joints.empty()) {
        remove_skin(objects, before, mesh);
        return;
    }
    if (has_lost_joints) {
        renumber_weights(objects.get<PolygonMesh>(mesh), places);
    }
    if (has_changed || has_lost_joints) {
        objects.get<Skin>(mesh).joints = std::move(joints);
    }
}

/// Gives back the transform to what needs one, and takes away a skin that has no mesh.
void complete_nodes(xgame::Objects& objects, const NodePose& before) {
    for (const Object object : objects.all()) {
        const bool is_mesh = objects.find<const PolygonMesh>(object) != nullptr;
        const PosedNode* old = before.find(object);
        if (objects.find<const xcore::Transform>(object) == nullptr &&
            (is_mesh || old != nullptr)) {
            objects.add(object, old != nullptr ? old->local : xcore::Transform{});
        }
        if (!is_mesh) {
            objects.remove<Skin>(object);
        }
    }
}

}  // namespace

bool bones_have_moved(const xgame::Objects& objects, const NodePose& before, const NodePose& now) {
    return std::ranges::any_of(now.nodes(), [&](const PosedNode& node) {
        return objects.find<Bone>(node.object) != nullptr && has_moved(before, now, node.object);
    });
}

Object bone_above(const xgame::Objects& objects, const NodePose& rest, Object node) {
    Object above = rest.parent(node);
    while (above && objects.find<Bone>(above) == nullptr) {
        above = rest.parent(above);
    }
    return above;
}

void follow_rest_change(xgame::Objects& objects, const NodePose& before) {
    complete_nodes(objects, before);
    const NodePose now(objects);
    const bool rebinds = bones_have_moved(objects, before, now);
    for (const PosedNode& node : now.nodes()) {
        if (node.parent < 0) {
            objects.remove<xworld::Parent>(node.object);
        }
        if (objects.find<const Skin>(node.object) != nullptr) {
            repair_skin(objects, node.object, before, now, rebinds);
        }
    }
    rebase_clips(objects, before, now);
}

}  // namespace xeditor
