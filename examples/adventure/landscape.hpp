#pragma once

#include <xgfx/scene.hpp>

#include "adventure/level.hpp"

namespace adventure {

/// The splatted ground, and the sea round it.
class Landscape {
public:
    Landscape(xgfx::Scene& scene, const Level& level);

    /// Moves the tide and the glitter. `time` is in seconds.
    void update(xgfx::Scene& scene, float time) const;

private:
    xgfx::Node sea_;
    xgfx::Node glitter_;
};

/// How much of a place is grass, from 0 to 1.
[[nodiscard]] float grassiness(const Level& level, const glm::vec3& position);

}  // namespace adventure
