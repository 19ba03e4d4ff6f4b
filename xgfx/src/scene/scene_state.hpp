#pragma once

#include "scene/emitters.hpp"
#include "scene/scene_view.hpp"
#include "scene/terrains.hpp"

namespace xgfx::detail {

/// What is behind a `Scene`: the owners of its data, and the order in which they are brought up to
/// date. Each owner keeps its own invariants, and knows only owners that are declared before it.
class SceneState : public std::enable_shared_from_this<SceneState> {
public:
    explicit SceneState(const SceneOptions& options)
        : characters(hierarchy, materials, appearances, renderables, lights, options.thread_pool) {}

    /// Throws, with nothing done, if the focus is not valid.
    void update(float seconds, const std::optional<AnimationFocus>& focus);
    /// Brings world matrices and bounds up to date, for the poses that the scene knows of.
    void place();
    /// Gives one row's world matrix, at the cost of only the rows above it that have changed.
    xcore::Affine resolve_world(Row row) {
        return hierarchy.resolve_world(row, [this](Row each) { return characters.frame_of(each); });
    }
    /// Does what `place` does for a query, with particles too.
    [[nodiscard]] SceneView placed();
    /// Does that for the renderer, after a visit to every character to find the poses that the game
    /// has changed by itself.
    [[nodiscard]] SceneView flush();
    /// Of all updates together.
    [[nodiscard]] double seconds() const { return seconds_; }

    Hierarchy hierarchy;
    Materials materials;
    Appearances appearances{materials};
    Renderables renderables{hierarchy, appearances};
    Lights lights{hierarchy};
    DynamicAssets dynamic{hierarchy, renderables, materials};
    Characters characters;
    Terrains terrains{hierarchy, materials, appearances, renderables, dynamic};
    Emitters emitters{hierarchy, materials, appearances, renderables};

private:
    double seconds_ = 0.0;
    std::uint64_t updates_ = 0;
};

}  // namespace xgfx::detail
