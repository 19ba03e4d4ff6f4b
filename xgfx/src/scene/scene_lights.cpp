// The calls of `Scene` whose data `Lights` owns.

#include <xgfx/scene.hpp>

#include "access.hpp"
#include "scene/scene_state.hpp"

namespace xgfx {
namespace {

detail::Lights& lights_of(const Scene& scene) {
    return detail::Access::data(scene).lights;
}

}  // namespace

Node Scene::add_light(const LightDesc& light, const Placement& placement) {
    return lights_of(*this).lamps.add(light, placement);
}

LightDesc Scene::light(Node node) const {
    return lights_of(*this).lamps.get(node);
}

void Scene::set_light(Node node, const LightDesc& light) {
    lights_of(*this).lamps.set(node, light);
}

Node Scene::add_decal(const DecalDesc& decal, const Placement& placement) {
    return lights_of(*this).decals.add(decal, placement);
}

DecalDesc Scene::decal(Node node) const {
    return lights_of(*this).decals.get(node);
}

void Scene::set_decal(Node node, const DecalDesc& decal) {
    lights_of(*this).decals.set(node, decal);
}

Node Scene::add_probe(const ProbeDesc& probe, const Placement& placement) {
    return lights_of(*this).probes.add(probe, placement);
}

ProbeDesc Scene::probe(Node node) const {
    return lights_of(*this).probes.get(node);
}

void Scene::set_probe(Node node, const ProbeDesc& probe) {
    lights_of(*this).probes.set(node, probe);
}

Node Scene::add_reflection_billboard(const ReflectionBillboardDesc& billboard,
                                     const Placement& placement) {
    return lights_of(*this).reflection_billboards.add(billboard, placement);
}

ReflectionBillboardDesc Scene::reflection_billboard(Node node) const {
    return lights_of(*this).reflection_billboards.get(node);
}

void Scene::set_reflection_billboard(Node node, const ReflectionBillboardDesc& billboard) {
    lights_of(*this).reflection_billboards.set(node, billboard);
}

void Scene::set_lightmap(std::shared_ptr<Lightmap> lightmap) {
    lights_of(*this).set_lightmap(std::move(lightmap));
}

void Scene::set_hidden_in_fog(Node node, bool hidden) {
    lights_of(*this).set_hidden_in_fog(detail::Access::data(*this).hierarchy.row_of(node), hidden);
}

const Environment& Scene::environment() const {
    return lights_of(*this).environment();
}

void Scene::set_environment(const Environment& environment) {
    lights_of(*this).set_environment(environment);
}

const Effects& Scene::effects() const {
    return lights_of(*this).effects();
}

void Scene::set_effects(const Effects& effects) {
    lights_of(*this).set_effects(effects);
}

}  // namespace xgfx
