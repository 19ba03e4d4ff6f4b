#include "render/plan/draw_merging.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx::detail {

void DrawMerger::sort(std::span<Draw> draws) {
    if (std::ranges::is_sorted(draws, {}, &Draw::order)) {
        return;
    }
    places_.clear();
    for (const Draw& draw : draws) {
        places_.resize(std::max<std::size_t>(places_.size(), draw.order + 1));
        ++places_[draw.order];
    }
    std::exclusive_scan(places_.begin(), places_.end(), places_.begin(), 0U);
    unsorted_.clear();
    unsorted_.append(draws);
    for (const Draw& draw : unsorted_) {
        draws[places_[draw.order]++] = draw;
    }
}

void DrawMerger::list_materials(const SceneView& scene, const InstanceSets& sets,
                                std::span<const Row> rows, xcore::CArray<Instance>& instances,
                                std::span<Draw> draws) {
    while (!draws.empty()) {
        const std::span<Draw> run = draws.first(run_length(draws));
        draws = draws.subspan(run.size());
        const std::uint32_t shared = run.front().material;
        if (shared != none && std::ranges::all_of(run, [shared](const Draw& draw) {
                return draw.material == shared;
            })) {
            continue;
        }
        for (Draw& draw : run) {
            Instance* listed = instances.extend(draw.count);
            const auto first = static_cast<std::uint32_t>(listed - instances.data());
            for (std::uint32_t index = draw.first; index < draw.first + draw.count; ++index) {
                Instance instance = draw.listed ? instances[index] : Instance{rows[index]};
                instance.material =
                    draw.material != none
                        ? draw.material
                        : sets.material_of(scene,
                                           appearance_id(scene.renderables.batch(instance.row)),
                                           draw.tile);
                *listed++ = instance;
            }
            draw.first = first;
            draw.material = 0;
            draw.listed = true;
        }
    }
}

}  // namespace xgfx::detail
