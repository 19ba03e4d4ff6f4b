#include <xcore/error.hpp>

#include "assets/model_data.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

std::vector<float> morph_reach(const Mesh& mesh) {
    std::vector<float> reach;
    for (const Tile& tile : mesh.tiles()) {
        reach.resize(std::max(reach.size(), tile.morph_targets.size()));
        for (std::size_t target = 0; target < tile.morph_targets.size(); ++target) {
            for (const glm::vec3& move : tile.morph_targets[target].positions) {
                reach[target] = std::max(reach[target], glm::length(move));
            }
        }
    }
    return reach;
}

// Where a node goes, leaving aside what it draws.
PartPlan plan_place(std::size_t index, const ModelData& model) {
    const ModelNode& node = model.nodes[index];
    if (model.joints[index] >= 0) {
        return {.parent = node.parent, .follows = Follows::own_joint, .joint = model.joints[index]};
    }
    const int parent_joint = node.parent >= 0 ? model.joints[node.parent] : -1;
    return {.parent = node.parent,
            .follows = parent_joint >= 0 ? Follows::parent_joint : Follows::parent,
            .joint = parent_joint,
            .transform = node.transform};
}

void plan_mesh(std::size_t index, const ModelData& model, PartPlan& part) {
    const ModelNode& node = model.nodes[index];
    part.eager = true;
    part.mesh = node.mesh;
    part.skin = node.skin;
    if (!node.morph_weights.empty()) {
        part.morph_joint = model.joints[index];
        part.morph_reach = morph_reach(model.meshes[node.mesh]);
    }
    if (node.skin >= 0) {
        plan_skinning(model.meshes[node.mesh], model.skins[node.skin], part);
    }
}

// By node: whether anything depends on where it is, besides its own mesh.
std::vector<bool> find_carriers(const ModelData& model) {
    std::vector<bool> is_bone(model.clips.skeleton().size());
    for (const auto& skin : model.skins) {
        for (const xanim::Bone& bone : skin) {
            is_bone[bone.joint] = true;
        }
    }
    std::vector<bool> carries(model.nodes.size());
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        if (model.nodes[index].parent >= 0) {
            carries[model.nodes[index].parent] = true;
        }
        if (model.nodes[index].light ||
            (model.joints[index] >= 0 && is_bone[model.joints[index]])) {
            carries[index] = true;
        }
    }
    for (const ModelCamera& camera : model.cameras) {
        carries[camera.node] = true;
    }
    return carries;
}

}  // namespace

void plan_skinning(const Mesh& mesh, std::span<const xanim::Bone> skin, PartPlan& part) {
    std::vector<xanim::Influence> influences;
    std::vector<glm::vec3> positions;
    for (std::size_t level = 0; level < mesh.levels(); ++level) {
        for (const Tile& tile : mesh.tiles(level)) {
            influences.insert(influences.end(), tile.influences.begin(), tile.influences.end());
            positions.insert(positions.end(), tile.positions.begin(), tile.positions.end());
        }
    }
    part.bones = skin;
    part.skin_bounds = xanim::SkinBounds(skin, influences, positions);
    part.first_bone = influences.front().bones[0];
    part.follows = Follows::root;
    part.joint = -1;
    part.transform = {};
}

void plan_parts(const std::vector<std::size_t>& node_order, ModelData& model) {
    const std::vector<bool> carries = find_carriers(model);
    model.parts.resize(model.nodes.size());
    for (const std::size_t index : node_order) {
        const ModelNode& node = model.nodes[index];
        model.parts[index] = plan_place(index, model);
        model.parts[index].hidden = !node.visible;
        // A hidden one must be there to hide what is below it.
        model.parts[index].eager = !node.visible || node.light;
        model.part_order.push_back(index);
        if (node.mesh < 0) {
            continue;
        }
        if (node.skin >= 0 && carries[index]) {
            model.part_order.push_back(model.parts.size());
            model.parts.push_back({.parent = static_cast<int>(index)});
        }
        xcore::with_context(xcore::concat("node ", index, " ('", node.name, "')"),
                            [&] { plan_mesh(index, model, model.parts[model.part_order.back()]); });
    }

    for (std::size_t position = model.part_order.size(); position-- > 0;) {
        const PartPlan& part = model.parts[model.part_order[position]];
        if (part.eager && part.follows == Follows::parent && part.parent >= 0) {
            model.parts[part.parent].eager = true;
        }
    }
}

std::vector<glm::vec3> posed_positions(const Tile& tile, const PartPlan& part,
                                       const xanim::Pose& pose,
                                       std::span<const xcore::Affine> model_matrices) {
    std::vector<glm::vec3> positions = tile.positions;
    if (part.morph_joint >= 0) {
        const std::span<const float> weights = pose.morph_weights(part.morph_joint);
        for (std::size_t target = 0; target < tile.morph_targets.size(); ++target) {
            const std::vector<glm::vec3>& moves = tile.morph_targets[target].positions;
            for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
                positions[vertex] += moves[vertex] * weights[target];
            }
        }
    }
    if (part.skin >= 0) {
        std::vector<xcore::Affine> palette(part.bones.size());
        xanim::make_palette(part.bones, model_matrices, palette);
        xanim::skin_vertices(palette, tile.influences, {.positions = positions});
    }
    return positions;
}

}  // namespace xgfx::detail
