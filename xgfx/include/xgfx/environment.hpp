#pragma once

#include <xcore/geometry/math.hpp>

namespace xgfx {

struct Sun {
    glm::vec3 direction{0.35F, -0.75F, -0.55F};  ///< The way that its light travels.
    glm::vec3 color{1.0F, 0.96F, 0.9F};
    float intensity = 0.75F;  ///< At 1, white light shows a white surface that faces it as white.
};

/// Light from all round, which goes over from one colour to the other as a surface turns.
struct Ambient {
    glm::vec3 sky{0.32F, 0.35F, 0.42F};     ///< On what faces up.
    glm::vec3 ground{0.16F, 0.14F, 0.12F};  ///< On what faces down.
};

/// What surrounds a scene. Colours are linear.
struct Environment {
    Sun sun{};
    Ambient ambient{};
    glm::vec4 background{0.09F, 0.13F, 0.2F, 1.0F};
};

}  // namespace xgfx
