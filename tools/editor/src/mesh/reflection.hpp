#pragma once

#include "mesh/polygon_mesh.hpp"

namespace xeditor {

/// Replaces a mesh by its image across X = 0, which follows the bones and morphs of the other side.
/// Everything keeps its number.
void reflect(PolygonMesh& mesh, std::span<const std::uint16_t> mirrored_bones);

}  // namespace xeditor
