#pragma once

#include "adventure/session.hpp"

namespace adventure {

/// A computer player. It looks at the world, but acts only by keyboard and mouse.
class Autoplayer {
public:
    /// Sets the keys, the buttons and the cursor for one frame.
    void play(Session& session, mingl::Input& input, glm::ivec2 picture_size, float seconds);

private:
    /// A place on the way to `goal` that is near enough to click on.
    [[nodiscard]] glm::vec2 next_step(World& world, glm::vec2 goal);

    xgame::Path route_;
    xgame::Path trial_;
    glm::vec2 route_goal_{0.0F};
    float route_age_ = FLT_MAX;
    bool is_wounded_ = false;
};

}  // namespace adventure
