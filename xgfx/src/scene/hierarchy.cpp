#include "scene/scene_data.hpp"

namespace xgfx::detail {

void reject_transform() {
    xcore::reject("a node's transform must be finite, and its rotation must have a length");
}

Row add_row(SceneData& scene, const Placement& placement) {
    const xcore::Transform transform{placement.position, placement.rotation, placement.scale};
    if (!xcore::is_valid(transform)) {
        reject_transform();
    }
    const Row row =
        scene.nodes.add(transform, placement.parent ? scene.nodes.row_of(placement.parent) : none);
    scene.visibility.reach(row);
    return row;
}

Node add_mesh_node(SceneData& scene, const SharedMesh& mesh, Material material,
                   const Placement& placement) {
    scene.appearances.check(material);
    const Row row = add_row(scene, placement);
    set_appearance(scene, row, scene.appearances.acquire(mesh, material));
    return scene.nodes.handles.at(row);
}

void set_appearance(SceneData& scene, Row row, std::uint32_t appearance) {
    Batch& batch = scene.nodes.batches[row];
    if (batch != none) {
        scene.appearances.release(batch / 2);
    }
    const Batch mirrored = batch != none ? batch % 2 : 0;
    batch = appearance != none ? 2 * appearance + mirrored : none;
    if (appearance != none) {
        scene.visibility.touch(row);
        scene.nodes.flags[row].billboard =
            scene.appearances[appearance].mesh->billboard != Billboard::off;
    }
}

void remove_with_children(SceneData& scene, Row row) {
    NodeRows& nodes = scene.nodes;
    nodes.set_parent(row, none);
    std::vector<Instance*> instances;
    for (Row gone = row; gone != none; gone = nodes.next_below(row, gone)) {
        if (const PartLink link = nodes.links[gone]; link.plan != nullptr) {
            unlink_part(scene, gone);
        } else if (link.instance != nullptr) {
            instances.push_back(link.instance);
        }
        scene.visibility.remove(gone);
        scene.lights.erase(gone);
        set_appearance(scene, gone, none);
        if (nodes.flags[gone].is_terrain) {
            remove_terrain(scene, gone);
        }
        nodes.release(gone);
    }
    for (Instance* instance : instances) {
        remove_instance(scene, *instance);
    }
}

// A linked part must stay below its instance's root: it is placed after it, and goes with it.
void change_parent(SceneData& scene, Row row, Row parent) {
    NodeRows& nodes = scene.nodes;
    require_movable(scene, row);
    if (parent != none && nodes.is_at_or_below(row, parent)) {
        xcore::reject("a node cannot be put below itself");
    }
    for (Row moved = row; moved != none; moved = nodes.next_below(row, moved)) {
        const PartLink link = nodes.links[moved];
        if (link.plan == nullptr || (moved == row && !link.plan->deforms())) {
            continue;
        }
        const Row root = link.instance->root;
        if (!nodes.is_at_or_below(row, root) &&
            (parent == none || !nodes.is_at_or_below(root, parent))) {
            xcore::reject(
                "a part that is skinned, morphed or has joints below it cannot leave its instance");
        }
    }

    if (const PartPlan* plan = nodes.links[row].plan; plan != nullptr && !plan->deforms()) {
        nodes.locals[row] = local_transform(scene, row);
        unlink_part(scene, row);
    }
    nodes.set_parent(row, parent);
}

xcore::Transform local_transform(const SceneData& scene, Row row) {
    if (!scene.nodes.flags[row].is_joint) {
        return scene.nodes.locals[row];
    }
    const PartLink link = scene.nodes.links[row];
    return link.instance->animux().pose().transform(link.plan->joint);
}

}  // namespace xgfx::detail
