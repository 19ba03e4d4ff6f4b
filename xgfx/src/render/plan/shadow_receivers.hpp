#pragma once

#include "scene/visibility_index.hpp"

namespace xgfx::detail {

/// Finds what an orthographic view must have shadows on. The scene's bounds will not do: such a
/// view is as deep as they are high, so one crate that has fallen out of the world would stretch
/// the shadow map over a kilometre.
class ShadowReceivers {
public:
    /// Gives a box round what is in the frustum, less the strays: things that cover next to no
    /// ground and are more than `gap` metres above or below all that does.
    [[nodiscard]] xcore::Aabb find(const VisibilityIndex& visibility, const xcore::Frustum& frustum,
                                   float gap);

private:
    xcore::CArray<Row> rows_;
    xcore::CArray<xcore::KdCluster> clusters_;
};

}  // namespace xgfx::detail
