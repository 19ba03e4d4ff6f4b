// Finds the cells of a height field that a swept box meets. The rectangle under the sweep is halved
// again and again, nearer half first, which makes an implicit tree that edits cannot outdate.

#include "collision/world/field_walk.hpp"

namespace xgame::detail {
namespace {

// A rectangle of more cells than this is halved, so a long sweep looks only at those on its way.
constexpr int cells_in_a_batch = 16;

struct FieldWalk {
    const xcore::HeightField& field;
    const SweptBox& swept;
    const double& max_time;
    const TriangleVisitor& visit;
    xcore::Aabb bounds;

    void visit_cell(glm::ivec2 cell) const {
        for (const xcore::HeightField::Triangle& triangle : field.triangles(cell)) {
            xcore::Aabb box;
            for (const glm::vec3& corner : triangle) {
                box.add(corner);
            }
            if (swept.entry(box) <= max_time) {
                visit(triangle);
            }
        }
    }

    [[nodiscard]] bool meets_columns(glm::ivec2 lower, glm::ivec2 upper) const {
        xcore::Aabb box{field.position(lower), field.position(upper)};
        box.lower.y = bounds.lower.y;
        box.upper.y = bounds.upper.y;
        return swept.entry(box) <= max_time;
    }

    void visit_cells(glm::ivec2 lower, glm::ivec2 upper) const {
        const glm::ivec2 size = upper - lower;
        if (size.x * size.y <= cells_in_a_batch) {
            for (int y = lower.y; y < upper.y; ++y) {
                for (int x = lower.x; x < upper.x; ++x) {
                    visit_cell({x, y});
                }
            }
            return;
        }
        const int axis = size.y > size.x ? 1 : 0;
        std::array<std::array<glm::ivec2, 2>, 2> halves{{{lower, upper}, {lower, upper}}};
        halves[0][1][axis] = halves[1][0][axis] = lower[axis] + size[axis] / 2;
        if (swept.direction()[axis * 2] < 0.0) {
            std::swap(halves[0], halves[1]);
        }
        for (const auto& [first, last] : halves) {
            if (meets_columns(first, last)) {
                visit_cells(first, last);
            }
        }
    }
};

}  // namespace

void search_field(const xcore::HeightField& field, const SweptBox& swept, const double& max_time,
                  const TriangleVisitor& visit) {
    const xcore::Aabb bounds = field.bounds();
    if (swept.entry(bounds) > max_time) {
        return;
    }
    const auto [lower, upper] = swept.corners(max_time);
    const auto inside = [&bounds](const Vector& point) {
        return glm::vec3(glm::clamp(point, Vector(bounds.lower), Vector(bounds.upper)));
    };
    // The field's corners are rounded to floats, so they may be a little outside their cells.
    const Vector rounding = glm::max(glm::abs(bounds.lower), glm::abs(bounds.upper)) * 4e-7F;
    const xcore::GridRect cells =
        field.cells_under({inside(lower - rounding), inside(upper + rounding)});
    FieldWalk{field, swept, max_time, visit, bounds}.visit_cells(cells.lower, cells.upper);
}

}  // namespace xgame::detail
