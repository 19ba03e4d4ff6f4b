#include "render/shading/environment_shading.hpp"

namespace xgfx::detail {

void add_environment_uniforms(const Environment& environment, GpuTextures& textures,
                              std::vector<mingl::Uniform>& uniforms) {
    uniforms.push_back({"u_exposure", environment.exposure});
    if (!environment.sky) {
        return;
    }
    const Sky& sky = *environment.sky;
    uniforms.insert(uniforms.end(), {{"u_zenith", sky.zenith},
                                     {"u_horizon", sky.horizon},
                                     {"u_nadir", sky.ground},
                                     {"u_sky_intensity", sky.intensity},
                                     {"u_to_sky_cube", to_sky_cube(sky)}});
    if (sky.cube_map) {
        const auto levels = static_cast<float>(mingl::full_level_count(sky.cube_map.size()));
        uniforms.insert(uniforms.end(),
                        {{"u_sky_map", mingl::Sampled{&textures.texture(sky.cube_map)}},
                         {"u_sky_levels", levels}});
    }
}

glm::mat3 to_sky_cube(const Sky& sky) {
    const float cosine = std::cos(sky.rotation);
    const float sine = std::sin(sky.rotation);
    return {{cosine, 0.0F, -sine}, {0.0F, 1.0F, 0.0F}, {-sine, 0.0F, -cosine}};
}

glm::vec3 tone_curve(const glm::vec3& color) {
    constexpr float knee = 0.6F;
    const float peak = std::max({color.r, color.g, color.b, knee});
    const float shown = 1.0F - (1.0F - knee) * (1.0F - knee) / (peak + 1.0F - 2.0F * knee);
    return glm::mix(glm::vec3(shown), color * (shown / peak),
                    1.0F / (1.0F + 0.2F * (peak - shown)));
}

}  // namespace xgfx::detail
