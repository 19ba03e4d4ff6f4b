#include "render/occlusion/occlusion_kernels.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/occlusion/occlusion_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace xgfx::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t group_size = ScreenBoxGroup::size;
using Floats = hn::CappedTag<float, group_size>;
using Float = hn::Vec<Floats>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(Floats()));

HWY_INLINE Float all(float value) {
    return hn::Set(Floats(), value);
}

HWY_INLINE Float load(const float& first) {
    return hn::LoadU(Floats(), &first);
}

HWY_INLINE Float dot(const glm::vec3& factors, Float x, Float y, Float z) {
    return hn::MulAdd(all(factors.x), x, hn::MulAdd(all(factors.y), y, hn::Mul(all(factors.z), z)));
}

HWY_INLINE Float evaluate(const glm::vec3& line, Float x, Float y) {
    return hn::MulAdd(all(line.x), x, hn::MulAdd(all(line.y), y, all(line.z)));
}

/// The cells from `first` to `last` that a rectangle touches. For NaN, that is all of them.
struct CellRange {
    HWY_INLINE CellRange(const ScreenLens& lens, const glm::vec2& lower, const glm::vec2& upper) {
        const glm::vec2 count(DepthCells::width, DepthCells::height);
        const glm::vec2 scale = 0.5F * count / lens.half_size;
        for (int axis = 0; axis < 2; ++axis) {
            const float from = lower[axis] * scale[axis] + 0.5F * count[axis];
            const float to = upper[axis] * scale[axis] + 0.5F * count[axis];
            const float end = count[axis] - 1.0F;
            first[axis] = static_cast<int>(std::min(end, std::max(0.0F, from)));
            last[axis] = static_cast<int>(std::max(0.0F, std::min(end, to)));
        }
    }

    [[nodiscard]] HWY_INLINE int aligned_start() const { return first.x / lane_count * lane_count; }
    [[nodiscard]] HWY_INLINE hn::Mask<Floats> has(Float columns) const {
        return hn::And(hn::Ge(columns, all(static_cast<float>(first.x))),
                       hn::Le(columns, all(static_cast<float>(last.x))));
    }

    glm::ivec2 first{};
    glm::ivec2 last{};
};

HWY_INLINE Float columns_from(int column) {
    static constexpr std::array<float, group_size> offsets{0, 1, 2, 3, 4, 5, 6, 7};
    return hn::Add(load(offsets[0]), all(static_cast<float>(column)));
}

HWY_INLINE glm::vec2 cell_size(const ScreenLens& lens) {
    return 2.0F * lens.half_size / glm::vec2(DepthCells::width, DepthCells::height);
}

// Takes a box's extent across the ray to its centre, and divides that by its least depth.
HWY_INLINE void project_group(const ScreenLens& lens, std::span<const xcore::Aabb> boxes,
                              ScreenBoxGroup& result) {
    std::array<std::array<float, group_size>, 6> sides{};
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            sides[axis][index] = boxes[index].lower[axis];
            sides[axis + 3][index] = boxes[index].upper[axis];
        }
    }
    for (std::size_t lane = 0; lane < group_size; lane += lane_count) {
        const auto half_of = [&](int axis) HWY_ATTR {
            return hn::Mul(hn::Sub(load(sides[axis + 3][lane]), load(sides[axis][lane])),
                           all(0.5F));
        };
        const auto middle_of = [&](int axis) HWY_ATTR {
            return hn::Add(hn::Sub(load(sides[axis][lane]), all(lens.eye[axis])), half_of(axis));
        };
        const auto middle_along = [&](const glm::vec3& way) HWY_ATTR {
            return dot(way, middle_of(0), middle_of(1), middle_of(2));
        };
        const glm::vec3 forward = -lens.axes[2];
        const auto extent_along = [&](const glm::vec3& way, Float tilt) HWY_ATTR {
            Float sum = all(0.0F);
            for (int axis = 0; axis < 3; ++axis) {
                sum = hn::MulAdd(hn::Abs(hn::NegMulAdd(tilt, all(forward[axis]), all(way[axis]))),
                                 hn::Add(half_of(axis), all(lens.padding)), sum);
            }
            return sum;
        };
        const Float depth = middle_along(forward);
        const Float least = hn::Max(hn::Sub(depth, extent_along(forward, all(0.0F))),
                                    all(lens.near_plane));
        const Float shrink = lens.perspective ? hn::Div(all(1.0F), least) : all(1.0F);
        const Float per_depth =
            lens.perspective ? hn::Div(all(1.0F), hn::Max(depth, least)) : all(0.0F);
        const auto project = [&](int axis, float& lower, float& upper) HWY_ATTR {
            const glm::vec3 way = lens.axes[axis] * lens.focal;
            const Float aside = middle_along(way);
            const Float tilt = hn::Mul(aside, per_depth);
            const Float middle = hn::MulAdd(hn::NegMulAdd(tilt, depth, aside), shrink, tilt);
            // The middle of a box that reaches behind the eye is off that ray.
            const Float extent = hn::Mul(extent_along(way, tilt), shrink);
            const Float from = hn::Sub(middle, extent);
            const Float to = hn::Add(middle, extent);
            hn::StoreU(lens.perspective ? hn::Min(from, tilt) : from, Floats(), &lower);
            hn::StoreU(lens.perspective ? hn::Max(to, tilt) : to, Floats(), &upper);
        };
        project(0, result.left[lane], result.right[lane]);
        project(1, result.bottom[lane], result.top[lane]);
        const Float nearness = lens.perspective
                                   ? hn::Mul(all(lens.near_plane), shrink)
                                   : hn::Mul(hn::Sub(all(lens.far_plane), least),
                                             all(1.0F / (lens.far_plane - lens.near_plane)));
        hn::StoreU(hn::IfThenElse(hn::Gt(least, all(lens.near_plane)), nearness, all(1.0F)),
                   Floats(), &result.nearness[lane]);
    }
}

HWY_INLINE bool is_outside(const ScreenPolygon& polygon, std::span<const glm::vec3> lines) {
    bool outside = false;
    for (const glm::vec3& line : lines) {
        auto inside = hn::FirstN(Floats(), 0);
        for (std::size_t lane = 0; lane < most_corners; lane += lane_count) {
            const Float distance = evaluate(line, load(polygon.x[lane]), load(polygon.y[lane]));
            inside = hn::Or(inside, hn::Gt(distance, all(seam_pixels)));
        }
        outside |= hn::AllFalse(Floats(), inside);
    }
    return outside;
}

// Conservative rasterisation: each edge moves out by half a cell, and by a pixel more.
HWY_INLINE void fill_polygon(const ScreenLens& lens, const ScreenPolygon& polygon,
                             DepthCells& cells) {
    const glm::vec2 size = cell_size(lens);
    const glm::vec2 reach = size / 2.0F + 1.0F;
    const auto over_cells = [&](const glm::vec3& line, float towards) HWY_ATTR {
        const glm::vec2 slope(line);
        return glm::vec3(slope * size, line.z + glm::dot(slope, size / 2.0F - lens.half_size) +
                                           towards * glm::dot(glm::abs(slope), reach));
    };
    std::array<glm::vec3, most_corners> edges;
    std::size_t edge_count = 0;
    for (std::size_t corner = 0; corner < polygon.corner_count; ++corner) {
        const std::size_t next = (corner + 1) % most_corners;
        const glm::vec2 from(polygon.x[corner], polygon.y[corner]);
        const glm::vec2 inwards(from.y - polygon.y[next], polygon.x[next] - from.x);
        // The direction of a very short edge is mostly rounding.
        edges[edge_count] = over_cells({inwards, -glm::dot(inwards, from)}, 1.0F);
        edge_count += glm::dot(inwards, inwards) > 1.0F ? 1 : 0;
    }
    const glm::vec3 surface = over_cells(polygon.nearness, -1.0F);
    const CellRange range(lens, polygon.bounds.lower - 1.0F, polygon.bounds.upper + 1.0F);
    for (int column = range.aligned_start(); column <= range.last.x; column += lane_count) {
        const Float x = columns_from(column);
        const Float within = hn::IfThenElse(range.has(x), all(0.0F), all(-1.0F));
        for (int row = range.first.y; row <= range.last.y; ++row) {
            const Float y = all(static_cast<float>(row));
            Float inside = within;
            for (std::size_t edge = 0; edge < edge_count; ++edge) {
                inside = hn::Min(inside, evaluate(edges[edge], x, y));
            }
            const Float nearness = hn::Max(evaluate(surface, x, y), all(polygon.bounds.nearness));
            float& first = cells.rows[row][column];
            const Float old = load(first);
            hn::StoreU(hn::IfThenElse(hn::Lt(inside, all(0.0F)), old, hn::Min(old, nearness)),
                       Floats(), &first);
        }
    }
}

HWY_INLINE bool is_behind(const DepthCells& cells, const CellRange& range, float nearness) {
    for (int next = range.first.x; next <= range.last.x; next += lane_count) {
        const int column = std::min(next, DepthCells::width - lane_count);
        Float farthest = all(1.0F);
        for (int row = range.first.y; row <= range.last.y; ++row) {
            farthest = hn::Min(farthest, load(cells.rows[row][column]));
        }
        const auto open =
            hn::AndNot(hn::Gt(farthest, all(nearness)), range.has(columns_from(column)));
        if (!hn::AllFalse(Floats(), open)) {
            return false;
        }
    }
    return true;
}

}  // namespace

void project(const ScreenLens& lens, std::span<const xcore::Aabb> boxes, ScreenBox* results) {
    ScreenBoxGroup group;
    for (std::size_t first = 0; first < boxes.size(); first += group_size) {
        const std::size_t count = std::min(group_size, boxes.size() - first);
        project_group(lens, boxes.subspan(first, count), group);
        for (std::size_t lane = 0; lane < count; ++lane) {
            results[first + lane] = {{group.left[lane], group.bottom[lane]},
                                     {group.right[lane], group.top[lane]},
                                     group.nearness[lane]};
        }
    }
}

std::size_t find_behind(std::span<const ScreenPolygon> polygons, const ScreenBoxGroup* bounds,
                        const ScreenBox& box, std::span<const glm::vec3> lines,
                        std::uint32_t* found) {
    std::size_t count = 0;
    for (std::size_t first = 0; first < polygons.size(); first += lane_count) {
        const ScreenBoxGroup& group = bounds[first / group_size];
        const std::size_t lane = first % group_size;
        const auto across = hn::And(hn::Lt(load(group.left[lane]), all(box.upper.x)),
                                    hn::Gt(load(group.right[lane]), all(box.lower.x)));
        const auto along = hn::And(hn::Lt(load(group.bottom[lane]), all(box.upper.y)),
                                   hn::Gt(load(group.top[lane]), all(box.lower.y)));
        const auto behind = hn::Lt(load(group.nearness[lane]), all(box.nearness));
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Floats(), hn::And(hn::And(across, along), behind), bytes.data());
        for (unsigned bits = bytes[0]; bits != 0; bits &= bits - 1) {
            const std::size_t index = first + std::countr_zero(bits);
            if (index < polygons.size() && !is_outside(polygons[index], lines)) {
                found[count++] = static_cast<std::uint32_t>(index);
            }
        }
    }
    return count;
}

void fill(const ScreenLens& lens, std::span<const ScreenPolygon> polygons, DepthCells& cells) {
    for (auto& row : cells.rows) {
        for (std::size_t column = 0; column < row.size(); column += lane_count) {
            hn::StoreU(all(1.0F), Floats(), &row[column]);
        }
    }
    for (const ScreenPolygon& polygon : polygons) {
        fill_polygon(lens, polygon, cells);
    }
}

void test_all(const ScreenLens& lens, const DepthCells& cells, std::span<const xcore::Aabb> boxes,
              bool* hidden) {
    std::array<ScreenBox, 8 * group_size> shown;
    for (std::size_t first = 0; first < boxes.size(); first += shown.size()) {
        const std::size_t count = std::min(shown.size(), boxes.size() - first);
        project(lens, boxes.subspan(first, count), shown.data());
        for (std::size_t index = 0; index < count; ++index) {
            const auto& [lower, upper, nearness] = shown[index];
            hidden[first + index] = nearness < 1.0F && lower.x <= upper.x &&
                                    is_behind(cells, {lens, lower, upper}, nearness);
        }
    }
}

// The ray through the middle of a cell ends at the cell's depth, and must stay clear of the sphere
// by as much as the cell is wide.
bool test_rays(const ScreenLens& lens, const DepthCells& cells, const xcore::Sphere& sphere,
               const ScreenBox& shown) {
    const glm::vec3 center = sphere.center * lens.axes * glm::vec3(1.0F, 1.0F, -1.0F);
    const glm::vec2 size = cell_size(lens) / lens.focal;
    const glm::vec2 corner = size / 2.0F - lens.half_size / lens.focal;
    const float radius = sphere.radius + lens.padding;
    const float clearance =
        radius + glm::length(size) / 2.0F * (lens.perspective ? center.z + radius : 1.0F);
    const CellRange range(lens, shown.lower, shown.upper);
    for (int column = range.aligned_start(); column <= range.last.x; column += lane_count) {
        const Float x = hn::MulAdd(columns_from(column), all(size.x), all(corner.x));
        for (int row = range.first.y; row <= range.last.y; ++row) {
            const Float y = all(static_cast<float>(row) * size.y + corner.y);
            const Float nearness = hn::Max(load(cells.rows[row][column]), all(1e-20F));
            Float depth = hn::Min(hn::NegMulAdd(nearness, all(lens.far_plane - lens.near_plane),
                                                all(lens.far_plane)),
                                  all(center.z));
            Float spread = all(1.0F);
            if (lens.perspective) {
                const Float closest = hn::Div(evaluate(center, x, y),
                                              hn::MulAdd(x, x, hn::MulAdd(y, y, all(1.0F))));
                spread = depth = hn::Min(closest, hn::Div(all(lens.near_plane), nearness));
            }
            const Float off_x = hn::MulAdd(x, spread, all(-center.x));
            const Float off_y = hn::MulAdd(y, spread, all(-center.y));
            const Float off_z = hn::Sub(depth, all(center.z));
            const Float squared =
                hn::MulAdd(off_x, off_x, hn::MulAdd(off_y, off_y, hn::Mul(off_z, off_z)));
            if (!hn::AllTrue(Floats(), hn::Gt(squared, all(clearance * clearance)))) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace xgfx::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xgfx::detail {

HWY_EXPORT(project);
HWY_EXPORT(find_behind);
HWY_EXPORT(fill);
HWY_EXPORT(test_all);
HWY_EXPORT(test_rays);

void project_boxes(const ScreenLens& lens, std::span<const xcore::Aabb> boxes, ScreenBox* results) {
    HWY_DYNAMIC_DISPATCH(project)(lens, boxes, results);
}

std::size_t find_polygons_behind(std::span<const ScreenPolygon> polygons,
                                 const ScreenBoxGroup* bounds, const ScreenBox& box,
                                 std::span<const glm::vec3> lines, std::uint32_t* found) {
    return HWY_DYNAMIC_DISPATCH(find_behind)(polygons, bounds, box, lines, found);
}

void fill_cells(const ScreenLens& lens, std::span<const ScreenPolygon> polygons,
                DepthCells& cells) {
    HWY_DYNAMIC_DISPATCH(fill)(lens, polygons, cells);
}

void test_boxes(const ScreenLens& lens, const DepthCells& cells, std::span<const xcore::Aabb> boxes,
                bool* hidden) {
    HWY_DYNAMIC_DISPATCH(test_all)(lens, cells, boxes, hidden);
}

bool test_sphere(const ScreenLens& lens, const DepthCells& cells, const xcore::Sphere& sphere) {
    const glm::vec3 center = lens.eye + sphere.center;
    const std::array box{xcore::Aabb{center - sphere.radius, center + sphere.radius}};
    bool hidden = false;
    test_boxes(lens, cells, box, &hidden);
    if (hidden || glm::length(sphere.center) <= sphere.radius) {
        return hidden;
    }
    ScreenBox shown{};
    project_boxes(lens, box, &shown);
    return HWY_DYNAMIC_DISPATCH(test_rays)(lens, cells, sphere, shown);
}

}  // namespace xgfx::detail
#endif
