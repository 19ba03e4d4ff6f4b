// What a node is drawn with: its tint, its materials, its tiles and the rest of its appearance.

#include "scene/scene_data.hpp"

namespace xgfx {

using namespace detail;

namespace {

template <typename Edit>
void edit_appearance(SceneData& scene, Row row, const Edit& edit) {
    if (const Batch batch = scene.nodes.batches[row]; batch != none) {
        Appearance appearance = scene.appearances[batch / 2];
        edit(appearance);
        set_appearance(scene, row, scene.appearances.acquire(appearance));
    }
}

template <typename Edit>
void edit_appearances_below(SceneData& scene, Node node, const Edit& edit) {
    const Row root = scene.nodes.row_of(node);
    for (Row row = root; row != none; row = scene.nodes.next_below(root, row)) {
        edit_appearance(scene, row, edit);
    }
}

const Appearance& appearance_with_tile(const SceneData& scene, Node node, std::size_t tile) {
    const Batch batch = scene.nodes.batches[scene.nodes.row_of(node)];
    if (batch == none || tile >= scene.appearances[batch / 2].tiles.size()) {
        xcore::reject("the node has no mesh with a tile ", tile);
    }
    return scene.appearances[batch / 2];
}

template <typename Edit>
void edit_tile(SceneData& scene, Node node, std::size_t tile, const Edit& edit) {
    static_cast<void>(appearance_with_tile(scene, node, tile));
    edit_appearance(scene, node.index,
                    [&](Appearance& appearance) { edit(appearance.tiles[tile]); });
    scene.nodes.mark_dirty(node.index);
}

bool is_faded(const SceneData& scene, Row row) {
    const Batch batch = scene.nodes.batches[row];
    return batch != none && scene.appearances[batch / 2].faded;
}

}  // namespace

void detail::set_row_opacity(SceneData& scene, Row row, float opacity) {
    const bool faded = opacity < 1.0F;
    if (faded != is_faded(scene, row)) {
        edit_appearance(scene, row, [faded](Appearance& appearance) { appearance.faded = faded; });
    }
    Tint tint = scene.nodes.tints[row];
    tint[3] = xcore::to_half(opacity);
    scene.nodes.tints.set(row, tint);
}

glm::vec4 Scene::tint(Node node) const {
    const NodeRows& nodes = Access::data(*this).nodes;
    return to_color(nodes.tints[nodes.row_of(node)]);
}

void Scene::set_tint(Node node, const glm::vec4& tint) {
    SceneData& scene = Access::data(*this);
    NodeRows& nodes = scene.nodes;
    const Row root = nodes.row_of(node);
    if (!xcore::is_finite(tint)) {
        xcore::reject("the tint is not finite");
    }
    const Tint packed = to_tint(tint);
    for (Row row = root; row != none; row = nodes.next_below(root, row)) {
        const xcore::Half alpha = is_faded(scene, row) ? nodes.tints[row][3] : packed[3];
        nodes.tints.set(row, {packed[0], packed[1], packed[2], alpha});
    }
}

void Scene::set_opacity(Node node, float opacity) {
    SceneData& scene = Access::data(*this);
    const Row root = scene.nodes.row_of(node);
    if (!(opacity >= 0.0F && opacity <= 1.0F)) {
        xcore::reject("the opacity is ", opacity, ", not from 0 to 1");
    }
    for (Row row = root; row != none; row = scene.nodes.next_below(root, row)) {
        set_row_opacity(scene, row, opacity);
    }
}

void Scene::set_ghost(Node node, const std::optional<glm::vec4>& color) {
    if (color && !xcore::is_finite(*color)) {
        xcore::reject("the ghost's colour is not finite");
    }
    edit_appearances_below(Access::data(*this), node, [&color](Appearance& appearance) {
        appearance.ghost.reset();
        if (color) {
            appearance.ghost = {color->r, color->g, color->b, color->a};
        }
    });
}

void Scene::set_casts_shadow(Node node, bool casts) {
    edit_appearances_below(Access::data(*this), node,
                           [casts](Appearance& appearance) { appearance.casts_shadow = casts; });
}

void Scene::set_layers(Node node, Layers layers) {
    edit_appearances_below(Access::data(*this), node,
                           [layers](Appearance& appearance) { appearance.layers = layers; });
}

void Scene::set_material(Node node, Material material) {
    SceneData& scene = Access::data(*this);
    scene.appearances.check(material);
    edit_appearances_below(scene, node, [material](Appearance& appearance) {
        for (TileUse& use : appearance.tiles) {
            use.material = material;
        }
    });
}

Material Scene::material(Node node, std::size_t tile) const {
    return appearance_with_tile(Access::data(*this), node, tile).tiles[tile].material;
}

void Scene::set_tile_material(Node node, std::size_t tile, Material material) {
    SceneData& scene = Access::data(*this);
    scene.appearances.check(material);
    edit_tile(scene, node, tile, [material](TileUse& use) { use.material = material; });
}

void Scene::set_tile_visible(Node node, std::size_t tile, bool visible) {
    edit_tile(Access::data(*this), node, tile, [visible](TileUse& use) { use.visible = visible; });
}

void Scene::swap_tile(Node node, std::size_t tile, const Mesh& mesh, std::size_t mesh_tile) {
    SceneData& scene = Access::data(*this);
    if (appearance_with_tile(scene, node, tile).deforms()) {
        xcore::reject("the tiles of a skinned or morphed node cannot be swapped: use wear");
    }
    if (scene.nodes.flags[node.index].is_terrain) {
        xcore::reject("the tiles of a terrain cannot be swapped");
    }
    if (mesh_tile >= mesh.tiles().size()) {
        xcore::reject("there is no tile ", mesh_tile, " in a mesh that has ", mesh.tiles().size());
    }
    edit_tile(scene, node, tile, [&](TileUse& use) {
        use.mesh = share(mesh);
        use.tile = mesh_tile;
    });
}

Material Scene::add_material(const MaterialDesc& desc) {
    SceneData& scene = Access::data(*this);
    scene.dynamic.check(desc);
    return scene.appearances.add_material(desc, false);
}

void Scene::remove_material(Material material) {
    Access::data(*this).appearances.remove_material(material);
}

MaterialDesc Scene::material_desc(Material material) const {
    return Access::data(*this).appearances.material(material);
}

void Scene::set_material_desc(Material material, const MaterialDesc& desc) {
    SceneData& scene = Access::data(*this);
    scene.dynamic.check(desc);
    scene.appearances.set_material(material, desc);
}

}  // namespace xgfx
