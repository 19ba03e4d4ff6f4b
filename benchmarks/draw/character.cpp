#include "draw/draw_scene.hpp"
#include "swaying_chains.hpp"

#include <xgfx/shapes.hpp>

namespace bench {

xgfx::ModelDesc make_character() {
    const std::vector<xanim::Joint> joints = chains(48);
    // 32 triangles.
    const xgfx::Mesh knuckle = xgfx::sphere_mesh({.radius = 0.09F, .segments = 8, .rings = 3});
    const xgfx::Tile& source = knuckle.tiles().front();

    xgfx::ModelDesc desc{
        .materials = {{.specular = 0.0F}}, .skins = {{}}, .clips = {swaying(joints, 1)}};
    xgfx::Tile tile{.material = 0};
    std::vector<xcore::Affine> rest;
    for (const xanim::Joint& joint : joints) {
        const auto own = static_cast<std::uint16_t>(rest.size());
        const auto parent = static_cast<std::uint16_t>(std::max(joint.parent, 0));
        rest.push_back((joint.parent < 0 ? xcore::Affine() : rest[parent]) *
                       xcore::to_affine(joint.rest));
        desc.nodes.push_back({.parent = joint.parent, .transform = joint.rest});
        desc.skins[0].push_back({own, xcore::inverse(rest.back())});
        for (const std::uint32_t index : source.indices) {
            tile.indices.push_back(static_cast<std::uint32_t>(tile.positions.size()) + index);
        }
        for (std::size_t vertex = 0; vertex < source.positions.size(); ++vertex) {
            tile.positions.push_back(source.positions[vertex] + rest.back().position());
            tile.normals.push_back(source.normals[vertex]);
            tile.influences.push_back({{own, parent}, {0.75F, 0.25F, 0.0F, 0.0F}});
        }
    }
    desc.meshes.push_back({{tile}});
    desc.nodes.push_back({.mesh = 0, .skin = 0});
    return desc;
}

}  // namespace bench
