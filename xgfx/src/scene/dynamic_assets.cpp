#include "scene/dynamic_assets.hpp"

#include <xcore/error.hpp>

#include "assets/materials.hpp"
#include "assets/tile_arrays.hpp"

namespace xgfx::detail {

using xcore::reject;

namespace {

void fill_mesh(MeshData& mesh, const Tile& tile) {
    xcore::with_context("the dynamic mesh", [&tile] { check_tile(tile); });
    Tile& own = mesh.levels.front().tiles.front();
    own = tile;
    list_triangles(own);
    complete_tile(own, false);
    mesh.measure();
    ++mesh.revision;
}

void require_no_user(const MaterialDesc* user) {
    if (user != nullptr) {
        reject("the image is still used by material '", user->name, "'");
    }
}

}  // namespace

DynamicAssets::DynamicAssets(Hierarchy& hierarchy, Renderables& renderables,
                             const Materials& materials)
    : renderables_(&renderables), materials_(&materials) {
    hierarchy.add_listener(*this);
}

DynamicMesh DynamicAssets::add_mesh(const Tile& tile) {
    auto mesh = std::make_shared<MeshData>();
    mesh->levels.front().tiles.resize(1);
    fill_mesh(*mesh, tile);
    return meshes_.insert({std::move(mesh)});
}

void DynamicAssets::set_mesh(DynamicMesh mesh, const Tile& tile) {
    const MeshEntry& entry = meshes_[mesh];
    fill_mesh(*entry.mesh, tile);
    for (const Row row : entry.rows) {
        renderables_->remeasure(row);
    }
}

void DynamicAssets::remove(DynamicMesh mesh) {
    if (!meshes_[mesh].rows.empty()) {
        reject("the dynamic mesh is still in use");
    }
    meshes_.remove(mesh);
}

Row DynamicAssets::add_row(DynamicMesh mesh, Material material, const Placement& placement) {
    MeshEntry& entry = meshes_[mesh];
    const Row row = renderables_->add(entry.mesh, material, placement);
    entry.rows.insert(row);
    mesh_of_row_.emplace(row, mesh);
    return row;
}

void DynamicAssets::on_row_removed(Row row) {
    if (const auto use = mesh_of_row_.extract(row)) {
        meshes_[use.mapped()].rows.erase(row);
    }
}

DynamicImage DynamicAssets::add_image(const mingl::Image& image) {
    if (!image || image.is_cube() || is_compressed(image.format())) {
        reject("a dynamic image must start as a flat, uncompressed one");
    }
    const xcore::ByteView pixels = image.pixels();
    return add_image(std::make_shared<DynamicPixels>(
        DynamicPixels{image.size(), image.format(), {pixels.begin(), pixels.end()}}));
}

void DynamicAssets::set_pixels(DynamicImage image, const mingl::Rect& area,
                               xcore::ByteView pixels) {
    DynamicPixels& own = *images_[image];
    const auto [corner, size] = area;
    if (glm::any(glm::lessThan(glm::min(corner, size), glm::ivec2(0))) ||
        glm::any(glm::greaterThan(size, own.size - corner))) {
        reject("cannot set ", size.x, " x ", size.y, " pixels at (", corner.x, ", ", corner.y,
               ") in an image of ", own.size.x, " x ", own.size.y);
    }
    const std::size_t pixel = byte_size(own.format, {1, 1});
    const std::size_t line = pixel * size.x;
    if (pixels.size() != line * size.y) {
        reject("the area needs ", line * size.y, " bytes of pixels, not ", pixels.size());
    }
    for (std::size_t y = 0; y < static_cast<std::size_t>(size.y); ++y) {
        std::copy_n(pixels.data() + y * line, line,
                    own.bytes.data() + ((corner.y + y) * own.size.x + corner.x) * pixel);
    }
    own.changes.add({corner, corner + size});
}

void DynamicAssets::remove(DynamicImage image) {
    require_no_user(materials_->user_of(image));
    images_.remove(image);
}

void DynamicAssets::remove_if_unused(DynamicImage image) {
    if (images_.contains(image) && materials_->user_of(image) == nullptr) {
        images_.remove(image);
    }
}

ViewTarget DynamicAssets::add_target(const ViewTargetDesc& desc) {
    if (std::min({desc.size.x, desc.size.y, desc.samples}) < 1 ||
        std::max(desc.size.x, desc.size.y) > mingl::max_image_size) {
        reject("a view target cannot have ", desc.size.x, " x ", desc.size.y, " pixels with ",
               desc.samples, " samples");
    }
    return targets_.insert(std::make_shared<ViewTargetDesc>(desc));
}

void DynamicAssets::remove(ViewTarget target) {
    require_no_user(materials_->user_of(target));
    targets_.remove(target);
}

void DynamicAssets::check(const MaterialDesc& material) const {
    for_each_slot(material, [this](const TextureSlot& slot) {
        if (slot.dynamic_image) {
            static_cast<void>(images_[slot.dynamic_image]);
        }
        if (slot.view_target) {
            static_cast<void>(targets_[slot.view_target]);
        }
    });
}

}  // namespace xgfx::detail
