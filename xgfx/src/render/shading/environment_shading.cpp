#include "render/shading/environment_shading.hpp"

namespace xgfx::detail {

void add_environment_uniforms(const Environment& environment, GpuTextures& textures,
                              std::vector<mingl::Uniform>& uniforms) {
    uniforms.push_back({"u_exposure", environment.exposure});
    if (!environment.sky) {
        return;
    }
    const Sky& sky = *environment.sky;
    uniforms.insert(
        uniforms.end(),
        {{"u_zenith", sky.zenith}, {"u_horizon", sky.horizon}, {"u_nadir", sky.ground}});
    if (sky.cube_map) {
        const auto levels = static_cast<float>(mingl::full_level_count(sky.cube_map.size()));
        uniforms.insert(uniforms.end(),
                        {{"u_sky_map", mingl::Sampled{&textures.texture(sky.cube_map)}},
                         {"u_sky_levels", levels}});
    }
}

glm::vec3 sky_color(const Sky& sky, float height) {
    const float level = 1.0F - std::abs(height);
    const float haze = level * level * level * level;
    return height > 0.0F ? glm::mix(sky.zenith, sky.horizon, haze)
                         : glm::mix(sky.ground, sky.horizon, haze * haze * haze * haze);
}

glm::vec3 tone_curve(const glm::vec3& color) {
    constexpr float knee = 0.6F;
    const float peak = std::max({color.r, color.g, color.b, knee});
    const float shown = 1.0F - (1.0F - knee) * (1.0F - knee) / (peak + 1.0F - 2.0F * knee);
    return glm::mix(glm::vec3(shown), color * (shown / peak),
                    1.0F / (1.0F + 0.2F * (peak - shown)));
}

}  // namespace xgfx::detail
