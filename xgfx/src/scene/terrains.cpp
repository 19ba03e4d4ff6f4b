#include "scene/terrains.hpp"

#include <xcore/error.hpp>

#include "terrain/terrain_data.hpp"

namespace xgfx::detail {
namespace {

// With the kinds of array that real tiles have, for the choice of a shader.
std::shared_ptr<MeshData> make_proxy_mesh(const xcore::Aabb& bounds) {
    auto mesh = std::make_shared<MeshData>();
    mesh->levels.front().tiles = {{.positions = {bounds.center()},
                                   .indices = {0, 0, 0},
                                   .normals = {{0, 1, 0}},
                                   .uv0 = {{0, 0}}}};
    mesh->measure();
    mesh->bounds = bounds;
    return mesh;
}

}  // namespace

Terrains::Terrains(Hierarchy& hierarchy, Materials& materials, Appearances& appearances,
                   Renderables& renderables, DynamicAssets& dynamic)
    : hierarchy_(&hierarchy),
      materials_(&materials),
      appearances_(&appearances),
      renderables_(&renderables),
      dynamic_(&dynamic) {
    hierarchy.add_listener(*this);
}

Row Terrains::add(const std::shared_ptr<TerrainData>& terrain) {
    terrain->catch_up();
    const std::array maps{dynamic_->add_image(terrain->blend_map),
                          dynamic_->add_image(terrain->normal_map)};
    const Entry entry{terrain, make_proxy_mesh(terrain->drawn_bounds()),
                      materials_->add(splat_material(*terrain, maps[0], maps[1]), true), maps};
    materials_->retain(entry.splat);

    const Row row = hierarchy_->add({});
    hierarchy_->set_pinned(row, true);
    entries_.emplace(row, entry);
    Appearance appearance = Appearance::of(entry.proxy, entry.splat);
    appearance.terrain = terrain;
    appearance.splat = entry.splat;
    renderables_->set_appearance(row, appearances_->acquire(appearance));
    return row;
}

void Terrains::follow_edits() {
    for (const auto& [row, entry] : entries_) {
        if (entry.proxy->revision != entry.terrain->field->revision()) {
            entry.terrain->catch_up();
            entry.proxy->revision = entry.terrain->revision;
            entry.proxy->bounds = entry.terrain->drawn_bounds();
            renderables_->remeasure(row);
        }
    }
}

void Terrains::require_movable(Row row) const {
    if (entries_.contains(row)) {
        xcore::reject("a terrain cannot be moved: give its height field an origin");
    }
}

// The game may have given the material, or a copy, to something else. The maps then stay.
void Terrains::on_row_removed(Row row) {
    if (const auto entry = entries_.extract(row)) {
        XCORE_ASSERT(!renderables_->has_mesh(row));
        materials_->release(entry.mapped().splat);
        for (const DynamicImage map : entry.mapped().maps) {
            dynamic_->remove_if_unused(map);
        }
    }
}

}  // namespace xgfx::detail
