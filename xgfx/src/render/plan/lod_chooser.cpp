#include "render/plan/lod_chooser.hpp"

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

// A coarser level is taken only this much farther away than where it is given up.
constexpr float hysteresis = 1.25F;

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

LastingKeys LodChooser::make_lasting_keys(std::span<const Row> rows, KeyRun* runs) {
    LastingKeys keys{runs, INFINITY};
    for (std::size_t first = 0; first < rows.size(); first += ScaledDistances::capacity) {
        add_runs(rows.subspan(first, std::min(ScaledDistances::capacity, rows.size() - first)),
                 keys);
    }
    return keys;
}

void LodChooser::add_runs(std::span<const Row> rows, LastingKeys& keys) {
    const Renderables& renderables = scene_->renderables;
    ScaledDistances measured;
    bool is_measured = false;
    for (std::size_t first = 0; first < rows.size();) {
        const Batch batch = renderables.batch(rows[first]);
        const LodTable& table = scene_->appearances.lod_tables()[appearance_id(batch)];
        std::uint32_t key = batch << level_bits;
        std::size_t alike = 0;
        if (table.last_level > 0) {
            keys.slack = std::min(keys.slack, ClusterCache::longest);
        }
        if (table.last_level > 0 && allowed_.enabled) {
            // Culling gives rows in the order of space, so their transforms miss the cache. This
            // waits for all of them at once.
            if (!std::exchange(is_measured, true)) {
                scene_->hierarchy.measure_distances(rows, allowed_.eye, measured);
            }
            keys.slack = std::min(keys.slack, choose(rows[first], table));
            key |= view_->levels[rows[first]];
            alike = count_unchanged(rows, measured, first + 1, key, keys.slack);
        } else {
            const std::span<const Row> rest = rows.subspan(first + 1);
            const auto is_alike = [&](Row other) { return renderables.batch(other) == batch; };
            alike = std::ranges::find_if_not(rest, is_alike) - rest.begin();
        }
        *keys.end++ = {key, static_cast<std::uint32_t>(1 + alike)};
        first += 1 + alike;
    }
}

// Nearly always a row keeps its level, and that can be seen without a square root.
std::size_t LodChooser::count_unchanged(std::span<const Row> rows, const ScaledDistances& measured,
                                        std::size_t first, std::uint32_t key, float& slack) const {
    const Batch batch = key >> level_bits;
    const LodTable& table = scene_->appearances.lod_tables()[appearance_id(batch)];
    if (!allowed_.perspective || table.skinned || table.sphere.center != glm::vec3(0.0F)) {
        return 0;
    }
    const std::uint32_t level = key % (1U << level_bits);
    const float nearest =
        level > 0 ? table.errors.at(level) * allowed_.reach + table.sphere.radius : 0.0F;
    const float farthest =
        table.errors.at(level + 1) * allowed_.reach * hysteresis + table.sphere.radius;
    const float nearest_squared = nearest * nearest;
    const float farthest_squared = farthest * farthest;
    const Renderables& renderables = scene_->renderables;
    const std::uint8_t* levels = view_->levels.data();
    float least = INFINITY;
    float most = 0.0F;
    float least_scale = INFINITY;
    std::size_t end = first;
    for (; end < rows.size(); ++end) {
        const float distance = measured.distances[end];
        const bool keeps_key = renderables.batch(rows[end]) == batch &&
                               levels[rows[end]] == level && distance >= nearest_squared &&
                               distance < farthest_squared;
        if (!keeps_key) {
            break;
        }
        least = std::min(distance, least);
        most = std::max(distance, most);
        least_scale = std::min(measured.scales[end], least_scale);
    }
    if (end > first) {
        const float inwards = level > 0 ? std::sqrt(least) - nearest : INFINITY;
        const float outwards = farthest - std::sqrt(most);
        slack = std::min(slack, std::min(inwards, outwards) * std::sqrt(least_scale));
    }
    return end - first;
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
