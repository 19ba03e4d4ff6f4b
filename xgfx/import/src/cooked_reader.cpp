// Turns a cooked model back into plain data, for a caller that wants to change it.

#include <xanim/detail/cooked_clip.hpp>

#include "access.hpp"
#include "assets/mesh_data.hpp"
#include "assets/model_data.hpp"
#include "formats.hpp"

namespace xgfx::importing {
namespace {

MeshDesc unpack_mesh(const Mesh& mesh, const detail::ModelData& model) {
    const detail::SharedMesh data = detail::share(mesh);
    MeshDesc desc{.tiles = data->levels.front().tiles,
                  .lods = {data->levels.begin() + 1, data->levels.end()},
                  .generate_lods = false,
                  .billboard = data->billboard};
    for (Tile& tile : desc.tiles) {
        tile.material = model.material_of(tile);
    }
    return desc;
}

}  // namespace

ModelDesc unpack_model(const Model& model) {
    const detail::ModelData& data = detail::Access::data(model);
    ModelDesc desc{.nodes = data.nodes,
                   .materials = data.materials,
                   .skins = data.skins,
                   .cameras = data.cameras,
                   .variants = data.variants};
    for (const Mesh& mesh : data.meshes) {
        desc.meshes.push_back(unpack_mesh(mesh, data));
    }

    std::vector<std::size_t> node_of_joint(data.clips.skeleton().size());
    for (std::size_t node = 0; node < data.nodes.size(); ++node) {
        if (data.joints[node] >= 0) {
            node_of_joint[data.joints[node]] = node;
        }
    }
    for (auto& skin : desc.skins) {
        for (xanim::Bone& bone : skin) {
            bone.joint = node_of_joint[bone.joint];
        }
    }
    for (const xanim::Clip& clip : data.clips) {
        desc.clips.push_back(xanim::detail::unpack_clip(clip));
        for (xanim::Channel& channel : desc.clips.back().channels) {
            channel.joint = node_of_joint[channel.joint];
        }
    }
    return desc;
}

}  // namespace xgfx::importing
