#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/scene.hpp>

#include <mingl/device.hpp>
#include <mingl/rect.hpp>

namespace mingl {
class RenderTarget;
}

namespace xgfx {

struct RendererOptions {
    /// The pixels by which a coarser level of detail may stray. At 0 none is used.
    float lod_error = 1.0F;
    /// Texels along the side of the sun's map, which its cascades share. By default it follows the
    /// window's height. It is lowered to what the device can do.
    std::optional<int> shadow_map_size{};
    /// Texels along the side of the atlas that the shadows of a scene's lamps share. By default it
    /// is twice the sun's map, up to 4,096. It is lowered to what the device can do.
    std::optional<int> lamp_atlas_size{};
    /// The most lamps in a view that have shadows. Those of the smallest on screen fade out.
    int max_shadowed_lamps = 128;
    /// Leaves out what is hidden behind large, still and opaque meshes.
    bool occlusion_culling = true;
};

/// How blended surfaces are put over each other.
enum class Transparency {
    sorted,    ///< From back to front, by the centre of each tile.
    unsorted,  ///< In any order, which costs least.
    /// A weighted mean, for surfaces that cross. Below the `gl3` tier they are sorted instead.
    order_independent,
};

struct ViewOptions {
    std::optional<mingl::Rect> viewport{};  ///< By default all of the picture.
    mingl::Device* device = nullptr;  ///< Draw in another window, which shares with the renderer's.
    ViewTarget target{};              ///< Draw into this, rather than a window.
    Layers layers = all_layers;       ///< Nodes in none of these neither show nor cast shadows.
    bool clear = true;  ///< If not, there is no background, and it goes over what is there.
    Transparency transparency = Transparency::sorted;
    bool effects = true;  ///< If not, the view goes without the scene's `Effects`, as a map might.
};

/// What the last `Renderer::draw` drew.
struct RenderStats {
    std::size_t objects_drawn = 0;  ///< Nodes with a mesh, so each part of a model counts.
    std::size_t draw_calls =
        0;  ///< To OpenGL. A multi-draw is one, and an emulated instance is too.
    std::size_t triangles = 0;
    std::size_t shadow_draw_calls = 0;  ///< For shadows; not among the above.
    std::size_t shadow_triangles = 0;
    /// Nodes with a mesh that are within the view, but were left out because others hide them.
    std::size_t objects_occluded = 0;
};

/// Draws scenes. It copies meshes and images to the GPU when they are first seen, and frees those
/// copies in the first draw after the originals have gone. It is for its device's thread.
class Renderer {
public:
    /// Drawing throws once `device` has gone.
    explicit Renderer(mingl::Device& device, const RendererOptions& options = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    [[nodiscard]] const RendererOptions& options() const;
    /// Throws if a number is negative or not finite, if the map has fewer than 16 texels, or if the
    /// atlas has fewer than 128.
    void set_options(const RendererOptions& options);

    /// Draws what the camera sees. Throws if a material's surface function does not compile.
    void draw(const Scene& scene, const Camera& camera, const ViewOptions& options = {});

    /// Takes one short step towards having all that `draw` will need for the scene, in view or not,
    /// and returns the share that is done. Call it in each frame of a loading screen until that is
    /// 1. It shows nothing, and throws as `draw` does.
    [[nodiscard]] float prepare(const Scene& scene, const Camera& camera = {},
                                const ViewOptions& options = {});
    /// Does the same for a model that will be added to the scene later. The scene ends as it was.
    [[nodiscard]] float prepare(const Model& model, Scene& scene, const Camera& camera = {},
                                const ViewOptions& options = {});

    /// What holds this renderer's pixels of a view target, to show on an overlay or to read back.
    /// Valid until the target is removed.
    [[nodiscard]] const mingl::RenderTarget& render_target(const Scene& scene, ViewTarget target);

    [[nodiscard]] RenderStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xgfx
