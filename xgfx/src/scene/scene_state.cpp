#include "scene/scene_state.hpp"

#include <xcore/profile.hpp>

namespace xgfx::detail {

void SceneState::update(float seconds, const std::optional<AnimationFocus>& focus) {
    const xcore::ProfileScope scope("Scene update");
    std::optional<AnimationLod> lod;
    if (focus) {
        lod.emplace(*focus);
        place();
    }
    {
        const xcore::ProfileScope animation("Animation");
        characters.animate(seconds, lod);
    }
    seconds_ += seconds;
    ++updates_;
    place();
    emitters.advance(seconds);
    place();
    lights.update_lightmap();
    place();
    renderables.tick();
}

SceneView SceneState::placed() {
    emitters.trace();
    place();
    return {hierarchy, materials, appearances,      renderables, characters,
            lights,    dynamic,   weak_from_this(), seconds_,    updates_};
}

SceneView SceneState::flush() {
    characters.mark_new_poses();
    return placed();
}

void SceneState::place() {
    terrains.follow_edits();
    if (!hierarchy.is_dirty()) {
        return;
    }
    const xcore::ProfileScope scope("Transforms");
    const Renderables::PoseSource poses = [this](Row row, const xcore::Aabb& rest_box) {
        return characters.posed_bounds(row, rest_box);
    };
    hierarchy.update([this](Row row) { return characters.frame_of(row); },
                     [&](std::span<const Row> rows, std::span<const xcore::Affine> worlds) {
                         renderables.place(rows, worlds, poses);
                     },
                     renderables.chunk_placer());
}

}  // namespace xgfx::detail
