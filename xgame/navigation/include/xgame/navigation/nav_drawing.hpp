#pragma once

#include <xgame/navigation/nav_path.hpp>

#include <array>

namespace xgame {

/// Lines and triangles that show a mesh and paths, for a game to draw as it likes. They lie a
/// little above the ground. Colours are linear, with alpha.
struct NavDrawing {
    struct Line {
        glm::vec3 from{0.0F};
        glm::vec3 to{0.0F};
        glm::vec4 color{1.0F};
    };
    struct Triangle {
        std::array<glm::vec3, 3> corners{};  ///< They run counter-clockwise, seen from above.
        glm::vec4 color{1.0F};
    };

    /// Adds a line through the points, with an arc for each jump.
    void add_path(const std::vector<NavPoint>& points, const glm::vec4& color = {1, 0.8F, 0.1F, 1});

    std::vector<Line> lines{};
    std::vector<Triangle> triangles{};
};

}  // namespace xgame
