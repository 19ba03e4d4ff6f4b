#pragma once

#include "core/panel.hpp"
#include "viewport/sketch.hpp"

namespace xgfx {
class Scene;
}

namespace xeditor {

struct PictureOptions {
    /// The picture is rendered again when this, the scene or the camera differs from the last time.
    std::uint64_t revision = 0;
    std::optional<glm::vec3> grid_focus{};  ///< Without one there is no grid.
    std::function<void(Sketch& sketch)> sketch{};
};

/// A picture of a scene that is kept from frame to frame, for a viewport or a preview.
class ScenePicture {
public:
    ScenePicture();
    ~ScenePicture();

    /// Shows it in the current ImGui window, at the camera's rectangle, if the frame is shown.
    void draw(PanelContext& context, xgfx::Scene& scene, const ViewCamera& view,
              const PictureOptions& options);
    /// Frees what it holds in a scene that outlives it.
    void release(xgfx::Scene& scene);
    [[nodiscard]] bool has_been_drawn() const { return state_ != nullptr; }

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xeditor
