#pragma once

#include "manifold.hpp"

namespace xgame::detail {

/// Bodies that touch or hold each other, with all that acts on them.
struct Island {
    std::span<BodyData* const> bodies;
    std::span<Manifold* const> manifolds;
    std::span<JointData* const> joints;
};

struct Substep {
    float seconds = 0.0F;
    float elapsed = 0.0F;  ///< The time from the start of the step to the start of the substep.
    float step_seconds = 0.0F;
};

/// Bullet's constraint solver. It keeps nothing from one call to the next, so the bodies' states
/// are all that there is to save.
class Solver {
public:
    Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    ~Solver();

    /// Sets the bodies' velocities and nudges, and the impulses of the manifolds' points.
    void solve(const Island& island, const Substep& substep, const glm::vec3& gravity,
               int iterations);

private:
    class Bullet;

    std::unique_ptr<Bullet> bullet_;
};

}  // namespace xgame::detail
