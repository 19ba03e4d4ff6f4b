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

HWY_INLINE unsigned bits_of(hn::Mask<Floats> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Floats(), mask, bytes.data());
    return bytes[0];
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
        const Float least =
            hn::Max(hn::Sub(depth, extent_along(forward, all(0.0F))), all(lens.near_plane));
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

// Gives a bit for each of the bounds from `first` on that overlaps the box and reaches behind it.
HWY_INLINE unsigned bounds_behind(const ScreenBoxGroup* bounds, std::size_t first,
                                  const ScreenBox& box) {
    const ScreenBoxGroup& group = bounds[first / group_size];
    const std::size_t lane = first % group_size;
    const auto across = hn::And(hn::Lt(load(group.left[lane]), all(box.upper.x)),
                                hn::Gt(load(group.right[lane]), all(box.lower.x)));
    const auto along = hn::And(hn::Lt(load(group.bottom[lane]), all(box.upper.y)),
                               hn::Gt(load(group.top[lane]), all(box.lower.y)));
    const auto behind = hn::Lt(load(group.nearness[lane]), all(box.nearness));
    return bits_of(hn::And(hn::And(across, along), behind));
}

HWY_INLINE bool is_outside(const ScreenPolygon& polygon, std::span<const glm::vec3> lines,
                           float tolerance) {
    bool outside = false;
    for (const glm::vec3& line : lines) {
        auto inside = hn::FirstN(Floats(), 0);
        for (std::size_t lane = 0; lane < most_corners; lane += lane_count) {
            const Float distance = evaluate(line, load(polygon.x[lane]), load(polygon.y[lane]));
            inside = hn::Or(inside, hn::Gt(distance, all(tolerance)));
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

HWY_INLINE void fill_blocks(DepthCells& cells) {
    constexpr int block = DepthCells::block;
    for (int top = 0; top < DepthCells::height; top += block) {
        for (int left = 0; left < DepthCells::width; left += block) {
            Float farthest = all(1.0F);
            for (int cell = 0; cell < block * block; cell += lane_count) {
                farthest =
                    hn::Min(farthest, load(cells.rows[top + cell / block][left + cell % block]));
            }
            cells.blocks[top / block][left / block] =
                hn::GetLane(hn::MinOfLanes(Floats(), farthest));
        }
    }
}

// The ray through the middle of a cell ends at the cell's depth, and must stay clear of the sphere
// by as much as the cell is wide.
class SphereTest {
public:
    HWY_INLINE SphereTest(const ScreenLens& lens, const xcore::Sphere& sphere, int cells_across)
        : lens_(&lens),
          center_(sphere.center * lens.axes * glm::vec3(1.0F, 1.0F, -1.0F)),
          size_(cell_size(lens) * static_cast<float>(cells_across) / lens.focal),
          corner_(size_ / 2.0F - lens.half_size / lens.focal),
          radius_(sphere.radius + lens.padding),
          half_diagonal_(glm::length(size_) / 2.0F) {}

    /// Gives a bit for each of the cells from this one on in which the sphere may be seen.
    [[nodiscard]] HWY_INLINE unsigned shown(const float& cell, int column, int row) const {
        const Float x = hn::MulAdd(columns_from(column), all(size_.x), all(corner_.x));
        const Float y = all(static_cast<float>(row) * size_.y + corner_.y);
        const Float nearness = hn::Max(load(cell), all(1e-20F));
        const Float range = all(lens_->far_plane - lens_->near_plane);
        Float depth =
            hn::Min(hn::NegMulAdd(nearness, range, all(lens_->far_plane)), all(center_.z));
        Float spread = all(1.0F);
        Float widest = all(1.0F);
        if (lens_->perspective) {
            const Float end = hn::Div(all(lens_->near_plane), nearness);
            const Float closest =
                hn::Div(evaluate(center_, x, y), hn::MulAdd(x, x, hn::MulAdd(y, y, all(1.0F))));
            spread = depth = hn::Max(hn::Min(closest, end), all(0.0F));
            widest = hn::Min(end, all(std::max(center_.z + radius_, 0.0F)));
        }
        const Float off_x = hn::MulAdd(x, spread, all(-center_.x));
        const Float off_y = hn::MulAdd(y, spread, all(-center_.y));
        const Float off_z = hn::Sub(depth, all(center_.z));
        const Float squared =
            hn::MulAdd(off_x, off_x, hn::MulAdd(off_y, off_y, hn::Mul(off_z, off_z)));
        const Float clearance = hn::MulAdd(widest, all(half_diagonal_), all(radius_));
        return bits_of(hn::Not(hn::Gt(squared, hn::Mul(clearance, clearance))));
    }

    [[nodiscard]] HWY_INLINE bool is_shown_in(const DepthCells& cells, glm::ivec2 block) const {
        constexpr int size = DepthCells::block;
        unsigned bits = 0;
        for (int cell = 0; cell < size * size; cell += lane_count) {
            const int column = block.x * size + cell % size;
            const int row = block.y * size + cell / size;
            bits |= shown(cells.rows[row][column], column, row);
        }
        return bits != 0;
    }

private:
    const ScreenLens* lens_;
    glm::vec3 center_;  // In the camera's space, with depth as Z.
    glm::vec2 size_;
    glm::vec2 corner_;
    float radius_;
    float half_diagonal_;
};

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
        for (unsigned bits = bounds_behind(bounds, first, box); bits != 0; bits &= bits - 1) {
            const std::size_t index = first + std::countr_zero(bits);
            if (index < polygons.size() && !is_outside(polygons[index], lines, seam_pixels)) {
                found[count++] = static_cast<std::uint32_t>(index);
            }
        }
    }
    return count;
}

bool any_behind(std::span<const ScreenPolygon> polygons, const ScreenBoxGroup* bounds,
                const ScreenBox& box, std::span<const glm::vec3> lines,
                std::span<const glm::vec3> fronts) {
    const auto is_before_a_front = [&](const ScreenPolygon& polygon) HWY_ATTR {
        bool is_before = false;
        for (const glm::vec3& front : fronts) {
            const glm::vec3 lead = moved_out(front - polygon.nearness);
            is_before |= is_outside(polygon, {&lead, 1}, 0.0F);
        }
        return is_before;
    };
    for (std::size_t first = 0; first < polygons.size(); first += lane_count) {
        for (unsigned bits = bounds_behind(bounds, first, box); bits != 0; bits &= bits - 1) {
            const std::size_t index = first + std::countr_zero(bits);
            if (index < polygons.size() && !is_before_a_front(polygons[index]) &&
                !is_outside(polygons[index], lines, 0.0F)) {
                return true;
            }
        }
    }
    return false;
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
    fill_blocks(cells);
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

bool test_rays(const ScreenLens& lens, const DepthCells& cells, const xcore::Sphere& sphere) {
    const SphereTest coarse(lens, sphere, DepthCells::block);
    const SphereTest fine(lens, sphere, 1);
    for (int row = 0; row < std::ssize(cells.blocks); ++row) {
        for (int first = 0; first < std::ssize(cells.blocks[row]); first += lane_count) {
            for (unsigned bits = coarse.shown(cells.blocks[row][first], first, row); bits != 0;
                 bits &= bits - 1) {
                if (fine.is_shown_in(cells, {first + std::countr_zero(bits), row})) {
                    return false;
                }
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
HWY_EXPORT(any_behind);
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

bool is_any_polygon_behind(std::span<const ScreenPolygon> polygons, const ScreenBoxGroup* bounds,
                           const ScreenBox& box, std::span<const glm::vec3> lines,
                           std::span<const glm::vec3> fronts) {
    return HWY_DYNAMIC_DISPATCH(any_behind)(polygons, bounds, box, lines, fronts);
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
    return HWY_DYNAMIC_DISPATCH(test_rays)(lens, cells, sphere);
}

}  // namespace xgfx::detail
#endif
