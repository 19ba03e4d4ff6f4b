#pragma once

#include "scene/scene_data.hpp"

namespace xgfx::detail {

/// Picks for each row the coarsest level whose error stays within so many pixels.
class LodChooser {
public:
    /// Moves the scene's odometer on. With a `pixel_error` of 0, every level is the first.
    LodChooser(SceneData& scene, const Camera& camera, int picture_height, float pixel_error);

    /// Gives each row its batch times eight, plus its level.
    void make_keys(std::span<const Row> rows, std::uint32_t* keys) const;

    /// The metres by which a surface inside `box` may stray.
    [[nodiscard]] float allowed_error(const xcore::Aabb& box) const;

private:
    [[nodiscard]] LodMemo choose(Row row) const;

    SceneData* scene_;
    glm::vec3 eye_;
    bool perspective_;
    bool enabled_;
    float reach_;  // The distance from which an error of one metre is allowed.
};

}  // namespace xgfx::detail
