// A terrain in a scene is a node whose mesh has its bounds and nothing else of it. So it is culled,
// hidden, tinted and given materials like any other.

#include "scene/scene_data.hpp"
#include "terrain/terrain_data.hpp"

#include <algorithm>

namespace xgfx {

using namespace detail;

namespace {

// With the kinds of array that real tiles have, for the choice of a shader.
std::shared_ptr<MeshData> make_stand_in(const xcore::Aabb& bounds) {
    auto mesh = std::make_shared<MeshData>();
    mesh->levels.front().tiles = {{.positions = {bounds.center()},
                                   .indices = {0, 0, 0},
                                   .normals = {{0, 1, 0}},
                                   .uv0 = {{0, 0}}}};
    mesh->measure();
    mesh->bounds = bounds;
    return mesh;
}

bool is_used(const SceneData& scene, DynamicImage image) {
    bool used = false;
    for (const MaterialEntry& material : scene.appearances.materials()) {
        for_each_slot(material.desc,
                      [&](const TextureSlot& slot) { used = used || slot.dynamic_image == image; });
    }
    return used;
}

}  // namespace

Node Scene::add(const Terrain& terrain) {
    SceneData& scene = Access::data(*this);
    const std::shared_ptr<TerrainData>& data = Access::shared(terrain);
    data->catch_up();
    const std::array maps{scene.dynamic.images.insert(data->blend_map),
                          scene.dynamic.images.insert(data->normal_map)};
    const Material splat =
        scene.appearances.add_material(splat_material(*data, maps[0], maps[1]), true);
    scene.appearances.retain(splat);

    const Row row = add_row(scene, {});
    scene.nodes.flags[row].is_terrain = true;
    scene.terrains.push_back({row, data, make_stand_in(data->field->bounds()), splat, maps});
    Appearance appearance = Appearance::of(scene.terrains.back().stand_in, splat);
    appearance.terrain = data;
    appearance.splat = splat;
    set_appearance(scene, row, scene.appearances.acquire(appearance));
    return scene.nodes.handles.at(row);
}

void detail::follow_terrains(SceneData& scene) {
    for (const TerrainUse& use : scene.terrains) {
        if (use.stand_in->revision != use.terrain->field->revision()) {
            use.terrain->catch_up();
            use.stand_in->revision = use.terrain->revision;
            use.stand_in->bounds = use.terrain->field->bounds();
            scene.appearances.measure(scene.nodes.batches[use.row] / 2);
            scene.nodes.mark_dirty(use.row);
        }
    }
}

void detail::remove_terrain(SceneData& scene, Row row) {
    const auto use = std::ranges::find(scene.terrains, row, &TerrainUse::row);
    scene.appearances.release(use->splat);
    for (const DynamicImage map : use->maps) {
        // The game may have given the material, or a copy, to something else.
        if (scene.dynamic.images.contains(map) && !is_used(scene, map)) {
            scene.dynamic.images.remove(map);
        }
    }
    scene.terrains.erase(use);
}

void detail::require_movable(const SceneData& scene, Row row) {
    if (scene.nodes.flags[row].is_terrain) {
        xcore::reject("a terrain cannot be moved: give its height field an origin");
    }
}

}  // namespace xgfx
