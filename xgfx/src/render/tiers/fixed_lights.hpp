#pragma once

#include <mingl/fixed_function.hpp>

#include "render/plan/placed_lights.hpp"

namespace xgfx::detail {

/// The sRGB curve is close to a power, so a product of such colours is close to that of the linear
/// ones.
[[nodiscard]] glm::vec3 on_screen(const glm::vec3& linear);
[[nodiscard]] glm::vec4 on_screen(const glm::vec4& linear);

/// Lights whose sum in gamma space is near what the shaders show. Two that shine straight up and
/// down turn the mean ambient light into the sky's and the ground's.
class FittedLights {
public:
    explicit FittedLights(const Environment& environment = {}, bool highlights = true);

    /// Valid until the next call.
    [[nodiscard]] mingl::FixedLighting lighting(const MaterialDesc& material,
                                                const NearLights& lamps);
    /// Lights white with the share of its brightness that a surface keeps in the sun's shadow.
    [[nodiscard]] mingl::FixedLighting shade(const MaterialDesc& material) const;

private:
    [[nodiscard]] mingl::FixedLight fitted(const PlacedLight& light) const;

    bool highlights_;
    float exposure_;
    glm::vec3 mean_;  // Of the ambient light, linear.
    glm::vec3 sun_;   // Linear.
    glm::vec3 ambient_;
    std::array<mingl::FixedLight, 3 + max_near_lights> lights_;
    mingl::FixedLight shade_;
};

}  // namespace xgfx::detail
