#include "render/plan/placed_lights.hpp"

#include "render/occlusion/occlusion_culler.hpp"

#include <algorithm>

namespace xgfx::detail {

std::array<glm::vec4, 3> PlacedLight::texels() const {
    const glm::vec4 color(desc.color * desc.intensity, 0.0F);
    if (desc.kind == LightKind::directional) {
        return {glm::vec4(-axis, -1.0F), color, glm::vec4(0, 0, 0, 1)};
    }
    const glm::vec4 place(position, 1.0F / (desc.range * desc.range));
    if (desc.kind == LightKind::point) {
        return {place, color, glm::vec4(0, 0, 0, 1)};
    }
    const float edge = std::cos(desc.outer_angle);
    const float width = std::max(std::cos(desc.inner_angle) - edge, 1e-4F);
    return {place, color, glm::vec4(-axis, -edge) / width};
}

float PlacedLight::falloff(float distance) const {
    if (desc.kind == LightKind::directional) {
        return 1.0F;
    }
    const float way = distance * distance / (desc.range * desc.range);
    const float window = std::max(1.0F - way * way, 0.0F);
    return window * window / std::max(distance * distance, 1e-4F);
}

void place_lights(const SceneView& scene, const xcore::Frustum& frustum, const glm::vec3& eye,
                  xcore::CArray<PlacedLight>& lights) {
    lights.clear();
    lights.reserve(scene.lights.lamps.all().size());
    for (const auto& [row, entry] : scene.lights.lamps.all()) {
        const LightDesc& desc = entry.desc;
        const xcore::Affine world = scene.hierarchy.world(row);
        const bool reaches = desc.kind == LightKind::directional ||
                             xcore::overlaps(frustum, xcore::Sphere{world.position(), desc.range});
        const glm::vec3 axis = -glm::normalize(world.column(2));
        if (reaches && !scene.hierarchy.is_concealed(row) && xcore::is_finite(axis)) {
            lights.push_back({desc, world.position() - eye, axis, row, entry.serial});
        }
    }
}

void find_hidden_lights(const OcclusionCuller& occlusion, std::span<PlacedLight> lights) {
    for (PlacedLight& light : lights) {
        light.hidden = light.desc.kind != LightKind::directional &&
                       occlusion.hides({light.position, light.desc.range});
    }
}

NearLights lights_near(std::span<const PlacedLight> lights, const xcore::Aabb& box) {
    NearLights chosen{};
    std::array<float, max_near_lights> scores{};
    // Of the many lights that may be over a floor, those near the eye matter most.
    const glm::vec3 focus = glm::clamp(glm::vec3(0.0F), box.lower, box.upper);
    for (const PlacedLight& light : lights) {
        const glm::vec3 color = glm::abs(light.desc.color * light.desc.intensity);
        float score = color.r + color.g + color.b;
        if (light.desc.kind != LightKind::directional) {
            const float distance =
                glm::distance(light.position, glm::clamp(light.position, box.lower, box.upper));
            score *= std::min(light.falloff(distance), 1.0F) /
                     (1.0F + glm::distance(light.position, focus) / light.desc.range);
        }
        if (const auto weakest = std::ranges::min_element(scores); score > *weakest) {
            *weakest = score;
            chosen.at(weakest - scores.begin()) = &light;
        }
    }
    std::ranges::sort(chosen, [](const PlacedLight* first, const PlacedLight* second) {
        return first != nullptr && (second == nullptr || first < second);
    });
    return chosen;
}

}  // namespace xgfx::detail
