#pragma once

#include <xgame/collision/shape.hpp>
#include <xgfx/mesh.hpp>

namespace examples {

/// A mesh to draw any shape with: smooth where it curves, and sharp at its edges.
[[nodiscard]] xgfx::Mesh shape_mesh(const xgame::Shape& shape);

}  // namespace examples
