#include <xgame/navigation/nav_drawing.hpp>

#include "mesh/tiles.hpp"

namespace xgame {
namespace {

constexpr glm::vec3 mesh_lift{0.0F, 0.04F, 0.0F};
constexpr glm::vec3 path_lift{0.0F, 0.1F, 0.0F};
constexpr glm::vec4 border_color{0.0F, 0.05F, 0.15F, 1.0F};
constexpr glm::vec4 seam_color{0.0F, 0.15F, 0.3F, 0.25F};
constexpr std::array<glm::vec4, 6> area_colors{{{0.0F, 0.5F, 1.0F, 0.35F},
                                                {1.0F, 0.35F, 0.0F, 0.45F},
                                                {0.1F, 0.9F, 0.1F, 0.45F},
                                                {0.9F, 0.05F, 0.1F, 0.45F},
                                                {0.6F, 0.1F, 1.0F, 0.45F},
                                                {1.0F, 0.9F, 0.0F, 0.45F}}};

// An edge is drawn by the sides of the detail triangles that lie along it, to follow the ground.
void draw_edges(detail::Polygon polygon, const detail::Triangle& triangle, NavDrawing& drawing) {
    for (int edge = 0; edge < polygon.corner_count(); ++edge) {
        const auto is_on_edge = [&](const glm::vec3& point) {
            return detail::distance_to_segment(detail::flat(polygon.corner(edge) - point),
                                               detail::flat(polygon.corner(edge + 1) - point)) <
                   0.005F;
        };
        for (std::size_t side = 0; side < 3; ++side) {
            if (is_on_edge(triangle[side]) && is_on_edge(triangle[(side + 1) % 3])) {
                drawing.lines.push_back(
                    {triangle[side] + mesh_lift, triangle[(side + 1) % 3] + mesh_lift,
                     polygon.data().neis[edge] == 0 ? border_color : seam_color});
            }
        }
    }
}

}  // namespace

void detail::draw_tile(LoadedTile& tile, const xcore::Aabb& within, NavDrawing& drawing) {
    for (unsigned index = 0; index < tile.bounds.size(); ++index) {
        if (!overlaps(tile.bounds[index], within)) {
            continue;
        }
        const Polygon polygon{&tile, index};
        const std::size_t area = polygon.area();
        const glm::vec4 color = area_colors[area == 0 ? 0 : 1 + (area - 1) % 5];
        for_detail_triangles(polygon, [&](const Triangle& triangle) {
            drawing.triangles.push_back(
                {{triangle[0] + mesh_lift, triangle[1] + mesh_lift, triangle[2] + mesh_lift},
                 color});
            draw_edges(polygon, triangle, drawing);
        });
    }
}

void NavDrawing::add_path(const std::vector<NavPoint>& points, const glm::vec4& color) {
    for (std::size_t index = 1; index < points.size(); ++index) {
        const glm::vec3 from = points[index - 1].position + path_lift;
        const glm::vec3 to = points[index].position + path_lift;
        const int pieces = points[index].move == NavMove::jump ? 12 : 1;
        const float bulge = 2.0F + std::abs(to.y - from.y) * 1.5F;
        const auto at = [&](int piece) {
            const float share = static_cast<float>(piece) / static_cast<float>(pieces);
            return glm::mix(from, to, share) + glm::vec3(0.0F, bulge * share * (1 - share), 0.0F);
        };
        for (int piece = 0; piece < pieces; ++piece) {
            lines.push_back({at(piece), at(piece + 1), color});
        }
    }
}

}  // namespace xgame
