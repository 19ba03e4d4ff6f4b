#include "scene/characters.hpp"

#include "access.hpp"

namespace xgfx::detail {

Characters::Characters(Hierarchy& hierarchy, Materials& materials, Appearances& appearances,
                       Renderables& renderables, Lights& lights,
                       std::shared_ptr<xcore::ThreadPool> pool)
    : hierarchy_(&hierarchy),
      appearances_(&appearances),
      renderables_(&renderables),
      lights_(&lights),
      models_(materials, appearances),
      thread_pool_(std::move(pool)) {
    hierarchy.add_listener(*this);
}

Row Characters::add(const Model& model, const Placement& placement) {
    const ModelData& data = Access::data(model);
    const Row root = hierarchy_->add(placement);
    const std::span<const std::uint32_t> appearances = models_.acquire(model);

    Instances& list = list_for(data);
    const auto entry = list.insert(std::make_unique<Instance>());
    Instance& instance = *list[entry];
    instance.model = &data;
    instance.root = root;
    instance.entry = entry;
    instance.parts.resize(data.parts.size());
    if (&list == &animated_) {
        instance.animation.emplace(data.clips);
    }
    links_.edit(root).instance = &instance;

    for (const std::size_t part : data.part_order) {
        if (!data.parts[part].eager) {
            continue;
        }
        const Row row = make_part(instance, part);
        if (appearances[part] != none) {
            appearances_->retain(appearances[part]);
            renderables_->set_appearance(row, appearances[part]);
        }
    }
    return root;
}

Node Characters::part(Row root, std::size_t model_node) {
    Instance& instance = instance_at(root);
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
                                        : instance.made_ancestor(model.parts[missing.back()]);
    if (nearest >= 0 && !hierarchy_->contains(instance.parts[nearest])) {
        xcore::fail(xcore::ErrorCode::not_found, "the part '", model.nodes[model_node].name,
                    "' has been removed");
    }
    for (; !missing.empty(); missing.pop_back()) {
        make_part(instance, missing.back());
        adopt_descendants(instance, missing.back());
    }
    return instance.parts[model_node];
}

Row Characters::wear(Row root, const Model& outfit, std::string_view part) {
    Instance& wearer = instance_at(root);
    const ModelData& source = Access::data(outfit);
    const std::vector<std::size_t> parts = models_.fit(
        *wearer.model, source, part.empty() ? -1 : static_cast<int>(outfit.index_of(part)));
    if (parts.empty()) {
        xcore::reject("there is no mesh to wear in ", part.empty() ? "the outfit" : part);
    }
    const Row group = hierarchy_->add({.parent = hierarchy_->node_at(root)});
    for (const std::size_t each : parts) {
        const auto [plan, appearance] = models_.put_on(*wearer.model, outfit, each);
        const Row row = add_row(plan, hierarchy_->node_at(group));
        link(row, {&wearer, &plan, &source});
        renderables_->set_appearance(row, appearances_->acquire(appearance));
    }
    return group;
}

Row Characters::root_above(Row row) const {
    while (row != none && !links_[row].is_root()) {
        row = hierarchy_->parent(row);
    }
    return row;
}

void Characters::make_model_parent(Row row) {
    const Link link = links_[row];
    if (link.is_part() && link.plan->parent >= 0 && !link.instance->parts[link.plan->parent]) {
        static_cast<void>(part(link.instance->root, link.plan->parent));
    }
}

void Characters::prepare_for_parent(Row row, Row parent) {
    for (const Row moved : hierarchy_->subtree(row)) {
        const Link link = links_[moved];
        if (!link.is_part() || (moved == row && !link.plan->deforms())) {
            continue;
        }
        const Row root = link.instance->root;
        if (!hierarchy_->is_at_or_below(row, root) && !hierarchy_->is_at_or_below(root, parent)) {
            xcore::reject(
                "a part that is skinned, morphed or has joints below it cannot leave its instance");
        }
    }
    if (const Link link = links_[row]; link.is_part() && !link.plan->deforms()) {
        hierarchy_->set_local(row, transform(row));
        unlink(row);
    }
}

void Characters::on_row_removed(Row row) {
    if (const Link link = links_[row]; link.is_part()) {
        unlink(row);
    } else if (link.is_root()) {
        XCORE_ASSERT(link.instance->linked.empty());
        const ModelData& model = *link.instance->model;
        links_.reset(row);
        list_for(model).remove(link.instance->entry);
        models_.release(model);
    }
}

Characters::Instance& Characters::instance_at(Row root) const {
    const Link link = links_[root];
    if (!link.is_root()) {
        xcore::reject("the node is not a model's instance: pass the one that Scene::add returned");
    }
    return *link.instance;
}

Characters::Instances& Characters::list_for(const ModelData& model) {
    return model.clips.skeleton().size() > 0 ? animated_ : inanimate_;
}

int Characters::Instance::made_ancestor(const PartPlan& part) const {
    int ancestor = part.parent;
    while (ancestor >= 0 && !parts[ancestor]) {
        ancestor = model->parts[ancestor].parent;
    }
    return ancestor;
}

Row Characters::add_row(const PartPlan& plan, Node parent) {
    const auto& [position, rotation, scale] = plan.transform;
    return hierarchy_->add({position, rotation, scale, parent});
}

Row Characters::make_part(Instance& instance, std::size_t part) {
    const PartPlan& plan = instance.model->parts[part];
    const int ancestor = instance.made_ancestor(plan);
    const Node root = hierarchy_->node_at(instance.root);
    Node parent = ancestor < 0 ? root : instance.parts[ancestor];
    const bool linked = plan.follows != Follows::parent;
    if (linked && !hierarchy_->is_at_or_below(instance.root, hierarchy_->row_of(parent))) {
        parent = root;  // The game has taken the ancestor away.
    }

    const Row row = add_row(plan, parent);
    instance.parts[part] = hierarchy_->node_at(row);
    hierarchy_->set_hidden(row, plan.hidden);
    if (part < instance.model->nodes.size()) {
        if (const std::optional<LightDesc>& light = instance.model->nodes[part].light) {
            lights_->lamps.attach(row, *light);
        }
    }
    if (linked) {
        link(row, {&instance, &plan});
    }
    return row;
}

// Hangs below a new part the older ones that are below it in the model, so that hiding reaches
// them.
void Characters::adopt_descendants(const Instance& instance, std::size_t part) {
    const Row row = instance.parts[part].index;
    for (const Row other : instance.linked) {
        if (hierarchy_->parent(other) == hierarchy_->parent(row) &&
            instance.made_ancestor(*links_[other].plan) == static_cast<int>(part)) {
            hierarchy_->set_parent(other, row);
        }
    }
}

void Characters::link(Row row, const Link& link) {
    XCORE_ASSERT(hierarchy_->is_at_or_below(link.instance->root, row));
    links_.edit(row) = link;
    link.instance->linked.push_back(row);
    hierarchy_->set_pinned(row, link.is_joint());
}

void Characters::unlink(Row row) {
    const Link link = std::exchange(links_.edit(row), {});
    std::erase(link.instance->linked, row);
    hierarchy_->set_pinned(row, false);
    if (link.outfit != nullptr) {
        models_.take_off(*link.instance->model, *link.outfit);
    }
}

}  // namespace xgfx::detail
