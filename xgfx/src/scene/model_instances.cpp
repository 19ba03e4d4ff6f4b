#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

std::vector<std::uint32_t> acquire_appearances(Appearances& appearances, const ModelData& model) {
    std::vector<Material> materials(model.materials.size() + 1);  // The first is for tiles without.
    std::vector<std::uint32_t> ids(model.parts.size(), none);
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        const PartPlan& part = model.parts[index];
        if (part.mesh < 0) {
            continue;
        }
        Appearance appearance = Appearance::of(share(model.meshes[part.mesh]), {});
        appearance.skinned = part.skin >= 0;
        appearance.morphed = part.morph_joint >= 0;
        for (TileUse& use : appearance.tiles) {
            const Tile& tile = use.mesh->tiles()[use.tile];
            Material& material = materials[tile.material + 1];
            if (!material) {
                material = appearances.add_material(
                    tile.material < 0 ? MaterialDesc() : model.materials[tile.material], true);
            }
            use.material = material;
        }
        ids[index] = appearances.acquire(appearance);
    }
    return ids;
}

SceneData::Instances& list_for(SceneData& scene, const ModelData& model) {
    return model.clips.skeleton().size() > 0 ? scene.animated : scene.inanimate;
}

// The nearest part above this one that has been made, or -1 for the root.
int made_ancestor(const Instance& instance, const PartPlan& part) {
    int ancestor = part.parent;
    while (ancestor >= 0 && !instance.parts[ancestor]) {
        ancestor = instance.model->parts[ancestor].parent;
    }
    return ancestor;
}

Row make_part(SceneData& scene, Instance& instance, std::size_t part) {
    NodeRows& nodes = scene.nodes;
    const PartPlan& plan = instance.model->parts[part];
    const int ancestor = made_ancestor(instance, plan);
    Node parent = ancestor < 0 ? nodes.handles.at(instance.root) : instance.parts[ancestor];
    const bool linked = plan.follows != Follows::parent;
    if (linked && !nodes.is_at_or_below(instance.root, nodes.row_of(parent))) {
        parent = nodes.handles.at(instance.root);  // The game has taken the ancestor away.
    }

    const Row row = add_row(
        scene, {plan.transform.position, plan.transform.rotation, plan.transform.scale, parent});
    instance.parts[part] = nodes.handles.at(row);
    nodes.flags[row].hidden = plan.hidden;
    if (part < instance.model->nodes.size()) {
        if (const std::optional<LightDesc>& light = instance.model->nodes[part].light) {
            scene.lights.emplace(row, *light);
        }
    }
    if (linked) {
        nodes.links.edit(row) = {&instance, &plan};
        nodes.flags[row].is_joint = plan.follows == Follows::own_joint;
        instance.posed.push_back(row);
    }
    return row;
}

// Hangs below a new part the older ones that are below it in the model, so that hiding reaches
// them.
void adopt_descendants(SceneData& scene, Instance& instance, std::size_t part) {
    NodeRows& nodes = scene.nodes;
    const Row row = instance.parts[part].index;
    for (const Row other : instance.posed) {
        if (nodes.families[other].parent == nodes.families[row].parent &&
            made_ancestor(instance, *nodes.links[other].plan) == static_cast<int>(part)) {
            nodes.set_parent(other, row);
        }
    }
}

}  // namespace

xanim::Animux& Instance::animux() {
    if (!animation) {
        return animation.emplace(model->clips);
    }
    if (animation->pose().skeleton() != model->clips.skeleton()) {
        xcore::reject("an instance's Animux was replaced by one for another skeleton");
    }
    return *animation;
}

Row add_instance(SceneData& scene, const Model& model, const Placement& placement) {
    const ModelData& data = Access::data(model);
    for (const MaterialDesc& material : data.materials) {
        scene.dynamic.check(material);
    }
    const Row root = add_row(scene, placement);
    const ModelUse& use = use_model(scene, model);

    SceneData::Instances& list = list_for(scene, data);
    const auto entry = list.insert(std::make_unique<Instance>());
    Instance& instance = *list[entry];
    instance.model = &data;
    instance.root = root;
    instance.entry = entry;
    instance.parts.resize(data.parts.size());
    instance.palettes.resize(data.skins.size());
    if (&list == &scene.animated) {
        instance.animation.emplace(data.clips);
    }
    scene.nodes.links.edit(root).instance = &instance;

    for (const std::size_t part : data.part_order) {
        if (!data.parts[part].eager) {
            continue;
        }
        const Row row = make_part(scene, instance, part);
        if (const std::uint32_t appearance = use.appearances[part]; appearance != none) {
            scene.appearances.retain(appearance);
            set_appearance(scene, row, appearance);
        }
    }
    return root;
}

void remove_instance(SceneData& scene, Instance& instance) {
    const ModelData* model = instance.model;
    list_for(scene, *model).remove(instance.entry);
    release_model(scene, model);
}

ModelUse& use_model(SceneData& scene, const Model& model) {
    const ModelData& data = Access::data(model);
    auto use = scene.models.find(&data);
    if (use == scene.models.end()) {
        use = scene.models
                  .emplace(&data, ModelUse{model, acquire_appearances(scene.appearances, data)})
                  .first;
    }
    ++use->second.users;
    return use->second;
}

void release_model(SceneData& scene, const ModelData* model) {
    const auto use = scene.models.find(model);
    if (--use->second.users != 0) {
        return;
    }
    for (const std::uint32_t appearance : use->second.appearances) {
        if (appearance != none) {
            scene.appearances.release(appearance);
        }
    }
    scene.models.erase(use);
}

Instance& instance_at(SceneData& scene, Node node) {
    const PartLink link = scene.nodes.links[scene.nodes.row_of(node)];
    if (link.instance == nullptr || link.plan != nullptr) {
        xcore::reject("the node is not a model's instance: pass the one that Scene::add returned");
    }
    return *link.instance;
}

Node find_part(SceneData& scene, Instance& instance, std::size_t model_node) {
    const ModelData& model = *instance.model;
    if (model_node >= model.nodes.size()) {
        xcore::reject("there is no node ", model_node, " in a model that has ", model.nodes.size());
    }
    // A part that follows a joint needs no node above it.
    std::vector<std::size_t> missing;
    for (int part = static_cast<int>(model_node); part >= 0 && !instance.parts[part];) {
        missing.push_back(part);
        part = model.parts[part].follows == Follows::parent ? model.parts[part].parent : -1;
    }
    const int nearest = missing.empty() ? static_cast<int>(model_node)
                                        : made_ancestor(instance, model.parts[missing.back()]);
    if (nearest >= 0 && !scene.nodes.handles.contains(instance.parts[nearest])) {
        xcore::fail(xcore::ErrorCode::not_found, "the part '", model.nodes[model_node].name,
                    "' has been removed");
    }
    for (; !missing.empty(); missing.pop_back()) {
        make_part(scene, instance, missing.back());
        adopt_descendants(scene, instance, missing.back());
    }
    return instance.parts[model_node];
}

void unlink_part(SceneData& scene, Row row) {
    Instance& instance = *std::exchange(scene.nodes.links.edit(row), {}).instance;
    std::erase(instance.posed, row);
    take_off(scene, instance, row);
    scene.nodes.flags[row].is_joint = false;
}

void make_model_parent(SceneData& scene, Row row) {
    const PartLink link = scene.nodes.links[row];
    if (link.plan != nullptr && link.plan->parent >= 0 &&
        !link.instance->parts[link.plan->parent]) {
        static_cast<void>(find_part(scene, *link.instance, link.plan->parent));
    }
}

}  // namespace xgfx::detail
