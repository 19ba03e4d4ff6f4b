#include "render/plan/lod_chooser.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

namespace xgfx::detail {
namespace {

// A coarser level is taken only this much farther away than where it is given up.
constexpr float hysteresis = 1.25F;
constexpr std::size_t rows_to_prefetch = 16;

// Culling gives rows in the order of space, so each one's transform is likely to miss the cache.
void prefetch_place(const Hierarchy& hierarchy, Row row) {
    hwy::Prefetch(&hierarchy.local(row).position);
    hwy::Prefetch(&hierarchy.local(row).scale.z);
}

}  // namespace

LodChooser::LodChooser(const SceneView& scene, ViewState& view, const PixelError& allowed)
    : scene_(&scene), view_(&view), allowed_(allowed) {
    grow_to(view.levels, scene.hierarchy.row_count());
    ClusterCache& cache = view.cluster_cache;
    const float lens = allowed.perspective ? allowed.reach : -allowed.reach;
    const float way =
        allowed.perspective && allowed.enabled ? glm::distance(allowed.eye, cache.eye) : 0.0F;
    cache.odometer +=
        lens == cache.lens ? std::min(way, ClusterCache::longest) : ClusterCache::longest;
    cache.eye = allowed.eye;
    cache.lens = lens;
}

KeyRun* LodChooser::make_keys(std::span<const Row> rows, KeyRun* runs) {
    const Renderables& renderables = scene_->renderables;
    for (std::size_t index = 0; index < rows.size();) {
        const Row row = rows[index];
        const LodTable& table =
            scene_->appearances.lod_tables()[appearance_id(renderables.batch(row))];
        const bool has_levels = table.last_level > 0 && allowed_.enabled;
        if (has_levels) {
            choose(row, table);
        }
        const std::uint32_t key =
            renderables.batch(row) << level_bits | (has_levels ? view_->levels[row] : 0U);
        const std::span<const Row> rest = rows.subspan(index + 1);
        const auto is_alike = [&](Row other) {
            return renderables.batch(other) == key >> level_bits;
        };
        const std::size_t run =
            1 + (has_levels ? count_unchanged(rest, key, table)
                            : std::ranges::find_if_not(rest, is_alike) - rest.begin());
        *runs++ = {key, static_cast<std::uint32_t>(run)};
        index += run;
    }
    return runs;
}

// Nearly always a row keeps its level, and that can be seen without a square root.
std::size_t LodChooser::count_unchanged(std::span<const Row> rows, std::uint32_t key,
                                        const LodTable& table) const {
    if (!allowed_.perspective || table.skinned || table.sphere.center != glm::vec3(0.0F)) {
        return 0;
    }
    const std::uint32_t level = key % (1U << level_bits);
    const float nearest =
        level > 0 ? table.errors.at(level) * allowed_.reach + table.sphere.radius : 0.0F;
    const float farthest =
        table.errors.at(level + 1) * allowed_.reach * hysteresis + table.sphere.radius;
    const Hierarchy& hierarchy = scene_->hierarchy;
    const Renderables& renderables = scene_->renderables;
    const std::uint8_t* levels = view_->levels.data();
    const glm::vec3 eye = allowed_.eye;
    std::size_t count = 0;
    for (const Row row : rows) {
        prefetch_place(hierarchy, rows[std::min(count + rows_to_prefetch, rows.size() - 1)]);
        const auto [position, scale] = hierarchy.position_and_scale(row);
        const glm::vec3 way = position - eye;
        const float distance = glm::dot(way, way);
        if ((renderables.batch(row) << level_bits | levels[row]) != key ||
            distance < nearest * nearest * scale || distance > farthest * farthest * scale) {
            break;
        }
        ++count;
    }
    return count;
}

float LodChooser::make_lasting_keys(std::span<const Row> rows, std::uint32_t* keys) {
    const Renderables& renderables = scene_->renderables;
    for (const Row row : rows) {
        prefetch_place(scene_->hierarchy, row);
    }
    float slack = INFINITY;
    for (const Row row : rows) {
        const LodTable& table =
            scene_->appearances.lod_tables()[appearance_id(renderables.batch(row))];
        std::uint32_t level = 0;
        if (table.last_level > 0) {
            slack = std::min(slack, ClusterCache::longest);
        }
        if (table.last_level > 0 && allowed_.enabled) {
            slack = std::min(slack, choose(row, table));
            level = view_->levels[row];
        }
        *keys++ = renderables.batch(row) << level_bits | level;
    }
    return slack;
}

float LodChooser::choose(Row row, const LodTable& table) {
    const auto [position, scale_squared] = scene_->hierarchy.position_and_scale(row);
    float scale = std::sqrt(scale_squared);
    xcore::Sphere sphere{position, table.sphere.radius * scale};
    if (table.skinned) {
        // Its bones may move and scale it too.
        sphere = xcore::bounding_sphere(scene_->visibility().box(row));
        scale = sphere.radius / table.sphere.radius;
    } else if (table.sphere.center != glm::vec3(0.0F)) {
        sphere.center = scene_->hierarchy.to_world(row, table.sphere.center);
    }
    const float distance =
        allowed_.perspective ? glm::distance(sphere.center, allowed_.eye) - sphere.radius : 1.0F;
    const float reach = allowed_.reach * scale;
    const auto nearest = [&](std::size_t level) {
        return level > 0 ? table.errors[level] * reach : -FLT_MAX;
    };
    const auto farthest = [&](std::size_t level) {
        return table.errors[level + 1] * reach * hysteresis;
    };

    std::uint8_t& level = view_->levels[row];
    level = std::min(level, table.last_level);  // It may be that of a node that had the row before.
    while (distance < nearest(level)) {
        --level;
    }
    while (distance > farthest(level)) {
        ++level;
    }
    return allowed_.perspective ? std::min(distance - nearest(level), farthest(level) - distance)
                                : INFINITY;
}

}  // namespace xgfx::detail
