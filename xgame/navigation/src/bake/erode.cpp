// Shrinks the floors by the walker's radius. Recast's own erosion counts whole voxels, which closes
// a door that stands aslant and cuts corners. This one takes two steps:
//
// 1. From each edge of the floor, a flood carries the offset to that edge over the neighbouring
//    voxels, as in Danielsson, "Euclidean Distance Mapping" (1980).
// 2. A voxel of a wall may hold only a sliver of it. So near a wall, and at the height of the head
//    everywhere, the distance is measured to the triangles themselves.

#include "bake/voxels.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

// A floor, and the way from it to the nearest cell that is none.
struct Front {
    int x = 0;
    int z = 0;
    int index = 0;
    int edge_x = 0;
    int edge_z = 0;
};

struct Edges {
    std::vector<Front> walls;
    std::vector<Front> drops;  // Steep slopes and obstacles count as drops.
};

constexpr xcore::Aabb whole_tile{glm::vec3(0.0F), glm::vec3(FLT_MAX / 1e6F)};

// Returns the lowest and the highest of a floor and its neighbours.
std::pair<int, int> heights_round(const Voxels& voxels, int x, int z, int index) {
    const rcCompactSpan* const spans = voxels.floors.spans;
    int lowest = spans[index].y;
    int highest = lowest;
    for (int direction = 0; direction < 4; ++direction) {
        const int other = voxels.neighbor(x, z, index, direction);
        const int height = spans[other < 0 ? index : other].y;
        lowest = height < lowest ? height : lowest;
        highest = height > highest ? height : highest;
    }
    return {lowest, highest};
}

// Steps that follow each other too closely are too steep, however low each is.
void remove_steep_floors(Voxels& voxels) {
    voxels.for_floors_under(whole_tile, [&](int x, int z, int index) {
        const auto [lowest, highest] = heights_round(voxels, x, z, index);
        if (highest - lowest > voxels.floors.walkableClimb) {
            voxels.floors.areas[index] = RC_NULL_AREA;
        }
    });
}

// Says whether anything near a cell ends more than a step above `floor`, but below the head.
bool rises_near(const Voxels& voxels, glm::ivec2 cell, int floor) {
    const BakeSettings& settings = voxels.settings;
    const int reach = settings.bank_reach();
    const glm::ivec2 first = glm::max(cell - reach, 0);
    const glm::ivec2 last = glm::min(cell + reach, voxels.width - 1);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const rcSpan* span = voxels.solid.spans[x + z * voxels.width];
            for (; span != nullptr; span = span->next) {
                const int rise = static_cast<int>(span->smax) - floor;
                if (rise > voxels.floors.walkableClimb && rise < voxels.floors.walkableHeight) {
                    return true;
                }
            }
        }
    }
    return false;
}

// The controller steps over a steep face only if what it belongs to is low: over a log, but not up
// the flank of a boulder. The bevel of a stair is too small to count.
void remove_banks(Voxels& voxels) {
    constexpr int bevel_steps = 3;
    for (const ColumnSpan& bank : voxels.banks) {
        const glm::ivec2 place(bank.cell % voxels.width, bank.cell / voxels.width);
        const rcCompactCell cell = voxels.floors.cells[bank.cell];
        for (int index = cell.index, end = index + cell.count; index < end; ++index) {
            const int lowest = heights_round(voxels, place.x, place.y, index).first;
            const int exposed = std::min(bank.top, int{voxels.floors.spans[index].y}) -
                                std::max(bank.bottom, lowest - 1);
            if (exposed > bevel_steps && rises_near(voxels, place, lowest)) {
                voxels.floors.areas[index] = RC_NULL_AREA;
            }
        }
    }
}

bool has_wall(const Voxels& voxels, int cell, int floor) {
    for (const rcSpan* span = voxels.solid.spans[cell]; span != nullptr; span = span->next) {
        if (static_cast<int>(span->smax) > floor + voxels.floors.walkableClimb &&
            static_cast<int>(span->smin) < floor + voxels.floors.walkableHeight) {
            return true;
        }
    }
    return false;
}

Edges find_edges(const Voxels& voxels) {
    Edges edges;
    const unsigned char* const areas = voxels.floors.areas;
    voxels.for_floors_under(whole_tile, [&](int x, int z, int index) {
        for (int direction = 0; direction < 4 && areas[index] != RC_NULL_AREA; ++direction) {
            const int other = voxels.neighbor(x, z, index, direction);
            if (other >= 0 && areas[other] != RC_NULL_AREA) {
                continue;
            }
            const Front front{x, z, index, rcGetDirOffsetX(direction), rcGetDirOffsetY(direction)};
            const int next_x = x + front.edge_x;
            const int next_z = z + front.edge_z;
            if (std::min(next_x, next_z) >= 0 && std::max(next_x, next_z) < voxels.width) {
                const int cell = next_x + next_z * voxels.width;
                const bool is_wall =
                    other < 0 && has_wall(voxels, cell, voxels.floors.spans[index].y);
                (is_wall ? edges.walls : edges.drops).push_back(front);
            }
        }
    });
    return edges;
}

// Returns the metres from the middle of each floor to the nearest edge, up to `limit`.
std::vector<float> flood(const Voxels& voxels, const std::vector<Front>& edges, float limit) {
    std::vector<float> distances(static_cast<std::size_t>(voxels.floors.spanCount), limit);
    std::vector<Front> queue;
    const auto reach = [&](const Front& front) {
        const float x = std::max(static_cast<float>(std::abs(front.edge_x)) - 0.5F, 0.0F);
        const float z = std::max(static_cast<float>(std::abs(front.edge_z)) - 0.5F, 0.0F);
        const float distance = std::sqrt(x * x + z * z) * voxels.settings.cell;
        if (distance < distances[front.index]) {
            distances[front.index] = distance;
            queue.push_back(front);
        }
    };
    for (const Front& edge : edges) {
        reach(edge);
        // A floor in a corner has two edges, and each must spread.
        queue.push_back(edge);
    }
    for (std::size_t head = 0; head < queue.size(); ++head) {  // NOLINT: the queue grows.
        const Front front = queue[head];
        for (int direction = 0; direction < 4; ++direction) {
            const int other = voxels.neighbor(front.x, front.z, front.index, direction);
            const int x = rcGetDirOffsetX(direction);
            const int z = rcGetDirOffsetY(direction);
            if (other >= 0) {
                reach({front.x + x, front.z + z, other, front.edge_x - x, front.edge_z - z});
            }
        }
    }
    return distances;
}

struct Outline {
    std::array<glm::vec3, 8> corners{};
    std::size_t count = 0;
};

// Keeps the part that is above `height` if `side` is 1, or below it if `side` is -1.
Outline clip(const Outline& outline, float height, float side) {
    Outline kept;
    for (std::size_t index = 0; index < outline.count; ++index) {
        const glm::vec3& from = outline.corners[index];
        const glm::vec3& to = outline.corners[index + 1 == outline.count ? 0 : index + 1];
        const bool is_in = (from.y - height) * side >= 0.0F;
        if (is_in) {
            kept.corners[kept.count++] = from;
        }
        if (is_in != ((to.y - height) * side >= 0.0F)) {
            kept.corners[kept.count++] = glm::mix(from, to, (height - from.y) / (to.y - from.y));
        }
    }
    return kept;
}

// Says whether an edge of the outline is in an upright cylinder. What spans the whole cylinder has
// been found by the voxels.
bool is_within(const Outline& outline, glm::vec2 axis, float radius) {
    for (std::size_t index = 0; index < outline.count; ++index) {
        const glm::vec3& to = outline.corners[index + 1 == outline.count ? 0 : index + 1];
        if (distance_to_segment(flat(outline.corners[index]) - axis, flat(to) - axis) < radius) {
            return true;
        }
    }
    return false;
}

void keep_clear_of(const Triangle& triangle, Voxels& voxels, const std::vector<float>& to_wall) {
    const BakeSettings& settings = voxels.settings;
    const xcore::Aabb bounds = bounds_of(triangle);
    const bool is_steep = std::abs(normal_y(triangle)) < settings.min_normal_y;
    const Outline whole{{triangle[0], triangle[1], triangle[2]}, 3};
    const float step = static_cast<float>(settings.climb_steps()) * settings.cell_height + 1e-3F;
    const float waist = std::max(step, settings.height * 0.6F);
    const float* const distances = to_wall.data();
    Outline part;
    std::array slab{0.0F, 0.0F};

    const xcore::Aabb near{bounds.lower - settings.radius, bounds.upper + settings.radius};
    voxels.for_floors_under(near, [&](int x, int z, int index) {
        const float floor = static_cast<float>(voxels.floors.spans[index].y) * settings.cell_height;
        const bool is_by_wall = distances[index] < settings.radius;
        const float top = floor + settings.height - settings.cell_height;
        float bottom = floor + (is_by_wall ? step : waist);
        if (bounds.upper.y <= bottom || bounds.lower.y >= top ||
            voxels.floors.areas[index] == RC_NULL_AREA) {
            return;
        }
        // What is too high for a step is in the way from its foot on.
        bottom = is_by_wall && is_steep ? floor + step / 2.0F : bottom;
        if (slab != std::array{bottom, top}) {
            slab = {bottom, top};
            part = clip(clip(whole, bottom, 1.0F), top, -1.0F);
        }
        if (is_within(part, (glm::vec2(x, z) + 0.5F) * settings.cell, settings.radius)) {
            voxels.floors.areas[index] = RC_NULL_AREA;
        }
    });
}

}  // namespace

void erode(Voxels& voxels, const TileInput& input) {
    const BakeSettings& settings = voxels.settings;
    remove_steep_floors(voxels);
    remove_banks(voxels);
    const Edges edges = find_edges(voxels);
    // The last voxel before a drop may hang over it.
    const float drop_margin = settings.radius + 0.9F * settings.cell;
    const float wall_margin = settings.radius - 1.5F * settings.cell;
    const std::vector<float> to_drop = flood(voxels, edges.drops, drop_margin);
    const std::vector<float> to_wall = flood(voxels, edges.walls, settings.radius);
    for (std::size_t index = 0; index < to_wall.size(); ++index) {
        if (to_drop[index] < drop_margin || to_wall[index] < wall_margin) {
            voxels.floors.areas[index] = RC_NULL_AREA;
        }
    }
    for (const Triangle& triangle : input.sheets) {
        keep_clear_of(triangle, voxels, to_wall);
    }
    for (const ConvexInput& convex : input.convexes) {
        if (convex.role == ConvexInput::Role::collider) {
            for (const Triangle& triangle : convex.triangles) {
                keep_clear_of(triangle, voxels, to_wall);
            }
        }
    }
}

}  // namespace xgame::detail
