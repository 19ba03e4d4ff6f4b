#include "render/lod_chooser.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// A coarser level is taken only this much farther away than where it is given up.
constexpr float hysteresis = 1.25F;

}  // namespace

LodChooser::LodChooser(SceneData& scene, const PixelError& allowed)
    : scene_(&scene), allowed_(allowed) {
    ClusterMemos& memos = scene.cluster_memos;
    const float lens = allowed.perspective ? allowed.reach : -allowed.reach;
    const float way =
        allowed.perspective && allowed.enabled ? glm::distance(allowed.eye, memos.eye) : 0.0F;
    memos.odometer +=
        lens == memos.lens ? std::min(way, ClusterMemos::longest) : ClusterMemos::longest;
    memos.eye = allowed.eye;
    memos.lens = lens;
}

void LodChooser::make_keys(std::span<const Row> rows, std::uint32_t* keys) const {
    const NodeRows& nodes = scene_->nodes;
    for (std::size_t index = 0; index < rows.size();) {
        const Row row = rows[index];
        const LodTable& table = scene_->appearances.lod_tables()[nodes.batches[row] / 2];
        const bool has_levels = table.has_levels && allowed_.enabled;
        if (has_levels) {
            choose(row, table);
        }
        const std::uint32_t key =
            nodes.batches[row] << level_bits | (has_levels ? nodes.levels[row] : 0U);
        const std::span<const Row> rest = rows.subspan(index + 1);
        const auto is_alike = [&](Row other) { return nodes.batches[other] == key >> level_bits; };
        const std::size_t run =
            1 + (has_levels ? count_unchanged(rest, key, table)
                            : std::ranges::find_if_not(rest, is_alike) - rest.begin());
        std::fill_n(keys + index, run, key);
        index += run;
    }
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
    const NodeRows& nodes = scene_->nodes;
    const glm::vec3 eye = allowed_.eye;
    std::size_t count = 0;
    for (const Row row : rows) {
        const auto [position, scale] = nodes.stance(row);
        const glm::vec3 way = position - eye;
        const float distance = glm::dot(way, way);
        if ((nodes.batches[row] << level_bits | nodes.levels[row]) != key ||
            distance < nearest * nearest * scale || distance > farthest * farthest * scale) {
            break;
        }
        ++count;
    }
    return count;
}

float LodChooser::make_lasting_keys(std::span<const Row> rows, std::uint32_t* keys) const {
    const NodeRows& nodes = scene_->nodes;
    float slack = INFINITY;
    for (const Row row : rows) {
        const LodTable& table = scene_->appearances.lod_tables()[nodes.batches[row] / 2];
        std::uint32_t level = 0;
        if (table.has_levels) {
            slack = std::min(slack, ClusterMemos::longest);
        }
        if (table.has_levels && allowed_.enabled) {
            slack = std::min(slack, choose(row, table));
            level = nodes.levels[row];
        }
        *keys++ = nodes.batches[row] << level_bits | level;
    }
    return slack;
}

float LodChooser::choose(Row row, const LodTable& table) const {
    float scale = std::sqrt(scene_->nodes.stance(row).scale_squared);
    xcore::Sphere sphere{scene_->nodes.to_world(row, table.sphere.center),
                         table.sphere.radius * scale};
    if (table.skinned) {
        // Its bones may move and scale it too.
        sphere = xcore::bounding_sphere(scene_->visibility.box(row));
        scale = sphere.radius / table.sphere.radius;
    }
    const float distance =
        allowed_.perspective ? glm::distance(sphere.center, allowed_.eye) - sphere.radius : 1.0F;
    const float reach = allowed_.reach * scale;
    const auto nearest = [&](std::size_t level) {
        return level > 0 ? table.errors.at(level) * reach : -FLT_MAX;
    };
    const auto farthest = [&](std::size_t level) {
        return table.errors.at(level + 1) * reach * hysteresis;
    };

    std::uint8_t& level = scene_->nodes.levels[row];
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
