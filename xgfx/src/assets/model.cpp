#include <xgfx/model.hpp>

#include <xcore/error.hpp>

#include "access.hpp"
#include "assets/model_builder.hpp"
#include "assets/model_data.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace xgfx {
namespace {

using detail::ModelData;
using Skin = std::vector<xanim::Bone>;

// Drops what has no effect, so that later code need not ask twice.
void tidy_node(ModelNode& node, const std::vector<Mesh>& meshes) {
    std::size_t morph_count = 0;
    bool has_weights = false;
    if (node.mesh >= 0) {
        for (const Tile& tile : meshes[node.mesh].tiles()) {
            morph_count = std::max(morph_count, tile.morph_targets.size());
            has_weights = !tile.influences.empty();
        }
    }
    node.morph_weights.resize(morph_count);
    if (!has_weights) {
        node.skin = -1;
    }
}

// Exporters write one skin for each mesh. Equal ones can share a palette.
void merge_equal_skins(ModelData& model) {
    using BoneKey = std::pair<std::size_t, std::array<float, 12>>;
    const auto key_of = [](const xanim::Bone& bone) {
        return BoneKey(bone.joint, std::bit_cast<BoneKey::second_type>(bone.inverse_bind));
    };
    const auto comes_first = [&](int first, int second) {
        return std::ranges::lexicographical_compare(model.skins[first], model.skins[second], {},
                                                    key_of, key_of);
    };
    std::map<int, int, decltype(comes_first)> by_bones(comes_first);
    std::vector<int> new_numbers(model.skins.size(), -1);
    std::vector<Skin> distinct;
    for (ModelNode& node : model.nodes) {
        if (node.skin < 0) {
            continue;
        }
        if (new_numbers[node.skin] < 0) {
            const auto [entry, is_new] =
                by_bones.try_emplace(node.skin, static_cast<int>(distinct.size()));
            if (is_new) {
                distinct.push_back(model.skins[node.skin]);
            }
            new_numbers[node.skin] = entry->second;
        }
        node.skin = new_numbers[node.skin];
    }
    model.skins = std::move(distinct);
}

std::vector<bool> find_joints(const ModelData& model, const std::vector<xanim::ClipDesc>& clips) {
    std::vector<bool> is_joint(model.nodes.size());
    const auto mark_with_ancestors = [&](std::size_t index) {
        for (int node = static_cast<int>(index); node >= 0 && !is_joint[node];
             node = model.nodes[node].parent) {
            is_joint[node] = true;
        }
    };
    for (const Skin& skin : model.skins) {
        for (const xanim::Bone& bone : skin) {
            mark_with_ancestors(bone.joint);
        }
    }
    for (const xanim::ClipDesc& clip : clips) {
        for (const xanim::Channel& channel : clip.channels) {
            mark_with_ancestors(channel.joint);
        }
    }
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        if (!model.nodes[index].morph_weights.empty()) {
            mark_with_ancestors(index);
        }
    }
    return is_joint;
}

// Takes over all of a checked description but its clips.
std::shared_ptr<ModelData> start_model(ModelDesc& desc) {
    auto model = std::make_shared<ModelData>();
    for (MeshDesc& mesh : desc.meshes) {
        xcore::with_context(xcore::concat("mesh ", model->meshes.size()),
                            [&] { model->meshes.emplace_back(std::move(mesh)); });
    }
    model->nodes = std::move(desc.nodes);
    model->materials = std::move(desc.materials);
    model->skins = std::move(desc.skins);
    model->cameras = std::move(desc.cameras);
    model->variants = std::move(desc.variants);
    for (ModelNode& node : model->nodes) {
        tidy_node(node, model->meshes);
    }
    merge_equal_skins(*model);
    return model;
}

// Makes the skeleton of those nodes, and moves the skins from nodes to joints.
xanim::Skeleton build_skeleton(std::span<const std::uint32_t> joint_nodes, ModelData& model) {
    std::vector<xanim::Joint> joints;
    model.joints.assign(model.nodes.size(), -1);
    for (const std::uint32_t index : joint_nodes) {
        const ModelNode& node = model.nodes[index];
        model.joints[index] = static_cast<int>(joints.size());
        joints.push_back({node.name, node.parent < 0 ? -1 : model.joints[node.parent],
                          node.transform, node.morph_weights});
    }
    for (Skin& skin : model.skins) {
        for (xanim::Bone& bone : skin) {
            bone.joint = model.joints[bone.joint];
        }
    }
    return xanim::Skeleton(std::move(joints));
}

void build_animation(const std::vector<std::size_t>& order, std::vector<xanim::ClipDesc> descs,
                     ModelData& model) {
    const std::vector<bool> is_joint = find_joints(model, descs);
    std::vector<std::uint32_t> joint_nodes;
    for (const std::size_t index : order) {
        if (is_joint[index]) {
            joint_nodes.push_back(static_cast<std::uint32_t>(index));
        }
    }
    const xanim::Skeleton skeleton = build_skeleton(joint_nodes, model);
    std::vector<xanim::Clip> clips;
    for (xanim::ClipDesc& desc : descs) {
        for (xanim::Channel& channel : desc.channels) {
            channel.joint = model.joints[channel.joint];
        }
        clips.emplace_back(skeleton, desc);
    }
    model.clips = xanim::ClipSet(skeleton, std::move(clips));
}

void check_cooked_parts(const detail::CookedParts& parts, const ModelData& model) {
    std::vector<bool> is_joint(model.nodes.size());
    for (const std::uint32_t node : parts.joints) {
        if (node >= model.nodes.size() || is_joint[node] ||
            (model.nodes[node].parent >= 0 && !is_joint[model.nodes[node].parent])) {
            xcore::reject("the joint of node ", node,
                          " has no node, is listed twice or comes before its parent");
        }
        is_joint[node] = true;
    }
    const std::vector<bool> needs_joint = find_joints(model, {});
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        if (needs_joint[node] && !is_joint[node]) {
            xcore::reject("node ", node, " deforms a mesh, but is not among the joints");
        }
    }
    if (parts.variant != SIZE_MAX && parts.variant >= model.variants.size()) {
        xcore::reject("it shows variant ", parts.variant, ", but has ", model.variants.size());
    }
    if (!xcore::is_finite(parts.bounds.lower) || !xcore::is_finite(parts.bounds.upper)) {
        xcore::reject("its bounds are not finite");
    }
}

void place_at_rest(const std::vector<std::size_t>& order, ModelData& model) {
    model.rest_matrices.resize(model.nodes.size());
    for (const std::size_t index : order) {
        const ModelNode& node = model.nodes[index];
        const xcore::Affine local = xcore::to_affine(node.transform);
        model.rest_matrices[index] =
            node.parent < 0 ? local : model.rest_matrices[node.parent] * local;
        if (!xcore::is_finite(model.rest_matrices[index])) {
            xcore::reject("node ", index, " ('", node.name, "') is too large or too far away");
        }
    }
}

void measure_rest_pose(ModelData& model) {
    const xanim::Pose pose(model.clips.skeleton());
    std::vector<xcore::Affine> joint_matrices(model.clips.skeleton().size());
    xanim::to_model_space(pose, joint_matrices);
    std::vector<bool> concealed(model.parts.size());
    for (const std::size_t index : model.part_order) {
        const detail::PartPlan& part = model.parts[index];
        concealed[index] = part.hidden || (part.parent >= 0 && concealed[part.parent]);
        if (part.mesh < 0 || concealed[index]) {
            continue;
        }
        const xcore::Affine matrix = part.skin >= 0 ? xcore::Affine() : model.rest_matrices[index];
        for (const Tile& tile : model.meshes[part.mesh].tiles()) {
            const std::vector<glm::vec3> positions =
                posed_positions(tile, part, pose, joint_matrices);
            for (const std::uint32_t vertex : tile.indices) {
                model.bounds.add(xcore::transform_point(matrix, positions[vertex]));
            }
        }
    }
}

void index_names(ModelData& model) {
    const auto names = std::make_shared<xcore::detail::NameIndex>();
    model.names = names;
    for (const bool with_mesh : {true, false}) {
        for (std::size_t index = 0; index < model.nodes.size(); ++index) {
            if ((model.nodes[index].mesh >= 0) == with_mesh) {
                names->push_back(model.nodes[index].name);
                model.named_nodes.push_back(index);
            }
        }
    }
}

std::size_t checked_node(const ModelData& model, std::size_t node) {
    if (node >= model.nodes.size()) {
        xcore::reject("there is no node ", node, " in a model that has ", model.nodes.size());
    }
    return node;
}

}  // namespace

Camera ModelCamera::placed_at(const xcore::Affine& node_matrix) const {
    Camera placed = camera;
    placed.position = xcore::transform_point(node_matrix, camera.position);
    placed.rotation = xcore::to_transform(node_matrix).rotation * camera.rotation;
    return placed;
}

Model::Model(ModelDesc desc) {
    const std::vector<std::size_t> order = detail::check_model(desc);
    std::shared_ptr<ModelData> model = start_model(desc);
    build_animation(order, std::move(desc.clips), *model);
    plan_parts(order, *model);
    place_at_rest(order, *model);
    measure_rest_pose(*model);
    index_names(*model);
    data_ = std::move(model);
}

Model detail::build_model(ModelDesc desc, const CookedParts& parts) {
    const std::vector<std::size_t> order = check_model(desc);
    std::shared_ptr<ModelData> model = start_model(desc);
    check_cooked_parts(parts, *model);
    const xanim::Skeleton skeleton = build_skeleton(parts.joints, *model);
    model->clips = xanim::ClipSet(skeleton, parts.make_clips(skeleton));
    plan_parts(order, *model);
    place_at_rest(order, *model);
    model->bounds = parts.bounds;
    model->variant = parts.variant;
    index_names(*model);
    return Access::wrap<Model>(std::move(model));
}

std::span<const ModelNode> Model::nodes() const {
    return data_->nodes;
}

std::span<const Mesh> Model::meshes() const {
    return data_->meshes;
}

std::span<const MaterialDesc> Model::materials() const {
    return data_->materials;
}

const xanim::ClipSet& Model::clips() const {
    return data_->clips;
}

std::span<const ModelCamera> Model::cameras() const {
    return data_->cameras;
}

const ModelCamera& Model::camera(std::string_view name) const {
    xcore::detail::NameIndex names;
    for (const ModelCamera& each : data_->cameras) {
        names.push_back(data_->nodes[each.node].name);
    }
    for (const ModelCamera& each : data_->cameras) {
        names.push_back(each.name);
    }
    const std::size_t position = names.at(name, "camera");
    const std::size_t count = data_->cameras.size();
    return data_->cameras[position < count ? position : position - count];
}

std::span<const std::string> Model::variants() const {
    return data_->variants;
}

Model Model::with_variant(std::string_view name) const {
    xcore::detail::NameIndex names;
    for (const std::string& variant : data_->variants) {
        names.push_back(variant);
    }
    auto model = std::make_shared<ModelData>(*data_);
    model->variant = names.at(name, "variant");
    for (detail::PartPlan& part : model->parts) {
        if (part.skin >= 0) {
            part.bones = model->skins[part.skin];
        }
    }
    Model result = *this;
    result.data_ = std::move(model);
    return result;
}

std::optional<std::size_t> Model::find(std::string_view name) const {
    const auto position = data_->names->find(name);
    return position ? std::optional(data_->named_nodes[*position]) : std::nullopt;
}

std::size_t Model::index_of(std::string_view name) const {
    return data_->named_nodes[data_->names->at(name, "node")];
}

const xcore::Affine& Model::rest_matrix(std::size_t node) const {
    return data_->rest_matrices[checked_node(*data_, node)];
}

std::optional<std::size_t> Model::joint_of(std::size_t node) const {
    const int joint = data_->joints[checked_node(*data_, node)];
    return joint >= 0 ? std::optional<std::size_t>(joint) : std::nullopt;
}

xcore::Aabb Model::bounds() const {
    return data_->bounds;
}

}  // namespace xgfx
