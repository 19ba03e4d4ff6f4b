#pragma once

#include <xgfx/scene.hpp>

namespace viewer {

/// `sky` is the path of a panorama or a cube map. With `bare` the background is clear.
[[nodiscard]] xgfx::Environment environment_for(const std::optional<std::string>& sky,
                                                bool file_lights, bool bare);

/// Gives the instance's lamps shadows. Only the sun's come from infinitely far away, so the
/// brightest directional lamp becomes the sun. Call it in every frame, as clips may turn that.
void use_file_lights(xgfx::Scene& scene, xgfx::Node instance, const xgfx::Model& model);

}  // namespace viewer
