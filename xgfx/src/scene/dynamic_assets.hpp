#pragma once

#include <xgfx/scene.hpp>

#include <xcore/containers/index_array.hpp>
#include <xcore/detail/change_log.hpp>

#include "assets/mesh_data.hpp"

namespace xgfx::detail {

struct DynamicMeshEntry {
    std::shared_ptr<MeshData> mesh;
    std::vector<Node> nodes{};  ///< That were made with it. Some may have been removed.
};

/// The pixels of an uncompressed image that changes.
struct DynamicPixels {
    glm::ivec2 size;
    mingl::PixelFormat format;
    xcore::Bytes bytes;
    xcore::detail::ChangeLog changes{size};
};

/// The meshes and images that belong to a scene. Renderers key their copies on the pointers.
struct DynamicAssets {
    xcore::IndexArray<DynamicMeshEntry, DynamicMeshTag> meshes{"dynamic mesh"};
    xcore::IndexArray<std::shared_ptr<DynamicPixels>, DynamicImageTag> images{"dynamic image"};
    xcore::IndexArray<std::shared_ptr<const ViewTargetDesc>, ViewTargetTag> targets{"view target"};

    /// Throws if one of its slots has a handle that is not from here.
    void check(const MaterialDesc& material) const;
};

}  // namespace xgfx::detail
