#pragma once

#include "render/plan/view.hpp"

namespace xgfx::detail {

/// The reflection billboards that one view mirrors, as reflection_billboards.glsl reads them.
struct MirroredBillboards {
    /// Picks those that look largest from the camera, wherever it faces.
    explicit MirroredBillboards(const View& view);

    int count = 0;
    int double_sided = 0;  ///< A bit for each.
    std::array<glm::vec4, 4 * max_reflection_billboards> vectors{};
    /// Null where there is none. They are valid until the scene changes.
    std::array<const mingl::Image*, max_reflection_billboards> images{};
};

/// Says whether the view mirrors any.
[[nodiscard]] bool has_reflection_billboards(const View& view);

}  // namespace xgfx::detail
