#include "render/draw_list.hpp"

#include <xcore/containers/radix_sort.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace xgfx::detail {
namespace {

template <typename Array>
std::uint32_t end_of(const Array& array) {
    return static_cast<std::uint32_t>(array.size());
}

// Calls `visit(batch, run)` for each run of neighbouring rows in one batch.
template <typename Visit>
void for_each_run(std::span<const Row> rows, const Batch* batches, const Visit& visit) {
    for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
        const Batch batch = batches[rows[begin]];
        do {
            ++end;
        } while (end < rows.size() && batches[rows[end]] == batch);
        visit(batch, rows.subspan(begin, end - begin));
    }
}

}  // namespace

void DrawList::build(SceneData& scene, const Camera& camera, float aspect) {
    const xcore::Frustum frustum = camera.frustum(aspect);
    scratch_.reset();
    visible_.clear();
    groups_.clear();
    blended_.clear();
    draws_.clear();
    rows_.clear();
    posed_rows_.clear();
    pose_texels_.clear();
    ++scene.draw_stamp;

    notice_new_poses(scene);
    place_dirty_rows(scene);
    scene.visibility.cull(frustum, visible_);
    group_by_batch(scene);
    for (const Group& group : groups_) {
        add_group(scene, group);
    }
    add_blended_tiles(scene, camera);
}

// A counting sort that touches only the batches in view.
void DrawList::group_by_batch(const SceneData& scene) {
    batch_counts_.resize(std::max(batch_counts_.size(), 2 * scene.appearances.id_count()));
    groups_.reserve(batch_counts_.size());
    rows_.reserve(visible_.capacity());
    const Batch* batches = scene.nodes.batches.data();
    std::uint32_t* counts = batch_counts_.data();
    for_each_run(visible_, batches, [&](Batch batch, std::span<const Row> run) {
        if (counts[batch] == 0) {
            groups_.push_back({batch, 0, 0});
        }
        counts[batch] += end_of(run);
    });

    // In a fixed order, so that surfaces at one depth do not flicker as the view changes.
    std::ranges::sort(groups_, {}, &Group::batch);
    std::uint32_t total = 0;
    for (Group& group : groups_) {
        group.first = total;
        group.count = std::exchange(counts[group.batch], total);
        total += group.count;
    }
    if (groups_.size() == 1) {
        rows_.append(visible_);
    } else {
        Row* sorted = rows_.extend(total);
        for (const Row row : visible_) {
            sorted[counts[batches[row]]++] = row;
        }
    }
    for (const Group& group : groups_) {
        counts[group.batch] = 0;
    }
}

void DrawList::add_group(SceneData& scene, const Group& group) {
    const Appearance& appearance = scene.appearances[group.batch / 2];
    const std::span<const Row> rows(&rows_[group.first], group.count);
    std::uint32_t first = group.first;
    if (appearance.deforms()) {
        first = end_of(posed_rows_);
        for (const Row row : rows) {
            posed_rows_.push_back(add_pose(scene, row));
        }
    }
    for (std::uint32_t tile = 0; tile < appearance.materials.size(); ++tile) {
        if (scene.appearances.material(appearance.materials[tile]).alpha_mode !=
            AlphaMode::blended) {
            draws_.push_back({group.batch, tile, first, group.count});
            continue;
        }
        for (std::uint32_t index = 0; index < group.count; ++index) {
            blended_.push_back({{group.batch, tile, first + index, 1}, rows[index]});
        }
    }
}

// Palettes are worked out here, straight into the upload: only for what is in view, and once for
// all the parts that share a skin.
PosedRow DrawList::add_pose(SceneData& scene, Row row) {
    const auto [instance, plan] = scene.nodes.links[row];
    PosedRow posed{.row = row};
    if (plan->skin >= 0) {
        PalettePlace& place = instance->palettes[plan->skin];
        if (place.stamp != scene.draw_stamp) {
            const std::vector<xanim::Bone>& skin = instance->model->skins[plan->skin];
            pose_texels_.resize((pose_texels_.size() + 2) / 3 * 3);
            place = {scene.draw_stamp, end_of(pose_texels_)};
            auto* palette = reinterpret_cast<xcore::Affine*>(pose_texels_.extend(3 * skin.size()));
            xanim::make_palette(skin, instance->animux().model_matrices(), {palette, skin.size()});
        }
        posed.palette = place.texel;
    }
    if (plan->morph_joint >= 0) {
        posed.morphs = end_of(pose_texels_);
        const std::span<const float> weights =
            instance->animux().pose().morph_weights(plan->morph_joint);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0.0F) {
                pose_texels_.push_back(glm::vec4(target, weights[target], 0, 0));
            }
        }
        pose_texels_.push_back(glm::vec4(FLT_MAX, 0, 0, 0));
    }
    return posed;
}

// From back to front, and still in one draw where neighbours in that order are alike.
void DrawList::add_blended_tiles(const SceneData& scene, const Camera& camera) {
    const auto order = scratch_.allocate_array<xcore::SortItem>(blended_.size());
    const auto spare = scratch_.allocate_array<xcore::SortItem>(blended_.size());
    for (std::uint32_t index = 0; index < order.size(); ++index) {
        order[index] = {blended_[index].row, index};
    }
    xcore::radix_sort(order, spare);  // Equal depths then keep one order, however they were culled.
    const glm::vec3 backward = glm::normalize(camera.rotation) * glm::vec3(0, 0, 1);
    for (xcore::SortItem& item : order) {
        const glm::vec3 center = scene.visibility.box(blended_[item.value].row).center();
        item.key = xcore::sort_key(glm::dot(center - camera.position, backward));
    }
    xcore::radix_sort(order, spare);

    const std::size_t opaque_draws = draws_.size();
    for (const xcore::SortItem& item : order) {
        const Draw& single = blended_[item.value].draw;
        const bool deforms = scene.appearances[single.batch / 2].deforms();
        if (draws_.size() == opaque_draws || draws_.back().batch != single.batch ||
            draws_.back().tile != single.tile) {
            draws_.push_back(
                {single.batch, single.tile, deforms ? end_of(posed_rows_) : end_of(rows_), 0});
        }
        ++draws_.back().count;
        if (deforms) {
            posed_rows_.push_back(posed_rows_[single.first]);
        } else {
            rows_.push_back(rows_[single.first]);
        }
    }
}

}  // namespace xgfx::detail
