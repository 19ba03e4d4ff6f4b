#pragma once

#include "particles/particle_random.hpp"

namespace xgfx::detail {

/// Where a particle is born and how it moves off, in its emitter's space.
struct Launch {
    glm::vec3 position;
    glm::vec3 velocity;
};

/// Picks evenly from the emitter's shape, and from the cone round its direction.
[[nodiscard]] Launch pick_launch(const EmitterDesc& emitter, ParticleRandom& random);

}  // namespace xgfx::detail
