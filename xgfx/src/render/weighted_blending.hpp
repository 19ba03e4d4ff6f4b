#pragma once

#include <mingl/pass.hpp>
#include <mingl/render_target.hpp>

#include "render/asset_cache.hpp"

namespace xgfx::detail {

/// The targets and the last step of weighted blended order-independent transparency (McGuire and
/// Bavoil, 2013). There is a pass for each target, since OpenGL ES 3.0 blends all alike.
class WeightedBlending {
public:
    struct Targets {
        mingl::RenderTarget colors;    ///< Weighted sums, and the depth of what is solid.
        mingl::RenderTarget coverage;  ///< In alpha.
    };

    explicit WeightedBlending(mingl::Device& device);

    /// At least as large as `size`.
    [[nodiscard]] const Targets& targets(mingl::Device& device, glm::ivec2 size);
    /// Puts the mean colour over a pass whose viewport starts at `corner`.
    void compose(const Targets& targets, glm::ivec2 corner, mingl::Pass& pass) const;

    void drop_expired() { targets_.drop_expired(); }

private:
    mingl::Program program_;
    mingl::Mesh triangle_;
    AssetCache<Targets> targets_;  // By device, since only its maker can draw into a target.
};

/// Reads a texture's texels as they are.
[[nodiscard]] inline mingl::Sampled unfiltered(const mingl::Texture& texture) {
    return {
        &texture,
        {.magnify = mingl::Filter::nearest, .minify = mingl::Filter::nearest, .mipmaps = false}};
}

}  // namespace xgfx::detail
