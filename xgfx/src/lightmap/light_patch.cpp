#include "lightmap/light_patch.hpp"

#include <algorithm>

namespace xgfx {
namespace {

// The fog closes in over this many cells at the end of a viewer's range.
constexpr double fog_edge = 3.0;

// The least that a seen cell counts for.
constexpr float faintest = 1.0F / 255.0F;

// Far enough for anything, and safe to add to in an int.
constexpr double farthest = 1e8;

glm::ivec2 cell_of(glm::dvec2 point) {
    return glm::floor(glm::clamp(point, -farthest, farthest));
}

glm::dvec2 center_of(glm::ivec2 cell) {
    return glm::dvec2(cell) + 0.5;
}

float squared_length(glm::vec2 vector) {
    return glm::dot(vector, vector);
}

bool is_wall(const Blockers& blockers, glm::ivec2 cell, glm::ivec2 eye_cell) {
    return blockers[cell] != 0 && cell != eye_cell;
}

// A wall takes the most of the open cells in front of it. The diagonal one gives rooms their
// corners.
void spread_to_walls(const Blockers& blockers, glm::ivec2 eye_cell, Patch& patch) {
    for_each_cell(patch.area(), [&](glm::ivec2 cell) {
        if (!is_wall(blockers, cell, eye_cell)) {
            return;
        }
        const glm::ivec2 back = glm::sign(eye_cell - cell);
        float most = 0.0F;
        for (const glm::ivec2 step : {glm::ivec2(back.x, 0), glm::ivec2(0, back.y), back}) {
            const glm::ivec2 front = cell + step;
            if (!blockers.area().contains(front)) {
                most = 1.0F;  // The eye is off the map on that side, where nothing is in the way.
            } else if (patch.area().contains(front) && !is_wall(blockers, front, eye_cell)) {
                most = std::max(most, patch[front]);
            }
        }
        patch[cell] = most;
    });
}

}  // namespace

void PatchMaker::make_light(const Blockers& blockers, const Reach& reach, Patch& patch) {
    const glm::ivec2 eye_cell = cell_of(reach.center);
    cast(blockers, reach, reach.center - center_of(eye_cell), patch);
    spread_to_walls(blockers, eye_cell, patch);
    for_each_cell(patch.area(), [&](glm::ivec2 cell) {
        // The cube meets zero gently even on the sRGB curve, where a square would show a rim.
        const glm::vec2 away = (center_of(cell) - reach.center) / reach.radius;
        const float left = std::max(0.0F, 1.0F - squared_length(away));
        patch[cell] *= left * left * left;
    });
}

void PatchMaker::make_view(const Blockers& blockers, const Reach& reach, Patch& patch) {
    const glm::ivec2 eye_cell = cell_of(reach.center);
    cast(blockers, reach, glm::dvec2(0.0), patch);
    // Edges fade on their seen side, so that the fog gives nothing away.
    for_each_cell(patch.area(), [&](glm::ivec2 cell) {
        const float inside = glm::smoothstep(0.3F, 1.0F, patch[cell]);
        patch[cell] = view_[cell].center_seen ? std::max(inside, faintest) : 0.0F;
    });
    spread_to_walls(blockers, eye_cell, patch);

    const double edge = std::min(fog_edge, reach.radius / 2.0);
    for_each_cell(patch.area(), [&](glm::ivec2 cell) {
        if (patch[cell] == 0.0F || glm::length(glm::dvec2(cell - eye_cell)) > reach.radius) {
            patch[cell] = 0.0F;
            return;
        }
        // From the true position, so that the rim glides along with a walking viewer.
        const double left = reach.radius - glm::distance(center_of(cell), reach.center);
        const auto fade = static_cast<float>(glm::smoothstep(0.0, edge, left));
        patch[cell] = std::max(patch[cell] * fade, faintest);
    });
}

void PatchMaker::cast(const Blockers& blockers, const Reach& reach, glm::dvec2 offset,
                      Patch& patch) {
    const glm::ivec2 eye_cell = cell_of(reach.center);
    const int range = static_cast<int>(std::min(reach.radius, 2.0 * farthest)) + 1;
    const xcore::GridRect square = xcore::GridRect{eye_cell, eye_cell + 1}.grown(range);
    const xcore::GridRect area =
        reach.radius > 0.0 ? intersection(square, blockers.area()) : xcore::GridRect{};

    // Room for the unclipped square, so that walking in from the edge allocates nothing.
    const std::size_t room =
        xcore::GridRect{glm::ivec2(0), glm::min(square.size(), blockers.area().size())}.area();
    patch.reserve(room);
    view_.reserve(room);
    half_softened_.reserve(room);

    patch.reset(area);
    if (!area.empty()) {
        view_.reset(area);
        caster_.cast(blockers, eye_cell, offset, view_);
        soften(blockers, eye_cell, patch);
    }
}

// Blurs along X and then along Z, between open neighbours only, so nothing seeps through a wall.
void PatchMaker::soften(const Blockers& blockers, glm::ivec2 eye_cell, Patch& patch) {
    const xcore::GridRect area = patch.area();
    const auto blur = [&](glm::ivec2 step, const auto& value_at, Patch& result) {
        for_each_cell(area, [&](glm::ivec2 cell) {
            const auto beside = [&](glm::ivec2 other) {
                const bool open = area.contains(other) && !is_wall(blockers, other, eye_cell);
                return value_at(open ? other : cell);
            };
            result[cell] =
                0.5F * value_at(cell) + 0.25F * (beside(cell - step) + beside(cell + step));
        });
    };
    half_softened_.reset(area);
    blur({1, 0}, [&](glm::ivec2 cell) { return view_[cell].share; }, half_softened_);
    blur({0, 1}, [&](glm::ivec2 cell) { return half_softened_[cell]; }, patch);
}

}  // namespace xgfx
