#include "render/plan/draw_list.hpp"

#include "assets/materials.hpp"
#include "render/occlusion/occlusion_culler.hpp"
#include "scene/billboards.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xgfx::detail {
namespace {

template <typename Array>
std::uint32_t end_of(const Array& array) {
    return static_cast<std::uint32_t>(array.size());
}

glm::vec3 forward_of(const Camera& camera) {
    return glm::normalize(camera.rotation) * glm::vec3(0, 0, -1);
}

bool has_refractive_tile(const SceneView& scene, const InstanceSets& sets, const RowGroup& group) {
    const InstanceSet& set = sets[group.set()];
    const CachedDraw* cached = sets.draws_of(set, group.level());
    for (Draw draw{.batch = 2 * set.appearance}; draw.tile < set.tile_count; ++draw.tile) {
        if (cached[draw.tile].index_count > 0 && !cached[draw.tile].solid &&
            is_refractive(scene, draw)) {
            return true;
        }
    }
    return false;
}

// Faces of two copies may lie at one depth, as a health bar's do, and then the newer appearance is
// to show. That is looked for only where it is cheap or likely.
void order_by_appearance(const SceneView& scene, const InstanceSet& set, std::span<Row> rows) {
    const xcore::Aabb& box = scene.appearances.bounds()[set.appearance].box;
    if (rows.size() <= 256 || PlaneOrder::flat_axis(box.half_size()) >= 0) {
        std::ranges::sort(rows, {}, [&scene](Row row) {
            return std::uint64_t{scene.renderables.batch(row)} << 32U | row;
        });
    }
}

bool needs_no_order(const Appearance& appearance, const MaterialDesc& material,
                    Transparency transparency) {
    if (appearance.faded || material.self_overlap == SelfOverlap::nearest) {
        return false;
    }
    if (transparency == Transparency::order_independent) {
        return material.alpha_mode == AlphaMode::blended;
    }
    return transparency == Transparency::unsorted && material.self_overlap == SelfOverlap::unsorted;
}

}  // namespace

void DrawList::build(const SceneView& scene, const ListRequest& request) {
    restart(request.camera);
    const std::span<const RowGroup> groups =
        grouper_.gather({scene, request.sets, request.frustum, request.lods, false}, rows_);
    const auto is_shown = [&](const RowGroup& group) {
        return (request.sets[group.set()].layers & request.layers) != 0;
    };
    // Glass shows what was drawn before it, so with glass in view everything is sorted.
    ListRequest ordered = request;
    if (request.refracts && request.transparency != Transparency::sorted &&
        std::ranges::any_of(groups, [&](const RowGroup& group) {
            return is_shown(group) && has_refractive_tile(scene, request.sets, group);
        })) {
        ordered.transparency = Transparency::sorted;
    }
    for (const RowGroup& group : groups) {
        if (is_shown(group)) {
            add_group(scene, ordered, group);
        }
    }
    finish_picture(scene, request);

    for (std::size_t cascade = 0; cascade < request.shadows.count; ++cascade) {
        add_casters(scene, request,
                    widened(request.shadows.cascades[cascade].frustum, request.margin),
                    buckets_.casters[cascade]);
    }
    for (const LampFace& face : request.lamp_faces) {
        const std::size_t before = buckets_.lamp_casters.size();
        add_casters(scene, request, face.frustum, buckets_.lamp_casters);
        buckets_.lamp_caster_counts.push_back(buckets_.lamp_casters.size() - before);
    }
}

std::size_t DrawList::draw_count() const {
    return buckets_.casters.front().size() + buckets_.solids.size() + buckets_.silhouettes.size() +
           buckets_.ghost_solids.size() + buckets_.weighted.size() + buckets_.unsorted.size() +
           buckets_.sorted.size();
}

void DrawList::restart(const Camera& camera) {
    const glm::vec3 forward = forward_of(camera);
    planes_.restart(forward,
                    camera.projection == Projection::perspective ? glm::vec3(0.0F) : -forward);
    poses_.clear();
    for (Draws& casters : buckets_.casters) {
        casters.clear();
    }
    for (Draws* draws :
         {&buckets_.lamp_casters, &buckets_.solids, &buckets_.silhouettes, &buckets_.ghost_solids,
          &buckets_.weighted, &buckets_.unsorted, &buckets_.sorted}) {
        draws->clear();
    }
    buckets_.lamp_caster_counts.clear();
    sorted_kinds_.clear();
    to_sort_.clear();
    sort_points_.clear();
    order_.clear();
    rows_.clear();
    instances_.clear();
    object_count_ = 0;
}

void DrawList::add_group(const SceneView& scene, const ListRequest& request, RowGroup group) {
    const InstanceSet& set = request.sets[group.set()];
    object_count_ += group.count;
    if (set.mixed) {
        order_by_appearance(scene, set, {&rows_[group.first], group.count});
    }
    // Listing the material of each of so many copies would cost more than a draw call does.
    const bool is_large = !set.mixed && group.count >= 1024;
    // After all that depends on the count, so that hidden rows change the order of no others.
    group.count = request.occlusion.drop_hidden(scene, 2 * set.appearance,
                                                {&rows_[group.first], group.count});
    if (group.count == 0) {
        return;
    }
    for_each_draw(scene, request.sets, group, [&](Draw draw) {
        draw.merges = draw.merges && !is_large;
        if (draw.merges && draw.cached->solid) [[likely]] {
            buckets_.solids.push_back(draw);
        } else {
            add_draw(scene, request, group, draw);
        }
    });
}

void DrawList::add_draw(const SceneView& scene, const ListRequest& request, const RowGroup& group,
                        const Draw& draw) {
    const Appearance& appearance = scene.appearance_of(draw.batch);
    const MaterialDesc& material = scene.materials[appearance.tiles[draw.tile].material].desc;
    if (appearance.ghost) {
        buckets_.silhouettes.push_back(draw);
    }
    if (draw.cached->solid) {
        (appearance.ghost ? buckets_.ghost_solids : buckets_.solids).push_back(draw);
    } else if (needs_no_order(appearance, material, request.transparency)) {
        (request.transparency == Transparency::unsorted ? buckets_.unsorted : buckets_.weighted)
            .push_back(draw);
    } else {
        queue_for_sorting(scene, request, group, draw);
    }
}

void DrawList::finish_picture(const SceneView& scene, const ListRequest& request) {
    add_sorted(scene, request.occlusion);
    for (Draws* draws : {&buckets_.solids, &buckets_.weighted, &buckets_.unsorted}) {
        merger_.sort(*draws);
    }
    for (Draws* draws : {&buckets_.solids, &buckets_.silhouettes, &buckets_.ghost_solids,
                         &buckets_.weighted, &buckets_.unsorted, &buckets_.sorted}) {
        DrawMerger::list_materials(scene, request.sets, rows_, instances_, *draws);
    }
}

void DrawList::add_casters(const SceneView& scene, const ListRequest& request,
                           const xcore::Frustum& frustum, Draws& casters) {
    const std::size_t before = casters.size();
    for (const RowGroup& group :
         grouper_.gather({scene, request.sets, frustum, request.lods, true}, rows_)) {
        if ((request.sets[group.set()].layers & request.layers) != 0) {
            for_each_draw(scene, request.sets, group,
                          [&casters](const Draw& draw) { casters.push_back(draw); });
        }
    }
    const std::span<Draw> added = std::span(casters).subspan(before);
    merger_.sort(added);
    DrawMerger::list_materials(scene, request.sets, rows_, instances_, added);
}

void DrawList::queue_for_sorting(const SceneView& scene, const ListRequest& request,
                                 const RowGroup& group, const Draw& draw) {
    const Camera& camera = request.camera;
    const Appearance& appearance = scene.appearance_of(draw.batch);
    const TileUse& use = appearance.tiles[draw.tile];
    const MaterialDesc& material = scene.materials[use.material].desc;
    const bool alone = appearance.faded || material.self_overlap != SelfOverlap::unsorted;
    const bool adds =
        !alone && material.alpha_mode == AlphaMode::additive && material.outline.width == 0.0F;
    const bool by_box = appearance.deforms() || appearance.is_billboard();
    const xcore::Aabb& own_box = use.mesh->tile_bounds[use.tile];
    const glm::vec3 own_center = own_box.center();
    const glm::vec3 forward = forward_of(camera);
    const glm::vec3 eye = camera.position + forward * material.sort_offset;

    const std::span<const Row> rows = this->rows().subspan(group.first, group.count);
    const std::uint32_t kind = end_of(sorted_kinds_);
    sorted_kinds_.push_back({draw, alone, adds});
    const std::uint32_t first = end_of(to_sort_);
    TileToSort* tiles = to_sort_.extend(group.count);
    SortPoint* points = sort_points_.extend(group.count);
    xcore::SortItem* items = order_.extend(group.count);
    float least_scale = FLT_MAX;  // Squared.
    for (std::uint32_t index = 0; index < group.count; ++index) {
        const Row row = rows[index];
        const glm::vec3 center = (by_box ? scene.visibility().box(row).center()
                                         : scene.hierarchy.to_world(row, own_center)) -
                                 eye;
        tiles[index] = {kind, draw.first + index};
        points[index] = {center, glm::dot(center, forward)};
        items[index] = {row, first + index};
        least_scale = std::min(least_scale, scene.hierarchy.position_and_scale(row).scale_squared);
    }

    // Glass hides what is drawn after it, so a flame in a lantern must come first.
    if (request.refracts && is_refractive(scene, draw)) {
        const glm::vec3 half = own_box.half_size();
        for (std::uint32_t index = 0; index < group.count; ++index) {
            const glm::vec3 scaled = half * axis_lengths(scene.hierarchy.world(rows[index]));
            points[index].depth -= std::min({scaled.x, scaled.y, scaled.z});
        }
    }

    planes_.note_size(glm::length(own_box.half_size()) * std::sqrt(least_scale));
    // A box that is scaled into a sheet is looked for only among few, as sheets are never many. A
    // game that sets an offset has chosen the order itself.
    const bool may_be_flat = rows.size() <= 256 || PlaneOrder::flat_axis(own_box.half_size()) >= 0;
    if (may_be_flat && !by_box && material.sort_offset == 0.0F) {
        for (const Row row : rows) {
            xcore::Affine world = scene.hierarchy.world(row);
            for (int part = 0; part < 3; ++part) {
                world.rows[part].w -= camera.position[part];
            }
            planes_.add_if_flat(world, own_box);
        }
    }
}

// Additive tiles with nothing else between them may come in any order, so alike ones go together.
void DrawList::group_additive_runs() {
    if (std::ranges::none_of(sorted_kinds_, &DrawToSort::adds)) {
        return;
    }
    const auto adds = [this](const xcore::SortItem& item) {
        return sorted_kinds_[to_sort_[item.value].kind].adds;
    };
    for (std::span<xcore::SortItem> rest = order_; !rest.empty();) {
        const auto first = std::ranges::find_if(rest, adds);
        const auto end = std::find_if_not(first, rest.end(), adds);
        const std::span run(first, end);
        for (xcore::SortItem& item : run) {
            const Draw& draw = sorted_kinds_[to_sort_[item.value].kind].draw;
            item.key = draw.batch * 256U + draw.tile % 256U;  // Sharing a key only costs draws.
        }
        if (!std::ranges::is_sorted(run, {}, &xcore::SortItem::key)) {
            xcore::radix_sort(run, spare_);
        }
        rest = {end, rest.end()};
    }
}

// From back to front, and still in one draw where neighbours in that order are alike.
void DrawList::add_sorted(const SceneView& scene, OcclusionCuller& occlusion) {
    spare_.resize(order_.capacity());
    // By row first, so that equal depths keep one order however they were culled.
    if (!std::ranges::is_sorted(order_, {}, &xcore::SortItem::key)) {
        xcore::radix_sort(order_, spare_);
    }
    for (xcore::SortItem& item : order_) {
        item.key = xcore::sort_key(-sort_points_[item.value].depth);
    }
    xcore::radix_sort(order_, spare_);
    planes_.apply(sort_points_, order_, spare_);
    group_additive_runs();

    Draws& draws = buckets_.sorted;
    for (const xcore::SortItem& item : order_) {
        const auto [kind, copy] = to_sort_[item.value];
        const auto& [whole, alone, adds] = sorted_kinds_[kind];
        // Levels get finer towards the front. One that is out of line is drawn finer than it need
        // be.
        if (alone || draws.empty() || draws.back().batch != whole.batch ||
            draws.back().tile != whole.tile || draws.back().level > whole.level) {
            draws.push_back(whole);
            draws.back().first = whole.listed ? end_of(instances_) : end_of(rows_);
            draws.back().count = 0;
        }
        if (occlusion.drop_if_hidden(scene, whole.listed ? instances_[copy].row : rows_[copy])) {
            continue;
        }
        ++draws.back().count;
        if (whole.listed) {
            instances_.push_back(instances_[copy]);
        } else {
            rows_.push_back(rows_[copy]);
        }
    }
    draws.resize(draws.size() - std::ranges::remove(draws, 0U, &Draw::count).size());
}

}  // namespace xgfx::detail
