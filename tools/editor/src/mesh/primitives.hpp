#pragma once

#include "mesh/polygon_mesh.hpp"

namespace xeditor {

// Each is centred on the origin, is symmetrical across X = 0 if `segments` is even, and has UVs.
// Round sides are smooth, and all else is flat.

[[nodiscard]] PolygonMesh cube_polygons(glm::vec3 size = glm::vec3(1.0F));
/// Makes a grid in X and Z that faces up.
[[nodiscard]] PolygonMesh plane_polygons(glm::vec2 size, int divisions);
[[nodiscard]] PolygonMesh sphere_polygons(float radius, int segments, int rings);
[[nodiscard]] PolygonMesh cylinder_polygons(float radius, float height, int segments);
[[nodiscard]] PolygonMesh cone_polygons(float radius, float height, int segments);

}  // namespace xeditor
