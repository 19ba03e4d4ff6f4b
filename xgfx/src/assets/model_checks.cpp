#include <xcore/error.hpp>

#include "assets/model_data.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

using xcore::concat;
using xcore::reject;

void check_optional_index(int index, std::size_t count, const char* kind) {
    if (index < -1 || (index >= 0 && static_cast<std::size_t>(index) >= count)) {
        reject("it refers to ", kind, " ", index, ", but there are ", count);
    }
}

void check_node(const ModelNode& node, const ModelDesc& desc) {
    check_optional_index(node.parent, desc.nodes.size(), "the parent node");
    check_optional_index(node.mesh, desc.meshes.size(), "mesh");
    check_optional_index(node.skin, desc.skins.size(), "skin");
    if (node.light) {
        check(*node.light);
    }
    if (!xcore::is_valid(node.transform)) {
        reject("its transform is not finite, or its rotation has no length");
    }
    if (!std::ranges::all_of(node.morph_weights,
                             [](float weight) { return std::isfinite(weight); })) {
        reject("one of its morph weights is not finite");
    }
}

void check_skin(const std::vector<xanim::Bone>& skin, std::size_t node_count) {
    for (const xanim::Bone& bone : skin) {
        if (bone.joint >= node_count) {
            reject("it refers to node ", bone.joint, ", but there are ", node_count);
        }
        if (!xcore::is_finite(bone.inverse_bind)) {
            reject("one of its inverse bind matrices is not finite");
        }
    }
}

// Depth first, so that a limb's joints are neighbours, and so share SIMD lanes and key times.
std::vector<std::size_t> parents_first(const std::vector<ModelNode>& nodes) {
    std::vector<std::vector<std::size_t>> children(nodes.size());
    std::vector<std::size_t> waiting;
    for (std::size_t index = nodes.size(); index-- > 0;) {
        (nodes[index].parent < 0 ? waiting : children[nodes[index].parent]).push_back(index);
    }
    std::vector<std::size_t> order;
    std::vector<bool> reached(nodes.size());
    while (!waiting.empty()) {
        const std::size_t index = waiting.back();
        waiting.pop_back();
        order.push_back(index);
        reached[index] = true;
        waiting.insert(waiting.end(), children[index].begin(), children[index].end());
    }
    if (order.size() != nodes.size()) {
        const auto index = std::find(reached.begin(), reached.end(), false) - reached.begin();
        reject("the parents of node ", index, " ('", nodes[index].name, "') form a cycle");
    }
    return order;
}

}  // namespace

std::vector<std::size_t> check_model(const ModelDesc& desc) {
    for (std::size_t index = 0; index < desc.nodes.size(); ++index) {
        const ModelNode& node = desc.nodes[index];
        xcore::with_context(concat("node ", index, " ('", node.name, "')"),
                            [&] { check_node(node, desc); });
    }
    for (std::size_t index = 0; index < desc.meshes.size(); ++index) {
        xcore::with_context(concat("mesh ", index), [&] {
            for (const Tile& tile : desc.meshes[index].tiles) {
                check_optional_index(tile.material, desc.materials.size(), "material");
                for (const int material : tile.variant_materials) {
                    check_optional_index(material, desc.materials.size(), "material");
                }
            }
        });
    }
    for (std::size_t index = 0; index < desc.skins.size(); ++index) {
        xcore::with_context(concat("skin ", index),
                            [&] { check_skin(desc.skins[index], desc.nodes.size()); });
    }
    std::ranges::for_each(desc.materials, check_material);
    for (const ModelCamera& camera : desc.cameras) {
        xcore::with_context(concat("camera '", camera.name, "'"), [&] {
            if (camera.node >= desc.nodes.size()) {
                reject("it is on node ", camera.node, ", but there are ", desc.nodes.size());
            }
            static_cast<void>(camera.camera.frustum(1.0F));  // It throws if there is no picture.
        });
    }
    for (const xanim::ClipDesc& clip : desc.clips) {
        for (const xanim::Channel& channel : clip.channels) {
            if (channel.joint >= desc.nodes.size()) {
                reject("clip '", clip.name, "' animates node ", channel.joint, ", but there are ",
                       desc.nodes.size());
            }
        }
    }
    return parents_first(desc.nodes);
}

}  // namespace xgfx::detail
