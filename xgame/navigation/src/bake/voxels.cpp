// Turns a tile's triangles into voxels with Recast's rasteriser. When that merges spans, whether
// the result is a floor depends on the order of the triangles. So it is used only to say what is
// solid, and which spans are floors is decided afterwards.

#include "bake/voxels.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

using Role = ConvexInput::Role;

// A face that leans less than this is upright, as the riser of a stair is.
constexpr float upright_normal_y = 0.2F;

// Calls `visit(triangle, normal_y)` for each triangle of a collider.
template <typename Visit>
void for_solid_triangles(const TileInput& input, const Visit& visit) {
    for (const Triangle& triangle : input.sheets) {
        visit(triangle, std::abs(normal_y(triangle)));
    }
    for (const ConvexInput& convex : input.convexes) {
        if (convex.role == Role::collider) {
            for (const Triangle& triangle : convex.triangles) {
                visit(triangle, normal_y(triangle));
            }
        }
    }
}

// A span has 13 bits for its heights. They are spent round the median floor.
int choose_base(const TileInput& input, const BakeSettings& settings) {
    std::vector<float> heights;
    for_solid_triangles(input, [&](const Triangle& triangle, float up) {
        if (up >= settings.min_normal_y) {
            const float height = bounds_of(triangle).center().y;
            heights.push_back(glm::clamp(height, -max_nav_extent, max_nav_extent));
        }
    });
    if (heights.empty()) {
        return 0;
    }
    const auto median = heights.begin() + std::ssize(heights) / 2;
    std::ranges::nth_element(heights, median);
    return static_cast<int>(std::floor(*median / settings.cell_height)) - RC_SPAN_MAX_HEIGHT / 2;
}

void move_to(TileInput& input, const glm::vec3& origin) {
    const auto move = [&origin](std::vector<Triangle>& triangles) {
        for (Triangle& triangle : triangles) {
            triangle = {triangle[0] - origin, triangle[1] - origin, triangle[2] - origin};
        }
    };
    move(input.sheets);
    for (ConvexInput& convex : input.convexes) {
        move(convex.triangles);
    }
}

void create_field(Voxels& voxels, rcHeightfield& field) {
    const BakeSettings& settings = voxels.settings;
    const float size = static_cast<float>(voxels.width) * settings.cell;
    const std::array lower{0.0F, 0.0F, 0.0F};
    const std::array upper{size, settings.cell_height * (RC_SPAN_MAX_HEIGHT - 1), size};
    check_memory(rcCreateHeightfield(&voxels.context, field, voxels.width, voxels.width,
                                     lower.data(), upper.data(), settings.cell,
                                     settings.cell_height));
}

void rasterize(Voxels& voxels, const Triangle& triangle, rcHeightfield& field) {
    check_memory(rcRasterizeTriangle(&voxels.context, &triangle[0].x, &triangle[1].x,
                                     &triangle[2].x, RC_NULL_AREA, field));
}

xcore::Aabb bounds_of(const ConvexInput& convex) {
    xcore::Aabb bounds;
    for (const Triangle& triangle : convex.triangles) {
        bounds.add(detail::bounds_of(triangle));
    }
    return bounds;
}

// Returns the one span that a convex shape fills in each cell. It leaves `scratch` empty again.
std::vector<ColumnSpan> fill(Voxels& voxels, const ConvexInput& convex, rcHeightfield& scratch) {
    for (const Triangle& triangle : convex.triangles) {
        rasterize(voxels, triangle, scratch);
    }
    const xcore::Aabb bounds = bounds_of(convex);
    const float ceiling = scratch.bmax[1];
    const auto [first, last] = voxels.cells_under({bounds.lower - 1e-3F, bounds.upper + 1e-3F});
    std::vector<ColumnSpan> spans;
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const int cell = x + z * voxels.width;
            rcSpan* const lowest = std::exchange(scratch.spans[cell], nullptr);
            if (lowest == nullptr) {
                continue;
            }
            rcSpan* highest = lowest;
            while (highest->next != nullptr) {
                highest = highest->next;
            }
            // Faces beyond the range of heights leave no span.
            const bool is_alone = highest == lowest;
            const int bottom =
                is_alone && bounds.lower.y < 0.0F ? 0 : static_cast<int>(lowest->smin);
            const int top = is_alone && bounds.upper.y > ceiling ? RC_SPAN_MAX_HEIGHT
                                                                 : static_cast<int>(highest->smax);
            spans.push_back({cell, bottom, top});
            highest->next = std::exchange(scratch.freelist, lowest);
        }
    }
    return spans;
}

std::vector<ColumnSpan> list_spans(const rcHeightfield& field) {
    std::vector<ColumnSpan> spans;
    for (int cell = 0; cell < field.width * field.height; ++cell) {
        for (const rcSpan* span = field.spans[cell]; span != nullptr; span = span->next) {
            spans.push_back({cell, static_cast<int>(span->smin), static_cast<int>(span->smax)});
        }
    }
    return spans;
}

// A span is a floor if its top is one, or is less than a step above one, as a pebble's is.
void mark_floors(Voxels& voxels, const std::vector<ColumnSpan>& floors) {
    const int climb = voxels.settings.climb_steps();
    for (const ColumnSpan& floor : floors) {
        for (rcSpan* span = voxels.solid.spans[floor.cell]; span != nullptr; span = span->next) {
            const int top = span->smax;
            if (top >= floor.top && top <= floor.top + climb && top < RC_SPAN_MAX_HEIGHT - 1) {
                span->area = 1;
            }
        }
    }
}

void mark_volume(Voxels& voxels, const ConvexInput& volume, rcHeightfield& scratch) {
    const bool blocks = volume.role == Role::obstacle;
    const int slack = voxels.settings.climb_steps() + 1;
    const int reach = blocks ? voxels.settings.height_steps() : slack;
    const auto marked = static_cast<unsigned char>(volume.area + 1);
    for (const ColumnSpan& span : fill(voxels, volume, scratch)) {
        const rcCompactCell cell = voxels.floors.cells[span.cell];
        for (int index = cell.index, end = index + cell.count; index < end; ++index) {
            const int floor = voxels.floors.spans[index].y;
            unsigned char& area = voxels.floors.areas[index];
            if (area != RC_NULL_AREA && span.top >= floor - 2 && span.bottom <= floor + reach) {
                area = blocks ? RC_NULL_AREA : std::max(area, marked);
            }
        }
    }
}

}  // namespace

Voxels::Voxels(const BakeSettings& bake_settings, TileInput& input)
    : settings(bake_settings),
      width(tile_cells + 2 * settings.border()),
      base_steps(choose_base(input, settings)),
      origin(settings.reach_of(input.place).lower) {
    origin.y = height_of_base(base_steps, settings);
    move_to(input, origin);
    rcHeightfield scratch;
    create_field(*this, scratch);
    create_field(*this, solid);

    const auto rasterize_all = [&](float least_up, float most_up, rcHeightfield& field) {
        for_solid_triangles(input, [&](const Triangle& triangle, float up) {
            if (up >= least_up && up < most_up) {
                rasterize(*this, triangle, field);
            }
        });
    };
    rasterize_all(settings.min_normal_y, 2.0F, solid);
    const std::vector<ColumnSpan> floor_spans = list_spans(solid);
    rasterize_all(-2.0F, settings.min_normal_y, solid);
    for (const ConvexInput& convex : input.convexes) {
        // Nobody could stand inside a lower one anyway.
        if (convex.role != Role::collider ||
            bounds_of(convex).half_size().y * 2.0F < settings.height) {
            continue;
        }
        for (const ColumnSpan& span : fill(*this, convex, scratch)) {
            check_memory(rcAddSpan(&context, solid, span.cell % width, span.cell / width,
                                   static_cast<unsigned short>(span.bottom),
                                   static_cast<unsigned short>(span.top), RC_NULL_AREA, 0));
        }
    }
    mark_floors(*this, floor_spans);
    rcFilterWalkableLowHeightSpans(&context, settings.height_steps(), solid);
    check_memory(rcBuildCompactHeightfield(&context, settings.height_steps(),
                                           settings.climb_steps(), solid, floors));
    for (const ConvexInput& convex : input.convexes) {
        if (convex.role != Role::collider) {
            mark_volume(*this, convex, scratch);
        }
    }
    rasterize_all(upright_normal_y, settings.min_normal_y, scratch);
    banks = list_spans(scratch);
}

std::array<glm::ivec2, 2> Voxels::cells_under(const xcore::Aabb& box) const {
    const auto cell_at = [this](const glm::vec3& point) {
        return glm::ivec2(
            glm::clamp(flat(point) / settings.cell, 0.0F, static_cast<float>(width - 1)));
    };
    return {cell_at(box.lower), cell_at(box.upper)};
}

}  // namespace xgame::detail
