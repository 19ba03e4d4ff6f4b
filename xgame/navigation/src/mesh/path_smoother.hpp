#pragma once

#include "mesh/surface.hpp"

namespace xgame::detail {

/// Turns a corridor of polygons into the corners of a path.
class PathSmoother {
public:
    explicit PathSmoother(Tiles& tiles) : tiles_(tiles) {}

    /// Appends the corners after `start`, and then `end`.
    void append(const Spot& start, const glm::vec3& end, std::span<const dtPolyRef> corridor,
                const NavFilter& filter, std::vector<NavPoint>& points);

private:
    [[nodiscard]] std::optional<float> cost_between(const Spot& from, const glm::vec3& to,
                                                    const NavFilter& filter);
    [[nodiscard]] bool can_skip(const Spot& from, std::size_t corner, const NavFilter& filter);
    [[nodiscard]] Spot widen(const Spot& from, std::size_t corner, const NavFilter& filter);

    Tiles& tiles_;
    std::vector<glm::vec3> positions_;
    std::vector<dtPolyRef> refs_;
    std::vector<Spot> corners_;
};

}  // namespace xgame::detail
