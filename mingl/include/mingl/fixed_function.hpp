#pragma once

#include <mingl/uniform.hpp>

#include <optional>

namespace mingl {

/// A light from infinitely far away.
struct FixedLight {
    glm::vec3 to_light{0.0F, 1.0F, 0.0F};  ///< In the world, of unit length.
    glm::vec3 color{1.0F};                 ///< Negative values darken.
};

struct FixedLighting {
    glm::vec3 ambient{0.0F};
    std::span<const FixedLight> lights{};  ///< At most eight.
    bool two_sided = false;                ///< Back faces are lit with their normals reversed.
};

/// What takes a program's place on the `fixed` tier: colour times light times texture.
/// That tier has no linear light, so these colours are used as they are to appear on the screen.
/// An instance may have `custom0` to `custom2`, the rows of a matrix that comes before `model`,
/// and a `color` that replaces the one here.
struct FixedFunction {
    glm::mat4 projection{1.0F};
    glm::mat4 view{1.0F};
    glm::mat4 model{1.0F};
    glm::vec4 color{1.0F};
    bool vertex_colors = true;  ///< If the mesh has colours, they replace `color`.
    std::optional<FixedLighting> lighting{};
    Sampled texture{};  ///< May be null.
    int uv_set = 0;     ///< 0 or 1.
    glm::mat3 uv_transform{1.0F};
    std::optional<float> alpha_cutoff{};  ///< Pixels with less alpha are not drawn.
    /// Leave an alpha of 1, whatever the colours have. Unless the pass began by clearing to an
    /// opaque colour, that takes a second draw.
    bool opaque = false;
};

}  // namespace mingl
