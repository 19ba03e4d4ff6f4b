#pragma once

#include <xgfx/scene.hpp>

#include <string>

namespace viewer {

/// One line of JSON with the measurements of an instance in its present pose.
[[nodiscard]] std::string report(xgfx::Scene& scene, xgfx::Node instance, const xgfx::Model& model);

/// The smallest box round the triangles.
[[nodiscard]] xcore::Aabb bounds_of(std::span<const xgfx::Triangle> triangles);

}  // namespace viewer
