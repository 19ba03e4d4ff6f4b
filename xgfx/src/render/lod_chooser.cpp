#include "render/lod_chooser.hpp"

#include "scene/billboards.hpp"

namespace xgfx::detail {
namespace {

// A coarser level is taken only this much farther away than where it is given up.
constexpr float hysteresis = 1.25F;

struct Extent {
    xcore::Sphere sphere;
    float scale;
};

Extent extent_of(const SceneData& scene, Row row, const Appearance& appearance) {
    const xcore::Sphere own = xcore::bounding_sphere(appearance.mesh->bounds);
    if (appearance.skinned) {
        // Its bones may scale it too.
        const xcore::Sphere posed = xcore::bounding_sphere(scene.visibility.box(row));
        return {posed, posed.radius / own.radius};
    }
    const xcore::Affine& world = scene.nodes.worlds[row];
    const glm::vec3 scales = axis_lengths(world);
    const float scale = std::max({scales.x, scales.y, scales.z});
    return {{xcore::transform_point(world, own.center), own.radius * scale}, scale};
}

}  // namespace

LodChooser::LodChooser(SceneData& scene, const PixelError& allowed)
    : scene_(&scene), allowed_(allowed) {
    if (allowed.enabled) {
        scene.nodes.odometer.move_to(allowed.eye,
                                     allowed.perspective ? allowed.reach : -allowed.reach);
    }
}

void LodChooser::make_keys(std::span<const Row> rows, std::uint32_t* keys) const {
    const Batch* batches = scene_->nodes.batches.data();
    if (!allowed_.enabled) {
        std::ranges::transform(rows, keys,
                               [batches](Row row) { return batches[row] << level_bits; });
        return;
    }
    LodMemo* memos = scene_->nodes.lods.data();
    const Odometer odometer = scene_->nodes.odometer;
    for (const Row row : rows) {
        if (!odometer.holds(memos[row])) {
            memos[row] = choose(row);
        }
        *keys++ = batches[row] << level_bits | memos[row].level();
    }
}

LodMemo LodChooser::choose(Row row) const {
    const NodeRows& nodes = scene_->nodes;
    const Appearance& appearance = scene_->appearances[nodes.batches[row] / 2];
    const std::span<const Lod> levels = appearance.mesh->levels;
    if (levels.size() == 1) {
        return nodes.odometer.lasting(0, Odometer::max_metres);
    }
    const auto [sphere, scale] = extent_of(*scene_, row, appearance);
    const float distance =
        allowed_.perspective ? glm::distance(sphere.center, allowed_.eye) - sphere.radius : 1.0F;
    const float reach = allowed_.reach * scale;
    const auto nearest = [&](std::uint32_t level) {
        return level > 0 ? levels[level].error * reach : -FLT_MAX;
    };
    const auto farthest = [&](std::uint32_t level) {
        return level + 1 < levels.size() ? levels[level + 1].error * reach * hysteresis : FLT_MAX;
    };

    std::uint32_t level = nodes.lods[row].level();
    while (distance < nearest(level)) {
        --level;
    }
    while (level + 1 < levels.size() && distance > farthest(level)) {
        ++level;
    }
    const float slack = std::min(distance - nearest(level), farthest(level) - distance);
    return nodes.odometer.lasting(level, allowed_.perspective ? slack : Odometer::max_metres);
}

}  // namespace xgfx::detail
