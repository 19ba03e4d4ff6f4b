#pragma once

#include <xgame/navigation/crowd.hpp>

#include "mesh/surface.hpp"

namespace xgame::detail {

/// An agent or a bystander, with what is worked out for it in one tick.
struct Member {
    /// Says whether it keeps to its own course, whatever the others do.
    [[nodiscard]] bool is_fixed() const {
        return agent == nullptr || agent->status == NavStatus::crossing ||
               (!is_walking() && !agent->gives_way);
    }
    [[nodiscard]] bool is_walking() const { return remaining < FLT_MAX; }

    /// Finds its spot on the mesh at the first call. One who stands alone needs none.
    const std::optional<Spot>& locate_once(Tiles& tiles) {
        if (!std::exchange(is_located, true)) {
            spot = locate(tiles, body.feet);
        }
        return spot;
    }

    NavAgent* agent = nullptr;
    CrowdBody body{};
    std::optional<Spot> spot{};
    bool is_located = false;
    float remaining = FLT_MAX;  ///< Is the length of the rest of its path, if it is walking.
    glm::vec2 desired{0.0F};    ///< Is the velocity that it would have if it were alone.
};

}  // namespace xgame::detail
