#pragma once

#include <mingl/pass.hpp>

#include "render/draw_list.hpp"

namespace xgfx::detail {

/// One picture to draw.
struct View {
    const std::shared_ptr<SceneData>& scene;
    const DrawList& list;
    glm::vec3 eye;
    glm::mat4 turn;  ///< The view matrix without its translation.
    glm::mat4 projection;
};

/// What one `Draw` shows.
struct Surface {
    Surface(const View& view, const Draw& draw);

    const Appearance& appearance;
    const Tile& tile;
    const MaterialDesc& material;
    mingl::RenderState state;

    [[nodiscard]] bool is_morphed() const {
        return appearance.morphed && !tile.morph_targets.empty();
    }
};

/// The seam between the tiers: all above it is the same on every driver.
class DrawPath {
public:
    DrawPath() = default;
    DrawPath(const DrawPath&) = delete;
    DrawPath& operator=(const DrawPath&) = delete;
    virtual ~DrawPath() = default;

    /// Frees the GPU's copies of assets that have gone.
    virtual void drop_expired() = 0;
    virtual void draw(const View& view, mingl::Pass& pass) = 0;
};

/// Nodes and palettes in float textures, and one draw call for any number of instances.
[[nodiscard]] std::unique_ptr<DrawPath> make_gl3_path(mingl::Device& device);
/// The same shading, with matrices in attributes and palettes in uniforms.
[[nodiscard]] std::unique_ptr<DrawPath> make_gl2_path(mingl::Device& device);
/// No shaders: deformed on the CPU, and lit at the vertices in gamma space.
[[nodiscard]] std::unique_ptr<DrawPath> make_fixed_path(mingl::Device& device);

}  // namespace xgfx::detail
