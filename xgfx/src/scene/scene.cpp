// `Scene` checks its arguments, and hands each call to the owner of the data.

#include <xgfx/scene.hpp>
#include <xgfx/terrain.hpp>

#include <xcore/detail/transform_kernels.hpp>

#include "access.hpp"
#include "scene/queries.hpp"
#include "scene/scene_state.hpp"

namespace xgfx {

using namespace detail;

namespace {

/// A node whose handle has been checked, and its scene.
struct CheckedNode {
    CheckedNode(const Scene& owner, Node node)
        : scene(Access::data(owner)), row(scene.hierarchy.row_of(node)) {}

    SceneState& scene;
    Row row;
};

void check_transform(const CheckedNode& node, const xcore::Transform& transform) {
    Hierarchy::check(transform);
    node.scene.terrains.require_movable(node.row);
    node.scene.characters.require_movable(node.row);
}

[[gnu::noinline]] void set_any_transform(Scene& owner, Node node,
                                         const xcore::Transform& transform) {
    const CheckedNode checked(owner, node);
    check_transform(checked, transform);
    checked.scene.characters.set_transform(checked.row, transform);
}

void check_images_of(const Model& model, const SceneState& scene) {
    for (const MaterialDesc& material : Access::data(model).materials) {
        scene.dynamic.check(material);
    }
}

template <typename Edit>
void edit_subtree(const CheckedNode& root, const Edit& edit) {
    for (const Row row : root.scene.hierarchy.subtree(root.row)) {
        root.scene.renderables.edit_appearance(row, edit);
    }
}

const Appearance& appearance_with_tile(const CheckedNode& node, std::size_t tile) {
    const Renderables& renderables = node.scene.renderables;
    if (!renderables.has_mesh(node.row) || tile >= renderables.appearance(node.row).tiles.size()) {
        xcore::reject("the node has no mesh with a tile ", tile);
    }
    return renderables.appearance(node.row);
}

template <typename Edit>
void edit_tile(const CheckedNode& node, std::size_t tile, const Edit& edit) {
    if (appearance_with_tile(node, tile).emitter) {
        xcore::reject("the tile of an emitter cannot be changed");
    }
    node.scene.renderables.edit_appearance(
        node.row, [&](Appearance& appearance) { edit(appearance.tiles[tile]); });
    node.scene.hierarchy.mark_dirty(node.row);
}

}  // namespace

Scene::Scene(const SceneOptions& options) : data_(std::make_shared<SceneState>(options)) {}

Node Scene::add(const Model& model, const Placement& placement) {
    SceneState& scene = Access::data(*this);
    check_images_of(model, scene);
    return scene.hierarchy.node_at(scene.characters.add(model, placement));
}

Node Scene::add(const Mesh& mesh, Material material, const Placement& placement) {
    SceneState& scene = Access::data(*this);
    scene.materials.check(material);
    return scene.hierarchy.node_at(scene.renderables.add(share(mesh), material, placement));
}

Node Scene::add(DynamicMesh mesh, Material material, const Placement& placement) {
    SceneState& scene = Access::data(*this);
    scene.materials.check(material);
    return scene.hierarchy.node_at(scene.dynamic.add_row(mesh, material, placement));
}

Node Scene::add(const Terrain& terrain) {
    SceneState& scene = Access::data(*this);
    return scene.hierarchy.node_at(scene.terrains.add(Access::shared(terrain)));
}

Node Scene::add_empty(const Placement& placement) {
    Hierarchy& hierarchy = Access::data(*this).hierarchy;
    return hierarchy.node_at(hierarchy.add(placement));
}

void Scene::remove(Node node) {
    const auto [scene, row] = CheckedNode(*this, node);
    scene.hierarchy.remove(row);
}

bool Scene::contains(Node node) const {
    return Access::data(*this).hierarchy.contains(node);
}

void Scene::update(float seconds, const std::optional<AnimationFocus>& focus) {
    if (!std::isfinite(seconds)) {
        xcore::reject("the time step is ", seconds);
    }
    Access::data(*this).update(seconds, focus);
}

xanim::Animux& Scene::animux(Node instance) {
    const auto [scene, root] = CheckedNode(*this, instance);
    return scene.characters.animux(root);
}

Node Scene::part(Node instance, std::string_view name) {
    const auto [scene, root] = CheckedNode(*this, instance);
    const ModelData& model = scene.characters.model(root);
    return scene.characters.part(root, model.named_nodes[model.names->at(name, "part")]);
}

Node Scene::part(Node instance, std::size_t model_node) {
    const auto [scene, root] = CheckedNode(*this, instance);
    return scene.characters.part(root, model_node);
}

Node Scene::joint(Node instance, std::string_view name) {
    const auto [scene, root] = CheckedNode(*this, instance);
    const ModelData& model = scene.characters.model(root);
    const auto joint = static_cast<int>(model.clips.skeleton().index_of(name));
    return part(instance, std::ranges::find(model.joints, joint) - model.joints.begin());
}

Node Scene::wear(Node instance, const Model& outfit, std::string_view part) {
    const auto [scene, root] = CheckedNode(*this, instance);
    check_images_of(outfit, scene);
    return scene.hierarchy.node_at(scene.characters.wear(root, outfit, part));
}

xcore::Transform Scene::transform(Node node) const {
    const auto [scene, row] = CheckedNode(*this, node);
    return scene.characters.transform(row);
}

// Games call this for thousands of nodes a frame. Whatever would need a call is left to the general
// function, so that the usual case saves no registers.
void Scene::set_transform(Node node, const xcore::Transform& transform) {
    if (!data_ || !data_->hierarchy.try_set_local(node, transform)) [[unlikely]] {
        set_any_transform(*this, node, transform);
    }
}

void Scene::set_transforms(std::span<const Node> nodes,
                           std::span<const xcore::Transform> transforms) {
    SceneState& scene = Access::data(*this);
    if (nodes.size() != transforms.size()) {
        xcore::reject("there are ", transforms.size(), " transforms for ", nodes.size(), " nodes");
    }
    if (scene.hierarchy.are_unpinned(nodes) && xcore::detail::are_valid(transforms)) [[likely]] {
        scene.hierarchy.set_locals(nodes, transforms, scene.renderables.chunk_placer());
        return;
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        try {
            check_transform(CheckedNode(*this, nodes[index]), transforms[index]);
        } catch (const xcore::Error& error) {
            xcore::fail(error.code(), "at index ", index, ": ", error.what());
        }
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        scene.characters.set_transform(nodes[index].index, transforms[index]);
    }
}

void Scene::set_position(Node node, const glm::vec3& position) {
    const xcore::Transform old = transform(node);
    set_transform(node, {position, old.rotation, old.scale});
}

void Scene::set_rotation(Node node, const glm::quat& rotation) {
    const xcore::Transform old = transform(node);
    set_transform(node, {old.position, rotation, old.scale});
}

void Scene::set_scale(Node node, const glm::vec3& scale) {
    const xcore::Transform old = transform(node);
    set_transform(node, {old.position, old.rotation, scale});
}

xcore::Affine Scene::world_matrix(Node node) const {
    const auto [scene, row] = CheckedNode(*this, node);
    return scene.resolve_world(row);
}

Node Scene::parent(Node node) const {
    const auto [scene, row] = CheckedNode(*this, node);
    scene.characters.make_model_parent(row);
    return scene.hierarchy.node_at(scene.hierarchy.parent(row));
}

std::vector<Node> Scene::children(Node node) const {
    const auto [scene, row] = CheckedNode(*this, node);
    return scene.hierarchy.children(row);
}

void Scene::set_parent(Node node, Node parent) {
    if (parent == this->parent(node)) {
        return;
    }
    const auto [scene, row] = CheckedNode(*this, node);
    const Row above = parent ? scene.hierarchy.row_of(parent) : none;
    scene.terrains.require_movable(row);
    if (scene.hierarchy.is_at_or_below(row, above)) {
        xcore::reject("a node cannot be put below itself");
    }
    scene.characters.prepare_for_parent(row, above);
    scene.hierarchy.set_parent(row, above);
}

void Scene::set_visible(Node node, bool visible) {
    const auto [scene, row] = CheckedNode(*this, node);
    scene.hierarchy.set_hidden(row, !visible);
}

bool Scene::visible(Node node) const {
    const auto [scene, row] = CheckedNode(*this, node);
    return !scene.hierarchy.is_hidden(row);
}

glm::vec4 Scene::tint(Node node) const {
    const auto [scene, row] = CheckedNode(*this, node);
    return to_color(scene.renderables.tints()[row]);
}

void Scene::set_tint(Node node, const glm::vec4& tint) {
    const auto [scene, root] = CheckedNode(*this, node);
    if (!xcore::is_finite(tint)) {
        xcore::reject("the tint is not finite");
    }
    const Tint packed = to_tint(tint);
    for (const Row row : scene.hierarchy.subtree(root)) {
        scene.renderables.set_tint(row, packed);
    }
}

void Scene::set_opacity(Node node, float opacity) {
    const auto [scene, root] = CheckedNode(*this, node);
    if (!(opacity >= 0.0F && opacity <= 1.0F)) {
        xcore::reject("the opacity is ", opacity, ", not from 0 to 1");
    }
    for (const Row row : scene.hierarchy.subtree(root)) {
        scene.renderables.set_opacity(row, opacity);
    }
}

void Scene::set_ghost(Node node, const std::optional<glm::vec4>& color) {
    if (color && !xcore::is_finite(*color)) {
        xcore::reject("the ghost's colour is not finite");
    }
    edit_subtree({*this, node}, [&color](Appearance& appearance) {
        appearance.ghost.reset();
        if (color) {
            appearance.ghost = {color->r, color->g, color->b, color->a};
        }
    });
}

void Scene::set_casts_shadow(Node node, bool casts) {
    edit_subtree({*this, node}, [casts](Appearance& edited) { edited.casts_shadow = casts; });
}

void Scene::set_layers(Node node, Layers layers) {
    edit_subtree({*this, node}, [layers](Appearance& edited) { edited.layers = layers; });
}

void Scene::set_material(Node node, Material material) {
    Access::data(*this).materials.check(material);
    edit_subtree({*this, node}, [material](Appearance& appearance) {
        for (TileUse& use : appearance.tiles) {
            use.material = appearance.emitter ? use.material : material;
        }
    });
}

Material Scene::material(Node node, std::size_t tile) const {
    return appearance_with_tile({*this, node}, tile).tiles[tile].material;
}

void Scene::set_tile_material(Node node, std::size_t tile, Material material) {
    Access::data(*this).materials.check(material);
    edit_tile({*this, node}, tile, [material](TileUse& use) { use.material = material; });
}

void Scene::set_tile_visible(Node node, std::size_t tile, bool visible) {
    edit_tile({*this, node}, tile, [visible](TileUse& use) { use.visible = visible; });
}

void Scene::swap_tile(Node node, std::size_t tile, const Mesh& mesh, std::size_t mesh_tile) {
    const Appearance& appearance = appearance_with_tile({*this, node}, tile);
    if (appearance.deforms()) {
        xcore::reject("the tiles of a skinned or morphed node cannot be swapped: use wear");
    }
    if (appearance.terrain) {
        xcore::reject("the tiles of a terrain cannot be swapped");
    }
    if (mesh_tile >= mesh.tiles().size()) {
        xcore::reject("there is no tile ", mesh_tile, " in a mesh that has ", mesh.tiles().size());
    }
    edit_tile({*this, node}, tile, [&](TileUse& use) {
        use.mesh = share(mesh);
        use.tile = mesh_tile;
    });
}

Material Scene::add_material(const MaterialDesc& desc) {
    SceneState& scene = Access::data(*this);
    scene.dynamic.check(desc);
    return scene.materials.add(desc);
}

void Scene::remove_material(Material material) {
    Access::data(*this).materials.remove(material);
}

MaterialDesc Scene::material_desc(Material material) const {
    return Access::data(*this).materials[material].stated();
}

void Scene::set_material_desc(Material material, const MaterialDesc& desc) {
    SceneState& scene = Access::data(*this);
    scene.dynamic.check(desc);
    scene.materials.set(material, desc);
}

DynamicMesh Scene::add_dynamic_mesh(const Tile& tile) {
    return Access::data(*this).dynamic.add_mesh(tile);
}

void Scene::set_dynamic_mesh(DynamicMesh mesh, const Tile& tile) {
    Access::data(*this).dynamic.set_mesh(mesh, tile);
}

void Scene::remove_dynamic_mesh(DynamicMesh mesh) {
    Access::data(*this).dynamic.remove(mesh);
}

DynamicImage Scene::add_dynamic_image(const mingl::Image& image) {
    return Access::data(*this).dynamic.add_image(image);
}

void Scene::set_pixels(DynamicImage image, const mingl::Rect& area, xcore::ByteView pixels) {
    Access::data(*this).dynamic.set_pixels(image, area, pixels);
}

void Scene::remove_dynamic_image(DynamicImage image) {
    Access::data(*this).dynamic.remove(image);
}

ViewTarget Scene::add_view_target(const ViewTargetDesc& desc) {
    return Access::data(*this).dynamic.add_target(desc);
}

void Scene::remove_view_target(ViewTarget target) {
    Access::data(*this).dynamic.remove(target);
}

xcore::Aabb Scene::bounds(Node node) const {
    const auto [scene, root] = CheckedNode(*this, node);
    return subtree_bounds(scene.placed(), root);
}

xcore::Aabb Scene::bounds() const {
    return Access::data(*this).placed().visibility().bounds();
}

std::vector<Triangle> Scene::triangles(Node node) const {
    const auto [scene, root] = CheckedNode(*this, node);
    return subtree_triangles(scene.placed(), root);
}

std::optional<SceneHit> Scene::raycast(const xcore::Ray& ray, const RaycastOptions& options) const {
    SceneState& scene = Access::data(*this);
    if (!xcore::is_finite(ray.origin + glm::normalize(ray.direction)) ||
        std::isnan(options.max_distance)) {
        xcore::reject("the ray has no direction, or is not finite");
    }
    if (options.ignore) {
        static_cast<void>(scene.hierarchy.row_of(options.ignore));
    }
    return nearest_hit(scene.placed(), ray, options);
}

}  // namespace xgfx
