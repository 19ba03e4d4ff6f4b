#include "viewer/lighting.hpp"

#include <mingl/image_files.hpp>

namespace viewer {
namespace {

bool is_shown(const xgfx::Scene& scene, xgfx::Node node) {
    while (node && scene.visible(node)) {
        node = scene.parent(node);
    }
    return !node;
}

}  // namespace

xgfx::Environment environment_for(const std::optional<std::string>& sky, bool file_lights,
                                  bool bare) {
    xgfx::Environment environment;
    if (sky || file_lights) {
        environment.sun.intensity = 0.0F;
        environment.ambient = {glm::vec3(0.0F), glm::vec3(0.0F)};
        environment.background = {0, 0, 0, 1};
    }
    if (sky) {
        xgfx::Sky seen{.lights_scene = true, .visible = !bare};
        const mingl::Image image = mingl::load_image(*sky);
        (image.is_cube() ? seen.cube_map : seen.panorama) = image;
        environment.sky = seen;
    }
    if (bare) {
        environment.background = glm::vec4(0.0F);
    }
    return environment;
}

void use_file_lights(xgfx::Scene& scene, xgfx::Node instance, const xgfx::Model& model) {
    xgfx::Environment environment = scene.environment();
    environment.sun.intensity = 0.0F;
    xgfx::Node sun;
    for (std::size_t index = 0; index < model.nodes().size(); ++index) {
        std::optional<xgfx::LightDesc> light = model.nodes()[index].light;
        if (!light) {
            continue;
        }
        const xgfx::Node node = scene.part(instance, index);
        light->shadows = true;
        scene.set_light(node, *light);
        const glm::vec3 direction = -scene.world_matrix(node).column(2);
        if (light->kind == xgfx::LightKind::directional && is_shown(scene, node) &&
            light->intensity > environment.sun.intensity && glm::length(direction) > 0.0F) {
            environment.sun = {direction, light->color, light->intensity};
            sun = node;
        }
    }
    if (sun) {
        scene.set_light(sun, {.kind = xgfx::LightKind::directional, .intensity = 0.0F});
    }
    scene.set_environment(environment);
}

}  // namespace viewer
