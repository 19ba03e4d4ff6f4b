#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx {

using namespace detail;

namespace {

void put_on(SceneData& scene, Instance& instance, Node group, const Model& outfit,
            std::size_t part) {
    const ModelData& source = Access::data(outfit);
    OutfitUse& fitted = scene.models.at(instance.model).outfits.at(&source);
    const PartPlan& plan = fitted.outfit.fit(part);
    const auto& [position, rotation, scale] = plan.transform;
    const Row row = add_row(scene, {position, rotation, scale, group});
    scene.nodes.links.edit(row) = {&instance, &plan};
    instance.posed.push_back(row);
    instance.worn.emplace_back(row, &source);
    ++fitted.rows;

    Appearance appearance = scene.appearances[use_model(scene, outfit).appearances[part]];
    appearance.morphed = plan.morph_joint >= 0;
    set_appearance(scene, row, scene.appearances.acquire(appearance));
}

}  // namespace

Node Scene::wear(Node instance, const Model& outfit, std::string_view part) {
    SceneData& scene = Access::data(*this);
    Instance& wearer = instance_at(scene, instance);
    const ModelData& source = Access::data(outfit);
    auto& outfits = scene.models.at(wearer.model).outfits;

    // All that can throw is tried before the scene changes.
    for (const MaterialDesc& material : source.materials) {
        scene.dynamic.check(material);
    }
    Outfit fresh(source, *wearer.model);
    const auto known = outfits.find(&source);
    Outfit& fitting = known != outfits.end() ? known->second.outfit : fresh;
    const std::vector<std::size_t> parts =
        fitting.parts_below(part.empty() ? -1 : static_cast<int>(outfit.index_of(part)));
    if (parts.empty()) {
        xcore::reject("there is no mesh to wear in ", part.empty() ? "the outfit" : part);
    }
    for (const std::size_t each : parts) {
        static_cast<void>(fitting.fit(each));
    }

    outfits.try_emplace(&source, OutfitUse{std::move(fresh)});
    const Node group = add_empty({.parent = instance});
    for (const std::size_t each : parts) {
        put_on(scene, wearer, group, outfit, each);
    }
    return group;
}

void detail::take_off(SceneData& scene, Instance& instance, Row row) {
    const auto worn =
        std::ranges::find(instance.worn, row, &std::pair<Row, const ModelData*>::first);
    if (worn == instance.worn.end()) {
        return;
    }
    const ModelData* source = worn->second;
    instance.worn.erase(worn);
    auto& outfits = scene.models.at(instance.model).outfits;
    if (--outfits.at(source).rows == 0) {
        outfits.erase(source);
    }
    release_model(scene, source);
}

}  // namespace xgfx
