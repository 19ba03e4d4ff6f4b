// A scene's lights, its environment and its lightmap.

#include <xgfx/lightmap.hpp>

#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx {

using namespace detail;
using xcore::is_finite;
using xcore::reject;

namespace {

LightDesc& light_at(SceneData& scene, Node node) {
    const auto light = scene.lights.find(scene.nodes.row_of(node));
    if (light == scene.lights.end()) {
        reject("the node is not a light");
    }
    return light->second;
}

void check_environment(const Environment& environment) {
    const Sun& sun = environment.sun;
    const Sky sky = environment.sky.value_or(Sky());
    const Fog fog = environment.fog.value_or(Fog());
    if (!is_finite(sun.color * sun.intensity + environment.ambient.sky +
                   environment.ambient.ground + sky.zenith + sky.horizon + sky.ground +
                   fog.color) ||
        !is_finite(environment.background)) {
        reject("a colour of the environment is not finite");
    }
    if (!is_finite(glm::normalize(sun.direction))) {
        reject("the sun's direction is zero or not finite");
    }
    if (const float distance = sun.shadow_distance.value_or(1.0F);
        !std::isfinite(distance) || distance <= 0.0F) {
        reject("the shadow distance is ", distance);
    }
    if (sky.cube_map && !sky.cube_map.is_cube()) {
        reject("the sky's image is not a cube map");
    }
    if (!std::isfinite(fog.end - fog.start) || fog.end <= fog.start) {
        reject("the fog starts at ", fog.start, " and ends at ", fog.end);
    }
    if (!std::isfinite(environment.exposure) || environment.exposure < 0.0F) {
        reject("the exposure is ", environment.exposure);
    }
}

void set_fogged(NodeRows& nodes, Row row, bool fogged) {
    if (nodes.flags[row].fogged != fogged) {
        nodes.flags[row].fogged = fogged;
        nodes.mark_dirty(row);
    }
}

}  // namespace

Node Scene::add_light(const LightDesc& light, const Placement& placement) {
    SceneData& scene = Access::data(*this);
    check_light(light);
    const Row row = add_row(scene, placement);
    scene.lights.emplace(row, light);
    return scene.nodes.handles.at(row);
}

LightDesc Scene::light(Node node) const {
    return light_at(Access::data(*this), node);
}

void Scene::set_light(Node node, const LightDesc& light) {
    check_light(light);
    light_at(Access::data(*this), node) = light;
}

const Environment& Scene::environment() const {
    return Access::data(*this).environment;
}

void Scene::set_environment(const Environment& environment) {
    check_environment(environment);
    Access::data(*this).environment = environment;
}

void Scene::set_lightmap(std::shared_ptr<Lightmap> lightmap) {
    Access::data(*this).lightmap = std::move(lightmap);
}

void Scene::set_hidden_in_fog(Node node, bool hidden) {
    SceneData& scene = Access::data(*this);
    const Row row = scene.nodes.row_of(node);
    std::erase(scene.hidden_in_fog, node);
    if (hidden) {
        scene.hidden_in_fog.push_back(node);
    } else {
        set_fogged(scene.nodes, row, false);
    }
}

void detail::update_lightmap(SceneData& scene) {
    if (scene.lightmap) {
        scene.lightmap->update();
    }
    NodeRows& nodes = scene.nodes;
    std::erase_if(scene.hidden_in_fog,
                  [&nodes](Node node) { return !nodes.handles.contains(node); });
    const bool has_fog = scene.lightmap && scene.lightmap->options().fog_of_war;
    for (const Node node : scene.hidden_in_fog) {
        const glm::vec3 position = nodes.stance(node.index).position;
        set_fogged(nodes, node.index,
                   has_fog && !(is_finite(position) &&
                                scene.lightmap->is_visible({position.x, position.z})));
    }
    place_dirty_rows(scene);
}

}  // namespace xgfx
