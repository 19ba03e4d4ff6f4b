#pragma once

#include <xgfx/overlay.hpp>

#include "overlay/triangle_list.hpp"

namespace xgfx::detail {

struct WorldLine {
    glm::vec3 from;
    glm::vec3 to;
    WorldLineOptions options;
};

/// Adds what the camera sees of the lines to `list`, those with a depth test first. They become
/// triangles on the CPU, since drivers need not draw wide or smooth lines.
void project_lines(std::span<const WorldLine> lines, const Camera& camera, glm::vec2 size,
                   const mingl::Sampled& solid, TriangleList& list);

}  // namespace xgfx::detail
