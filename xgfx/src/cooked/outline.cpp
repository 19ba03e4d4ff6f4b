#include <xgfx/cooked_model.hpp>

#include "cooked/extras.hpp"

namespace xgfx {

using xcore::ModelOutline;

ModelOutline outline_of(const Model& model) {
    ModelOutline outline;
    for (const ModelNode& node : model.nodes()) {
        outline.nodes.push_back({.name = node.name,
                                 .parent = node.parent,
                                 .transform = node.transform,
                                 .mesh = node.mesh,
                                 .visible = node.visible,
                                 .is_skinned = node.skin >= 0,
                                 .is_animated = model.joint_of(outline.nodes.size()).has_value(),
                                 .extras = detail::value_of(node.extras)});
        if (const auto& light = node.light) {
            outline.nodes.back().light = {static_cast<ModelOutline::Light::Kind>(light->kind),
                                          light->color,
                                          light->intensity,
                                          light->range,
                                          light->inner_angle,
                                          light->outer_angle};
        }
    }
    for (const Mesh& mesh : model.meshes()) {
        auto& [positions, indices] = outline.meshes.emplace_back();
        for (const Tile& tile : mesh.tiles()) {
            for (const std::uint32_t index : tile.indices) {
                indices.push_back(static_cast<std::uint32_t>(positions.size()) + index);
            }
            positions.insert(positions.end(), tile.positions.begin(), tile.positions.end());
        }
    }
    for (const xanim::Clip& clip : model.clips()) {
        outline.clips.push_back({clip.name(), clip.duration()});
        for (const xanim::Event& event : clip.events()) {
            outline.clips.back().events.push_back({event.name, event.time});
        }
    }
    return outline;
}

}  // namespace xgfx
