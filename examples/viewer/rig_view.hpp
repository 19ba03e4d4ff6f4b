#pragma once

#include <xgfx/overlay.hpp>
#include <xgfx/scene.hpp>

namespace viewer {

/// Shows how a model is rigged. Each bone has one colour, in the skeleton and on the mesh.
class RigView {
public:
    /// `instance` is of the model at `path`, and stands at the origin.
    RigView(xgfx::Scene& scene, xgfx::Node instance, std::filesystem::path path);

    /// Swaps the instance for a copy that is painted by bone weights, or back.
    /// Gives the one that is now in view.
    xgfx::Node show_weights(bool shown);
    [[nodiscard]] bool shows_weights() const { return shows_weights_; }

    /// Of the instance that is in view, through its skin.
    void add_skeleton(xgfx::Overlay& overlay);

private:
    void load();

    xgfx::Scene* scene_;
    std::filesystem::path path_;
    xgfx::Node plain_;
    xgfx::Node painted_;
    bool shows_weights_ = false;
    std::vector<std::optional<glm::vec4>> joint_colors_;  // Empty for a joint that is no bone.
    float axis_length_ = 0.0F;
};

}  // namespace viewer
