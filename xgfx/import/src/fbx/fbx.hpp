#pragma once

// The pieces of the FBX reader. `read_fbx` calls them in this order.

#include "fbx/fbx_deformers.hpp"
#include "fbx/fbx_rig.hpp"

namespace xgfx::importing::fbx {

/// A material that a mesh uses. Its textures name their UV sets, and those are the mesh's.
struct UsedMaterial {
    const Object* object = nullptr;  ///< Null for a mesh that has no material.
    std::vector<std::string_view> uv_sets{};

    /// The number of the set that the texture names, or 0 if the mesh has no such set.
    [[nodiscard]] std::size_t uv_set_of(const Object& texture) const;
};

/// What `read_meshes` has found that the later steps need.
struct MeshLinks {
    std::vector<UsedMaterial> materials{};  ///< In the order in which the tiles number them.
    std::map<std::size_t, std::vector<ShapeChannel>> shape_channels{};  ///< By mesh.
};

/// Gives `model`, whose first nodes match `nodes`, its meshes and skins.
[[nodiscard]] MeshLinks read_meshes(const Document& document, std::span<const SourceNode> nodes,
                                    ModelDesc& model);

[[nodiscard]] std::vector<MaterialDesc> read_materials(const Document& document,
                                                       std::span<const UsedMaterial> materials);

/// `model` has its nodes and meshes.
[[nodiscard]] xanim::ClipDesc read_clip(const Document& document, const Take& take, const Rig& rig,
                                        const MeshLinks& links, const ModelDesc& model);

/// Puts each light on its node, or on a new child where it must be turned.
void read_lights(const Document& document, std::span<const SourceNode> nodes, Reading& reading);

}  // namespace xgfx::importing::fbx
