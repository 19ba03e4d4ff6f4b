#include "render/tiers/fixed_lights.hpp"

#include <mingl/color.hpp>

#include "render/gpu/gpu_textures.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// The curve is steepest in the dark. A line that meets it here strays least on the lit side.
constexpr float matched_cosine = 0.75F;

float sum_of(const glm::vec3& color) {
    return color.r + color.g + color.b;
}

// What `light` adds on the screen to `base`, for each unit of the cosine.
glm::vec3 gain(const glm::vec3& base, const glm::vec3& light) {
    return (on_screen(base + light * matched_cosine) - on_screen(base)) / matched_cosine;
}

}  // namespace

glm::vec3 on_screen(const glm::vec3& linear) {
    const glm::vec3 light = glm::max(linear, 0.0F);
    return {mingl::linear_to_srgb(light.r), mingl::linear_to_srgb(light.g),
            mingl::linear_to_srgb(light.b)};
}

glm::vec4 on_screen(const glm::vec4& linear) {
    return {on_screen(glm::vec3(linear)), linear.a};
}

FittedLights::FittedLights(const Environment& environment, bool highlights)
    : highlights_(highlights),
      exposure_(environment.exposure),
      mean_((environment.ambient.sky + environment.ambient.ground) * (exposure_ / 2.0F)),
      sun_(environment.sun.color * (environment.sun.intensity * exposure_)),
      ambient_(on_screen(mean_)) {
    const glm::vec3 to_sun = -glm::normalize(environment.sun.direction);
    const glm::vec3 sky = on_screen(environment.ambient.sky * exposure_);
    lights_ = {{{to_sun, gain(mean_, sun_)},
                {{0, 1, 0}, sky - ambient_},
                {{0, -1, 0}, on_screen(environment.ambient.ground * exposure_) - ambient_}}};

    // Exact on level ground, where most shadows fall.
    const float cosine = std::max(to_sun.y, 0.3F);
    const glm::vec3 sunlit = glm::clamp(sky + lights_[0].color * cosine, 1e-3F, 1.0F);
    shade_ = {to_sun, (glm::min(sky / sunlit, 1.0F) - 1.0F) / cosine};
}

mingl::FixedLighting FittedLights::lighting(const MaterialDesc& material, const NearLights& lamps) {
    // With a map, the factors alone say nothing about the surface.
    const bool shines =
        highlights_ &&
        (material.shading == Shading::lit || material.shading == Shading::blinn_phong) &&
        material.roughness < 1.0F && !is_filled(material.metallic_roughness_map);
    const float slope = std::max(material.roughness * material.roughness, 0.01F);
    const float exponent = shines ? std::min(2.0F / (slope * slope) - 2.0F, 256.0F) : 0.0F;
    const glm::vec3 reflectance =
        glm::mix(glm::vec3(0.04F), glm::vec3(material.color), material.metallic);
    const glm::vec3 peak = glm::min(sun_ * reflectance * (exponent / 8.0F), 1.0F);
    lights_[0].specular = gain(mean_, peak) * matched_cosine;

    std::size_t count = 3;
    for (const PlacedLight* light : lamps) {
        if (light != nullptr) {
            lights_.at(count++) = fitted(*light);
        }
    }
    return {ambient_, {lights_.data(), count}, material.double_sided, exponent / 2.0F};
}

mingl::FixedLighting FittedLights::shade(const MaterialDesc& material) const {
    return {glm::vec3(1.0F), {&shade_, 1}, material.double_sided};
}

// OpenGL's falloff has no end, so it is made to agree at an eighth and at half of the range.
mingl::FixedLight FittedLights::fitted(const PlacedLight& light) const {
    const LightDesc& desc = light.desc;
    const glm::vec3 base = mean_ + sun_ * 0.25F;
    const auto gain_at = [&](float distance) {
        return gain(base, desc.color * (desc.intensity * exposure_ * light.falloff(distance)));
    };
    if (desc.kind == LightKind::directional) {
        return {-light.axis, gain_at(1.0F)};
    }
    const float close = desc.range / 8.0F;
    const float distant = desc.range / 2.0F;
    const glm::vec3 color = gain_at(close);
    const float ratio = std::clamp(
        std::abs(sum_of(color)) / std::max(std::abs(sum_of(gain_at(distant))), 1e-6F), 1.0F, 14.0F);
    const float falloff = (ratio - 1.0F) / (distant * distant - ratio * close * close);
    mingl::FixedLight made{
        -light.axis, color * (1.0F + falloff * close * close), {}, light.position, falloff};

    // OpenGL clips each channel by itself, and before the texture, which would turn orange to
    // yellow. So a lamp peaks at the brightest colour of its own hue, or above that as far as it is
    // pale or pure.
    const auto brightest = [](const glm::vec3& rgb) { return std::max({rgb.r, rgb.g, rgb.b}); };
    const glm::vec3 lit = base + desc.color * (desc.intensity * exposure_ * light.falloff(close));
    if (brightest(lit) > 1.0F && brightest(base) < 1.0F) {
        const glm::vec3 hue = on_screen(lit / brightest(lit));
        const glm::vec3 added = glm::max(hue - on_screen(base), 0.0F);
        // Only a channel that is neither full nor empty can shift the hue.
        const float halfway =
            4.0F * brightest(added * (1.0F - hue)) / std::max(brightest(added), 1e-6F);
        const glm::vec3 peak = added / std::max(std::min(brightest(1.0F - hue), halfway), 0.01F);
        if (brightest(peak) < brightest(made.color)) {
            const float dimming = brightest(peak) / std::max(brightest(gain_at(distant)), 1e-6F);
            made.color = peak;
            made.falloff = std::min(falloff, std::max(dimming - 1.0F, 1.0F) / (distant * distant));
        }
    }
    if (desc.kind == LightKind::spot) {
        made.spot_angle = (desc.inner_angle + desc.outer_angle) / 2.0F;
    }
    return made;
}

}  // namespace xgfx::detail
