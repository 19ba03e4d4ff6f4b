#include "draw/peer_shading.hpp"

#include <xcore/text.hpp>

#include "render/plan/shadow_plan.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace bench {
namespace {

constexpr const char* lighting_source = R"(
uniform sampler2D color_map;
uniform sampler2DShadow shadow_map;
uniform mat4 cascades[4];
uniform vec4 cascade_texels;
uniform vec4 lamps[LAMPS];
uniform float lamp_count;
in vec3 world_position;
in vec3 world_normal;
in vec2 uv;
in vec4 tint;
out vec4 color;

float sunlight(vec3 normal) {
    for (int index = 0; index < 4 && cascade_texels[index] > 0.0; ++index) {
        vec3 local = (cascades[index] * vec4(world_position + normal * cascade_texels[index], 1)).xyz;
        if (all(lessThan(abs(local), vec3(0.93, 0.93, 1.0)))) {
            vec2 middle = 0.25 + 0.5 * vec2(index % 2, index / 2);
            vec3 place = vec3(middle + local.xy * (0.25 - TEXEL), local.z * 0.5 + 0.5);
            vec3 apart = vec3(0.5, -0.5, 0.0) * TEXEL;
            return 0.25 * (texture(shadow_map, place + apart.xxz) + texture(shadow_map, place + apart.xyz) +
                           texture(shadow_map, place + apart.yxz) + texture(shadow_map, place + apart.yyz));
        }
    }
    return 1.0;
}

void main() {
    vec3 normal = normalize(world_normal);
    vec3 light = AMBIENT + SUN * max(dot(normal, TO_SUN), 0.0) * (HAS_SHADOWS ? sunlight(normal) : 1.0);
    for (int index = 0; HAS_LAMPS && index < min(int(lamp_count), LAMPS); ++index) {
        vec3 way = lamps[index].xyz - world_position;
        float square = dot(way, way);
        float window = max(1.0 - square * square / pow(LAMP_RANGE, 4.0), 0.0);
        light += LAMP * max(dot(normal, normalize(way)), 0.0) * window * window / square;
    }
    color = tint * vec4(light, 1.0) * (IS_TEXTURED ? texture(color_map, uv) : vec4(1.0));
})";

}  // namespace

std::string fragment_shader(const DrawScene& scene, bool textured) {
    std::string source = xcore::concat("#version 330\n#define LAMPS ", lamps_per_draw, "\n");
    const auto define = [&source](const char* name, const char* type, const auto&... value) {
        source += xcore::concat("#define ", name, " ", type, "(", value..., ")\n");
    };
    const xgfx::Sun& sun = scene.environment.sun;
    for (const auto& [name, value] : {std::pair{"AMBIENT", scene.environment.ambient.sky},
                                      {"SUN", sun.color * sun.intensity},
                                      {"TO_SUN", -sun.direction},
                                      {"LAMP", torchlight.color * torchlight.intensity}}) {
        define(name, "vec3", value.x, ", ", value.y, ", ", value.z);
    }
    define("LAMP_RANGE", "float", torchlight.range);
    define("TEXEL", "float", "1.0 / ", shadow_map_size);
    define("HAS_SHADOWS", "bool", sun.shadows);
    define("HAS_LAMPS", "bool", !scene.lamps.empty());
    define("IS_TEXTURED", "bool", textured);
    return source + lighting_source;
}

// The peers borrow xengine's fitting of the boxes, so that they draw the same casters.
Shadows shadows_for(const DrawScene& scene, const xgfx::Camera& camera) {
    if (!scene.sun_shadows) {
        return {};
    }
    const xcore::Aabb bounds{0.4F - glm::vec3(scene.grid), glm::vec3(scene.grid) - 0.4F};
    const xgfx::detail::ShadowPlan plan = xgfx::detail::plan_shadows(
        {camera, picture_aspect, scene.environment.sun, bounds, bounds, shadow_map_size, true});
    const glm::mat4 view = glm::translate(glm::mat4(plan.rotation), -camera.position);
    Shadows shadows{plan.count};
    for (int index = 0; index < static_cast<int>(plan.count); ++index) {
        const xgfx::detail::Cascade& cascade = plan.cascades.at(index);
        shadows.cascades.at(index) = {view, cascade.projection(), cascade.area};
        shadows.matrices.at(index) = cascade.projection() * view;
        shadows.texels[index] = cascade.texel;
    }
    return shadows;
}

}  // namespace bench
