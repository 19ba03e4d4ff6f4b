#include "mesh/primitives.hpp"

#include "mesh/adjacency.hpp"

#include <map>
#include <numbers>

namespace xeditor {

namespace {

struct ShapePoint {
    glm::vec3 position;
    glm::vec2 uv;
    bool is_hard = true;  // The edge to the next point.
};

// Collects faces, which share the vertices that are at exactly the same place.
class ShapeBuilder {
public:
    // Of two points in a row at one place, as at a pole, the first is left out.
    void add(const std::vector<ShapePoint>& points) {
        Face& face = mesh.faces.emplace_back();
        for (std::size_t place = 0; place < points.size(); ++place) {
            const auto& [at, uv, is_hard] = points[place];
            if (at == points[(place + 1) % points.size()].position) {
                continue;
            }
            const auto vertex = numbers_.try_emplace({at.x, at.y, at.z}, count_of(mesh.vertices));
            if (vertex.second) {
                mesh.vertices.push_back({at + 0.0F});
            }
            const auto wedge =
                numbers_.try_emplace({at.x, at.y, at.z, uv.x, uv.y}, count_of(mesh.wedges));
            if (wedge.second) {
                mesh.wedges.push_back({uv});
            }
            face.corners.push_back({vertex.first->second, wedge.first->second, is_hard});
        }
    }

    // Adds a square of a grid that goes from -1 to 1 along `right` and `up`.
    void add_cell(const glm::vec3& center, const glm::vec3& right, const glm::vec3& up,
                  glm::ivec2 cell, int divisions) {
        std::vector<ShapePoint> points;
        for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            const glm::vec2 at =
                glm::vec2(2 * (cell + step) - divisions) / static_cast<float>(divisions);
            points.push_back(
                {center + right * at.x + up * at.y, at * glm::vec2(0.5F, -0.5F) + 0.5F});
        }
        add(points);
    }

    PolygonMesh mesh{.parts = {MeshPart{.has_uv0 = true}}};

private:
    std::map<std::vector<float>, std::uint32_t> numbers_;
};

// Returns the sine and cosine of `step / count` of a turn, which are exactly symmetrical.
glm::vec2 on_circle(int step, int count) {
    const int nearest = std::min(step, count - step);
    const double angle = 2.0 * std::numbers::pi * nearest / count;
    const double sine = 2 * nearest == count ? 0.0 : std::sin(angle);
    return {nearest == step ? sine : -sine, std::cos(angle)};
}

// Turns an outline of radii and heights, from the bottom up, round the Y axis, and closes the ends.
PolygonMesh lathe(const std::vector<glm::vec2>& outline, int segments) {
    ShapeBuilder builder;
    const std::size_t last = outline.size() - 1;
    const auto point = [&](int segment, std::size_t ring, bool is_hard) {
        const glm::vec2 flat = -on_circle(segment, segments) * outline[ring].x;
        const glm::vec2 uv = glm::vec2(segment, last - ring) / glm::vec2(segments, last);
        return ShapePoint{{flat.x, outline[ring].y, flat.y}, uv, is_hard};
    };
    for (std::size_t ring = 0; ring < last; ++ring) {
        for (int at = 0; at < segments; ++at) {
            builder.add({point(at, ring, ring == 0), point(at + 1, ring, false),
                         point(at + 1, ring + 1, ring + 1 == last), point(at, ring + 1, false)});
        }
    }
    for (const std::size_t ring : {std::size_t{0}, last}) {
        std::vector<ShapePoint> cap;
        for (int at = 0; at < segments && outline[ring].x > 0.0F; ++at) {
            ShapePoint& rim = cap.emplace_back(point(ring == 0 ? segments - at : at, ring, true));
            rim.uv = glm::vec2(rim.position.x, rim.position.z) / (2.0F * outline[ring].x) + 0.5F;
        }
        if (!cap.empty()) {
            builder.add(cap);
        }
    }
    return std::move(builder.mesh);
}

}  // namespace

PolygonMesh cube_polygons(glm::vec3 size) {
    ShapeBuilder builder;
    const glm::vec3 half = size / 2.0F;
    for (const glm::vec3 out :
         {glm::vec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const glm::vec3 up = out.y == 0.0F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -out.y);
        builder.add_cell(out * half, glm::cross(up, out) * half, up * half, {0, 0}, 1);
    }
    return std::move(builder.mesh);
}

PolygonMesh plane_polygons(glm::vec2 size, int divisions) {
    ShapeBuilder builder;
    for (int cell = 0; cell < divisions * divisions; ++cell) {
        builder.add_cell({0, 0, 0}, {size.x / 2.0F, 0, 0}, {0, 0, -size.y / 2.0F},
                         {cell % divisions, cell / divisions}, divisions);
    }
    return std::move(builder.mesh);
}

PolygonMesh sphere_polygons(float radius, int segments, int rings) {
    std::vector<glm::vec2> outline;
    for (int ring = 0; ring <= rings; ++ring) {
        outline.push_back(on_circle(ring, 2 * rings) * glm::vec2(radius, -radius));
    }
    return lathe(outline, segments);
}

PolygonMesh cylinder_polygons(float radius, float height, int segments) {
    return lathe({{radius, -height / 2.0F}, {radius, height / 2.0F}}, segments);
}

PolygonMesh cone_polygons(float radius, float height, int segments) {
    return lathe({{radius, -height / 2.0F}, {0.0F, height / 2.0F}}, segments);
}

}  // namespace xeditor
