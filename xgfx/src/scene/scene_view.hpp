#pragma once

#include "scene/characters.hpp"
#include "scene/dynamic_assets.hpp"

namespace xgfx::detail {

/// A scene whose rows are all placed, for reading. It is valid until the scene changes.
struct SceneView {
    const Hierarchy& hierarchy;
    const Materials& materials;
    const Appearances& appearances;
    const Renderables& renderables;
    const Characters& characters;
    const Lights& lights;
    const DynamicAssets& dynamic;
    std::weak_ptr<const void> identity;  ///< Expires with the scene: a key for caches.
    double seconds;                      ///< Of all updates together.
    std::uint64_t updates;

    [[nodiscard]] const Environment& environment() const { return lights.drawn_environment(); }
    [[nodiscard]] const VisibilityIndex& visibility() const { return renderables.visibility(); }
    [[nodiscard]] const Appearance& appearance_of(Batch batch) const {
        return appearances[appearance_id(batch)];
    }
};

}  // namespace xgfx::detail
