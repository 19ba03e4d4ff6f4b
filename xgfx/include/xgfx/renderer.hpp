#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/scene.hpp>

#include <mingl/device.hpp>
#include <mingl/rect.hpp>

namespace xgfx {

struct ViewOptions {
    std::optional<mingl::Rect> viewport{};  ///< By default the whole back buffer.
    mingl::Device* device = nullptr;  ///< Draw in another window, which shares with the renderer's.
};

/// What the last `Renderer::draw` drew.
struct RenderStats {
    std::size_t objects_drawn = 0;  ///< Nodes with a mesh, so each part of a model counts.
    std::size_t draw_calls = 0;     ///< To OpenGL. Where instancing is emulated, each copy is one.
    std::size_t triangles = 0;
};

/// Draws scenes. It copies meshes and images to the GPU when they are first seen, and frees those
/// copies in the first draw after the originals have gone.
class Renderer {
public:
    /// Drawing throws once `device` has gone.
    explicit Renderer(mingl::Device& device);
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Clears the viewport to the scene's background and draws what the camera sees.
    void draw(const Scene& scene, const Camera& camera, const ViewOptions& options = {});

    [[nodiscard]] RenderStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xgfx
