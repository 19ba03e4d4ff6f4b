#pragma once

#include <xcore/geometry/aabb.hpp>

namespace xgfx::detail {

/// What acts on all particles of an emitter.
struct ParticleForces {
    glm::vec3 acceleration;  ///< Of a particle at rest: gravity, and the pull of the wind.
    float drag;
    float turbulence;
    float turbulence_size;

    /// The turns a second by which the eddies' phase advances.
    [[nodiscard]] float eddy_rate() const { return turbulence / turbulence_size; }

    friend bool operator==(const ParticleForces&, const ParticleForces&) = default;
};

/// After this many turns of their phase, the eddies are as they were.
inline constexpr double eddy_period = 16.0;

/// All that the paths of particles depend on, in arrays of one length.
struct ParticlePaths {
    std::span<const float> ages;
    std::span<const glm::vec4> starts;      ///< The place of birth. W is unused.
    std::span<const glm::vec4> velocities;  ///< At birth, and the eddies' phase then.
    std::span<const glm::vec4> eddies;      ///< The place in the emitter's shape, and its scale.
};

/// How far to look back: `share` of `seconds`, or of a particle's age if that is less.
struct PathLag {
    float seconds = 0.0F;
    float share = 1.0F;
};

/// Writes where each particle is, or was, to `points`, and returns their box.
xcore::Aabb trace_paths(const ParticlePaths& paths, const ParticleForces& forces, PathLag lag,
                        glm::vec4* points);

}  // namespace xgfx::detail
