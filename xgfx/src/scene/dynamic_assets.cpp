#include "assets/tile_arrays.hpp"
#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx {

using namespace detail;
using xcore::reject;

namespace {

void fill(MeshData& mesh, const Tile& tile) {
    xcore::with_context("the dynamic mesh", [&tile] { check_tile(tile); });
    Tile& own = mesh.levels.front().tiles.front();
    own = tile;
    list_triangles(own);
    complete_tile(own, false);
    mesh.measure();
    ++mesh.revision;
}

void forget_removed_nodes(const SceneData& scene, DynamicMeshEntry& entry) {
    std::erase_if(entry.nodes, [&scene](Node node) { return !scene.nodes.handles.contains(node); });
}

template <typename Handle>
void require_unused(const SceneData& scene, Handle TextureSlot::* field, Handle handle) {
    for (const MaterialEntry& material : scene.appearances.materials()) {
        for_each_slot(material.desc, [&](const TextureSlot& slot) {
            if (handle && slot.*field == handle) {
                reject("the image is still used by material '", material.desc.name, "'");
            }
        });
    }
}

}  // namespace

void DynamicAssets::check(const MaterialDesc& material) const {
    for_each_slot(material, [this](const TextureSlot& slot) {
        if (slot.dynamic_image) {
            static_cast<void>(images[slot.dynamic_image]);
        }
        if (slot.view_target) {
            static_cast<void>(targets[slot.view_target]);
        }
    });
}

DynamicMesh Scene::add_dynamic_mesh(const Tile& tile) {
    auto mesh = std::make_shared<MeshData>();
    mesh->levels.front().tiles.resize(1);
    fill(*mesh, tile);
    return Access::data(*this).dynamic.meshes.insert({std::move(mesh)});
}

Node Scene::add(DynamicMesh mesh, Material material, const Placement& placement) {
    SceneData& scene = Access::data(*this);
    DynamicMeshEntry& entry = scene.dynamic.meshes[mesh];
    if (entry.nodes.size() == entry.nodes.capacity()) {
        forget_removed_nodes(scene, entry);
    }
    return entry.nodes.emplace_back(add_mesh_node(scene, entry.mesh, material, placement));
}

void Scene::set_dynamic_mesh(DynamicMesh mesh, const Tile& tile) {
    SceneData& scene = Access::data(*this);
    DynamicMeshEntry& entry = scene.dynamic.meshes[mesh];
    fill(*entry.mesh, tile);
    forget_removed_nodes(scene, entry);
    for (const Node node : entry.nodes) {
        scene.appearances.measure(scene.nodes.batches[node.index] / 2);
        scene.nodes.mark_dirty(node.index);
    }
}

void Scene::remove_dynamic_mesh(DynamicMesh mesh) {
    SceneData& scene = Access::data(*this);
    forget_removed_nodes(scene, scene.dynamic.meshes[mesh]);
    if (!scene.dynamic.meshes[mesh].nodes.empty()) {
        reject("the dynamic mesh is still in use");
    }
    scene.dynamic.meshes.remove(mesh);
}

DynamicImage Scene::add_dynamic_image(const mingl::Image& image) {
    if (!image || image.is_cube() || is_compressed(image.format())) {
        reject("a dynamic image must start as a flat, uncompressed one");
    }
    const xcore::ByteView pixels = image.pixels();
    return Access::data(*this).dynamic.images.insert(std::make_shared<DynamicPixels>(
        DynamicPixels{image.size(), image.format(), {pixels.begin(), pixels.end()}}));
}

void Scene::set_pixels(DynamicImage image, const mingl::Rect& area, xcore::ByteView pixels) {
    DynamicPixels& own = *Access::data(*this).dynamic.images[image];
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

void Scene::remove_dynamic_image(DynamicImage image) {
    SceneData& scene = Access::data(*this);
    require_unused(scene, &TextureSlot::dynamic_image, image);
    scene.dynamic.images.remove(image);
}

ViewTarget Scene::add_view_target(const ViewTargetDesc& desc) {
    if (std::min({desc.size.x, desc.size.y, desc.samples}) < 1 ||
        std::max(desc.size.x, desc.size.y) > mingl::max_image_size) {
        reject("a view target cannot have ", desc.size.x, " x ", desc.size.y, " pixels with ",
               desc.samples, " samples");
    }
    return Access::data(*this).dynamic.targets.insert(std::make_shared<ViewTargetDesc>(desc));
}

void Scene::remove_view_target(ViewTarget target) {
    SceneData& scene = Access::data(*this);
    require_unused(scene, &TextureSlot::view_target, target);
    scene.dynamic.targets.remove(target);
}

}  // namespace xgfx
