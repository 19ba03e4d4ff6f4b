// glTF has joints but no bones, so their tips are guessed. A bone points at the child that lies
// along the axis which the skeleton's other bones point along, or else at its only child or at the
// first that has no side. Any other bone reaches as far as the vertices that it moves.

#include "character/nodes.hpp"
#include "mesh/polygon_mesh.hpp"

#include <algorithm>

namespace xeditor {

namespace {

/// What is known of one node, in its own space.
struct TipEvidence {
    bool is_joint = false;
    bool has_weights = false;
    std::vector<glm::vec3> children{};
    std::optional<glm::vec3> middle_child{};
    std::vector<glm::vec3> vertices{};  ///< Those that it moves most.
};

void add_skin_evidence(const NodePose& rest, const Skin& skin, const PolygonMesh& mesh,
                       std::vector<TipEvidence>& evidence) {
    std::vector<TipEvidence*> by_joint;
    for (const SkinJoint& joint : skin.joints) {
        const auto place = rest.index_of(joint.node);
        by_joint.push_back(place ? &evidence[*place] : nullptr);
        if (place) {
            evidence[*place].is_joint = true;
        }
    }
    for (const MeshVertex& vertex : mesh.vertices) {
        for (int slot = 0; slot < 4; ++slot) {
            const std::size_t joint = vertex.weights.bones[static_cast<std::size_t>(slot)];
            const float amount = vertex.weights.amounts[slot];
            if (amount <= 0.0F || joint >= by_joint.size() || by_joint[joint] == nullptr) {
                continue;
            }
            by_joint[joint]->has_weights = true;
            if (amount > 0.4F) {
                by_joint[joint]->vertices.push_back(
                    xcore::transform_point(skin.joints[joint].inverse_bind, vertex.position));
            }
        }
    }
}

std::vector<TipEvidence> gather_tip_evidence(const xgame::Objects& objects, const NodePose& rest) {
    std::vector<TipEvidence> evidence(rest.nodes().size());
    for (const PosedNode& node : rest.nodes()) {
        const auto* skin = objects.find<Skin>(node.object);
        const auto* mesh = objects.find<PolygonMesh>(node.object);
        if (skin != nullptr && mesh != nullptr) {
            add_skin_evidence(rest, *skin, *mesh, evidence);
        }
    }
    for (std::size_t index = 0; index < evidence.size(); ++index) {
        const PosedNode& node = rest.nodes()[index];
        if (node.parent < 0 || glm::length(node.local.position) < 1e-7F) {
            continue;
        }
        // Blender marks the tip of a last bone with an empty, which is no joint.
        TipEvidence& above = evidence[static_cast<std::size_t>(node.parent)];
        if (evidence[index].is_joint || node_name(objects, node.object).ends_with("_end")) {
            above.children.push_back(node.local.position);
            if (!above.middle_child && opposite_name(node_name(objects, node.object)).empty()) {
                above.middle_child = node.local.position;
            }
        }
    }
    return evidence;
}

/// Returns the axis that most children lie along, or zero if there is no such habit.
glm::vec3 usual_bone_axis(std::span<const TipEvidence> evidence) {
    std::array<int, 6> votes{};
    int voters = 0;
    for (const TipEvidence& joint : evidence) {
        if (joint.is_joint && joint.children.size() == 1) {
            const glm::vec3 way = glm::normalize(joint.children[0]);
            ++voters;
            for (std::size_t axis = 0; axis < 6; ++axis) {
                const float along =
                    way[static_cast<int>(axis / 2)] * (axis % 2 == 0 ? 1.0F : -1.0F);
                votes[axis] += along > 0.98F ? 1 : 0;
            }
        }
    }
    const auto best = static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
    glm::vec3 axis(0.0F);
    if (votes[best] * 2 > voters) {
        axis[static_cast<int>(best / 2)] = best % 2 == 0 ? 1.0F : -1.0F;
    }
    return axis;
}

/// `onward` is the unit direction to prefer, and `usual_length` serves if nothing else does.
glm::vec3 guess_tip(const TipEvidence& joint, const glm::vec3& onward, float usual_length) {
    glm::vec3 best = joint.middle_child.value_or(glm::vec3(0.0F));
    float alignment = joint.children.size() == 1 ? -2.0F : 0.9F;
    for (const glm::vec3& child : joint.children) {
        if (const float along = glm::dot(glm::normalize(child), onward); along > alignment) {
            alignment = along;
            best = child;
        }
    }
    if (best != glm::vec3(0.0F)) {
        return best;
    }
    float reach = 0.0F;
    for (const glm::vec3& point : joint.children.empty() ? joint.vertices : joint.children) {
        reach = std::max(reach, 0.9F * glm::dot(point, onward));
    }
    return onward * (reach > 0.2F * usual_length ? reach : usual_length);
}

}  // namespace

void add_missing_bones(xgame::Objects& objects) {
    const NodePose rest(objects);
    const std::vector<TipEvidence> evidence = gather_tip_evidence(objects, rest);
    const glm::vec3 axis = usual_bone_axis(evidence);

    std::vector<float> lengths;  // In the model.
    for (std::size_t index = 0; index < evidence.size(); ++index) {
        for (const glm::vec3& child : evidence[index].children) {
            lengths.push_back(
                glm::length(xcore::transform_vector(rest.nodes()[index].matrix, child)));
        }
    }
    std::ranges::sort(lengths);
    const float usual_length = lengths.empty() ? 0.2F : 0.5F * lengths[lengths.size() / 2];

    for (std::size_t index = 0; index < evidence.size(); ++index) {
        const PosedNode& node = rest.nodes()[index];
        if (!evidence[index].is_joint || objects.find<const Bone>(node.object) != nullptr) {
            continue;
        }
        glm::vec3 onward = axis;
        if (onward == glm::vec3(0.0F)) {
            const glm::vec3 way =
                glm::inverse(glm::normalize(node.local.rotation)) * node.local.position;
            onward = glm::length(way) > 1e-7F ? glm::normalize(way) : glm::vec3(0, 1, 0);
        }
        const float scale = glm::length(xcore::transform_vector(node.matrix, onward));
        const glm::vec3 tip =
            guess_tip(evidence[index], onward, usual_length / std::max(scale, 1e-6F));
        objects.add(node.object,
                    Bone{xcore::is_finite(tip) ? tip : Bone{}.tip, evidence[index].has_weights});
    }
}

}  // namespace xeditor
