#pragma once

#include "pixel_error.hpp"
#include "scene/scene_data.hpp"

namespace xgfx::detail {

/// Picks for each row the coarsest level whose error stays within so many pixels.
class LodChooser {
public:
    /// Moves the scene's odometer on.
    LodChooser(SceneData& scene, const PixelError& allowed);

    /// Gives each row its batch times eight, plus its level.
    void make_keys(std::span<const Row> rows, std::uint32_t* keys) const;

private:
    [[nodiscard]] LodMemo choose(Row row) const;

    SceneData* scene_;
    PixelError allowed_;
};

}  // namespace xgfx::detail
