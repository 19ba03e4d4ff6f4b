#pragma once

#include <mingl/rect.hpp>

#include "assets/dynamic_pixels.hpp"
#include "scene/renderables.hpp"

#include <set>

namespace xgfx::detail {

/// The meshes, images and view targets that belong to a scene. None goes while it is in use, and a
/// handle that is not valid throws. Renderers key their copies on the pointers.
class DynamicAssets final : public RowListener {
public:
    DynamicAssets(Hierarchy& hierarchy, Renderables& renderables, const Materials& materials);

    DynamicMesh add_mesh(const Tile& tile);
    void set_mesh(DynamicMesh mesh, const Tile& tile);
    void remove(DynamicMesh mesh);
    /// Adds a row that shows the mesh.
    Row add_row(DynamicMesh mesh, Material material, const Placement& placement);

    DynamicImage add_image(const mingl::Image& image);
    DynamicImage add_image(std::shared_ptr<DynamicPixels> pixels) {
        return images_.insert(std::move(pixels));
    }
    void set_pixels(DynamicImage image, const mingl::Rect& area, xcore::ByteView pixels);
    void remove(DynamicImage image);
    /// Does nothing if it has gone already, or a material uses it.
    void remove_if_unused(DynamicImage image);

    ViewTarget add_target(const ViewTargetDesc& desc);
    void remove(ViewTarget target);

    [[nodiscard]] const std::shared_ptr<DynamicPixels>& operator[](DynamicImage image) const {
        return images_[image];
    }
    [[nodiscard]] const std::shared_ptr<const ViewTargetDesc>& operator[](ViewTarget target) const {
        return targets_[target];
    }
    /// Throws if one of its slots has a handle that is not from here.
    void check(const MaterialDesc& material) const;

private:
    struct MeshEntry {
        std::shared_ptr<MeshData> mesh;
        std::set<Row> rows{};
    };

    void on_row_removed(Row row) override;

    Renderables* renderables_;
    const Materials* materials_;
    xcore::IndexArray<MeshEntry, DynamicMeshTag> meshes_{"dynamic mesh"};
    std::map<Row, DynamicMesh> mesh_of_row_;
    xcore::IndexArray<std::shared_ptr<DynamicPixels>, DynamicImageTag> images_{"dynamic image"};
    xcore::IndexArray<std::shared_ptr<const ViewTargetDesc>, ViewTargetTag> targets_{"view target"};
};

}  // namespace xgfx::detail
