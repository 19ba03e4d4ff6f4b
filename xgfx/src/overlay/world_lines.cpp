#include "overlay/world_lines.hpp"

namespace xgfx::detail {
namespace {

// Lines come closer by this share of their distance, so that a surface does not hide its own edges.
constexpr double depth_lead = 0.002;

// Cuts a line in clip space down to the view, which is widened for the line's own width.
bool clip(glm::dvec4& from, glm::dvec4& to, const glm::dvec3& reach) {
    for (int plane = 0; plane < 6; ++plane) {
        const int axis = plane / 2;
        const double sign = plane % 2 == 0 ? 1.0 : -1.0;
        const double from_inside = from.w * reach[axis] + sign * from[axis];
        const double to_inside = to.w * reach[axis] + sign * to[axis];
        if (from_inside < 0.0 && to_inside < 0.0) {
            return false;
        }
        if (from_inside < 0.0 || to_inside < 0.0) {
            (from_inside < 0.0 ? from : to) =
                glm::mix(from, to, from_inside / (from_inside - to_inside));
        }
    }
    return true;
}

}  // namespace

void project_lines(std::span<const WorldLine> lines, const Camera& camera, glm::vec2 size,
                   const mingl::Sampled& solid, TriangleList& list) {
    const glm::dmat3 rotation(glm::mat3(camera.view_matrix()));
    const glm::dmat4 projection(camera.projection_matrix(size.x / size.y));
    const bool perspective = camera.projection == Projection::perspective;
    const auto to_clip = [&](const glm::vec3& point) {
        glm::dvec3 seen = rotation * (glm::dvec3(point) - glm::dvec3(camera.position));
        seen = perspective ? seen * (1.0 - depth_lead)
                           : seen + glm::dvec3(0.0, 0.0, depth_lead * camera.height);
        return projection * glm::dvec4(seen, 1.0);
    };
    const auto to_pixels = [size](const glm::dvec4& point) {
        const glm::vec3 unit(glm::dvec3(point) / point.w);
        return glm::vec3((glm::vec2(unit.x, -unit.y) + 1.0F) * size / 2.0F, unit.z);
    };

    for (const bool depth_test : {true, false}) {
        for (const auto& [start, end, options] : lines) {
            if (options.depth_test != depth_test) {
                continue;
            }
            glm::dvec4 from = to_clip(start);
            glm::dvec4 to = to_clip(end);
            if (clip(from, to, glm::dvec3(1.0F + (options.width + 2.0F) / size, 1.0))) {
                list.use(solid, depth_test);
                list.add_line(to_pixels(from), to_pixels(to), options.color, options.width);
            }
        }
    }
}

}  // namespace xgfx::detail
