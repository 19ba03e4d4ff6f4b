#pragma once

// The courtyard's meshes. Lengths are in metres.

#include <xgfx/mesh.hpp>

namespace effects {

/// The width of one arch with its wall, which is also what a picture of stones covers.
inline constexpr float bay = 3.0F;
inline constexpr float pillar_height = 2.5F;
inline constexpr float arch_radius = 1.35F;
inline constexpr float wall_height = 4.7F;

/// Returns a piece of floor that is one bay square.
[[nodiscard]] xgfx::Mesh floor_mesh();
/// Returns one bay of a wall that faces +Z, with or without the opening of an arch.
[[nodiscard]] xgfx::Mesh wall_mesh(bool has_arch);
[[nodiscard]] xgfx::Mesh pillar_mesh();
[[nodiscard]] xgfx::Mesh pedestal_mesh();
/// Returns a bowl on a stem, whose rim is 1 m up.
[[nodiscard]] xgfx::Mesh brazier_mesh();
/// Returns a flat hoop round Y.
[[nodiscard]] xgfx::Mesh hoop_mesh(float radius, float width);
/// Returns a cloth that hangs from the origin and faces +Z.
[[nodiscard]] xgfx::Mesh banner_mesh();
/// Returns a ring of hills round the origin.
[[nodiscard]] xgfx::Mesh hills_mesh();

}  // namespace effects
