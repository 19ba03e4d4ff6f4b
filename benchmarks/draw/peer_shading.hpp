#pragma once

// The light and the shadows of a scene, for the peers that draw it with shaders.

#include "draw/draw_scene.hpp"

#include <mingl/rect.hpp>

namespace bench {

inline constexpr int shadow_map_size = 2048;
inline constexpr float shadow_bias = 2.5F;  ///< Both arguments of `glPolygonOffset`.
inline constexpr int lamps_per_draw = 16;

/// Gives a fragment shader that reads `world_position`, `world_normal`, `uv` and `tint`. It has the
/// uniforms `color_map`, `shadow_map`, `cascades`, `cascade_texels`, `lamps` and `lamp_count`, as
/// far as it needs them.
[[nodiscard]] std::string fragment_shader(const DrawScene& scene, bool textured);

/// A part of the sun's shadow map.
struct Cascade {
    glm::mat4 view;
    glm::mat4 projection;
    mingl::Rect area;
};

/// The cascades that xengine draws, and the values of the uniforms that go with them.
struct Shadows {
    std::size_t count = 0;
    std::array<Cascade, 4> cascades{};
    std::array<glm::mat4, 4> matrices{};  ///< `cascades`.
    glm::vec4 texels{0.0F};               ///< `cascade_texels`. Those that are not in use are 0.
};

/// It has no cascades if the sun casts no shadows.
[[nodiscard]] Shadows shadows_for(const DrawScene& scene, const xgfx::Camera& camera);

}  // namespace bench
