#include "render/plan/draw_list.hpp"

#include <set>

namespace xgfx::detail {

// A node may become a ghost or fade, and glass that comes into view makes any view sort.
void DrawList::add_other_ways(const SceneView& scene, const ListRequest& request,
                              const RowGroup& group, Draw draw) {
    if (!draw.cached->solid && request.transparency != Transparency::sorted) {
        queue_for_sorting(scene, request, group, draw);
    }
    if (!scene.appearance_of(draw.batch).emitter) {
        buckets_.silhouettes.push_back(draw);
        draw.faded = true;
        buckets_.unsorted.push_back(draw);
    }
}

// Every draw is made once, for its triangles. The first of each pipeline is made in every step,
// since its program also depends on the scene's lighting and on the view. So is each emitter and
// each terrain, whose pipeline does not say which programs it takes.
std::size_t DrawList::build_rehearsal(const SceneView& scene, const ListRequest& request,
                                      std::span<const Row> rows, bool has_programs) {
    restart(request.camera);
    std::set<std::uint32_t> sets;
    std::set<std::pair<std::uint32_t, bool>> pipelines;
    std::size_t left_out = 0;
    const auto add = [&](const RowGroup& group, Draw draw, bool as_caster) {
        const Appearance& appearance = scene.appearance_of(draw.batch);
        const TileUse& use = appearance.tiles[draw.tile];
        if (use.mesh->revision != 0 && use.within(0.0F).indices.empty()) {
            return;  // An empty dynamic mesh cannot stand for its pipeline.
        }
        const bool is_first =
            has_programs && (appearance.emitter || appearance.terrain ||
                             pipelines.emplace(draw.cached->pipeline, as_caster).second);
        draw.merges = false;
        if (!is_first && draw.cached->rehearsed) {
            ++left_out;
        } else if (as_caster) {
            buckets_.casters.front().push_back(draw);
        } else {
            add_draw(scene, request, group, draw);
        }
        if (is_first && !as_caster) {
            add_other_ways(scene, request, group, draw);
        }
    };
    for (const Row row : rows) {
        const std::uint32_t shown =
            request.sets.by_appearance()[appearance_id(scene.renderables.batch(row))];
        for (const std::uint32_t id : {shown, request.sets.casters()[shown]}) {
            const InstanceSet& set = request.sets[id];
            if ((set.layers & request.layers) == 0 || !sets.insert(id).second) {
                continue;
            }
            rows_.push_back(row);
            // The coarsest level comes first, so that it is the one that is repeated.
            for (std::size_t level = set.level_count; level-- > 0;) {
                const RowGroup group{static_cast<std::uint32_t>(2 * id << level_bits | level),
                                     static_cast<std::uint32_t>(rows_.size() - 1), 1};
                for_each_draw(scene, request.sets, group,
                              [&](const Draw& draw) { add(group, draw, id != shown); });
            }
        }
    }
    finish_picture(scene, request);
    DrawMerger::list_materials(scene, request.sets, rows_, instances_, buckets_.casters.front());
    return left_out;
}

}  // namespace xgfx::detail
