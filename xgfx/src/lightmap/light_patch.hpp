#pragma once

#include "lightmap/sight.hpp"

namespace xgfx {

/// How strongly one light or viewer reaches each cell round it, from 0 to 1. For a viewer it is
/// above zero in exactly the cells that it sees.
using Patch = Grid<float>;

/// Where a light or viewer is and how far it reaches, in cells from the map's corner.
struct Reach {
    glm::dvec2 center{0.0};
    double radius = 0.0;

    friend bool operator==(const Reach&, const Reach&) = default;
};

/// Makes patches with soft edges. A patch depends on no blocker outside its area.
class PatchMaker {
public:
    void make_light(const Blockers& blockers, const Reach& reach, Patch& patch);
    void make_view(const Blockers& blockers, const Reach& reach, Patch& patch);

private:
    void cast(const Blockers& blockers, const Reach& reach, glm::dvec2 offset, Patch& patch);
    void soften(const Blockers& blockers, glm::ivec2 eye_cell, Patch& patch);

    ShadowCaster caster_;
    Grid<Exposure> view_;
    Patch half_softened_;
};

}  // namespace xgfx
