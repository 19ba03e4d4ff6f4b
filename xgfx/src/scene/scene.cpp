#include <xgfx/scene.hpp>

#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx {

using detail::Access;
using detail::NodeRows;
using detail::none;
using detail::Row;
using detail::SceneData;

namespace {

[[gnu::noinline]] void set_local_transform(Scene& owner, Node node,
                                           const xcore::Transform& transform) {
    SceneData& scene = Access::data(owner);
    const Row row = scene.nodes.row_of(node);
    if (!xcore::is_valid(transform)) {
        detail::reject_transform();
    }
    require_movable(scene, row);
    if (scene.nodes.flags[row].is_joint) {
        hold_joint(scene, row, transform);
    } else {
        scene.nodes.mark_dirty(row);
        scene.nodes.locals[row] = transform;
    }
}

}  // namespace

Scene::Scene(const SceneOptions& options) : data_(std::make_shared<SceneData>()) {
    data_->thread_pool = options.thread_pool;
}

Node Scene::add(const Model& model, const Placement& placement) {
    SceneData& scene = Access::data(*this);
    return scene.nodes.handles.at(add_instance(scene, model, placement));
}

Node Scene::add(const Mesh& mesh, Material material, const Placement& placement) {
    return add_mesh_node(Access::data(*this), detail::share(mesh), material, placement);
}

Node Scene::add_empty(const Placement& placement) {
    SceneData& scene = Access::data(*this);
    return scene.nodes.handles.at(add_row(scene, placement));
}

void Scene::remove(Node node) {
    SceneData& scene = Access::data(*this);
    remove_with_children(scene, scene.nodes.row_of(node));
}

bool Scene::contains(Node node) const {
    return Access::data(*this).nodes.handles.contains(node);
}

void Scene::update(float seconds, const std::optional<AnimationFocus>& focus) {
    if (!std::isfinite(seconds)) {
        xcore::reject("the time step is ", seconds);
    }
    SceneData& scene = Access::data(*this);
    animate(scene, seconds, focus);
    scene.seconds += seconds;
    ++scene.updates;
    place_dirty_rows(scene);
    update_lightmap(scene);
    scene.visibility.tick();
}

xanim::Animux& Scene::animux(Node instance) {
    return instance_at(Access::data(*this), instance).animux();
}

Node Scene::part(Node instance, std::string_view name) {
    const detail::ModelData& model = *instance_at(Access::data(*this), instance).model;
    return part(instance, model.named_nodes[model.names.at(name, "part")]);
}

Node Scene::part(Node instance, std::size_t model_node) {
    SceneData& scene = Access::data(*this);
    return find_part(scene, instance_at(scene, instance), model_node);
}

Node Scene::joint(Node instance, std::string_view name) {
    const detail::ModelData& model = *instance_at(Access::data(*this), instance).model;
    const auto joint = static_cast<int>(model.clips.skeleton().index_of(name));
    return part(instance, std::ranges::find(model.joints, joint) - model.joints.begin());
}

xcore::Transform Scene::transform(Node node) const {
    const SceneData& scene = Access::data(*this);
    return local_transform(scene, scene.nodes.row_of(node));
}

void Scene::set_transform(Node node, const xcore::Transform& transform) {
    // Games call this for thousands of nodes a frame. Whatever would need a call is left to the
    // general function, so that the usual case saves no registers.
    if (data_ && data_->nodes.handles.contains(node) && xcore::is_valid(transform) &&
        data_->nodes.try_set_local(node.index, transform)) [[likely]] {
        return;
    }
    set_local_transform(*this, node, transform);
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
    SceneData& scene = Access::data(*this);
    const Row row = scene.nodes.row_of(node);
    place_dirty_rows(scene);
    return scene.nodes.world(row);
}

Node Scene::parent(Node node) const {
    SceneData& scene = Access::data(*this);
    const Row row = scene.nodes.row_of(node);
    make_model_parent(scene, row);
    const Row parent = scene.nodes.families[row].parent;
    return parent != none ? scene.nodes.handles.at(parent) : Node();
}

std::vector<Node> Scene::children(Node node) const {
    const NodeRows& nodes = Access::data(*this).nodes;
    std::vector<Node> children;
    for (Row child = nodes.families[nodes.row_of(node)].first_child; child != none;
         child = nodes.families[child].next_sibling) {
        children.push_back(nodes.handles.at(child));
    }
    std::ranges::reverse(children);  // The newest is linked first.
    return children;
}

void Scene::set_parent(Node node, Node parent) {
    if (parent == this->parent(node)) {
        return;
    }
    SceneData& scene = Access::data(*this);
    change_parent(scene, scene.nodes.row_of(node), parent ? scene.nodes.row_of(parent) : none);
}

void Scene::set_visible(Node node, bool visible) {
    NodeRows& nodes = Access::data(*this).nodes;
    if (const Row row = nodes.row_of(node); nodes.flags[row].hidden == visible) {
        nodes.flags[row].hidden = !visible;
        nodes.mark_dirty(row);
    }
}

bool Scene::visible(Node node) const {
    const NodeRows& nodes = Access::data(*this).nodes;
    return !nodes.flags[nodes.row_of(node)].hidden;
}

}  // namespace xgfx
