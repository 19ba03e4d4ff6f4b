// Faces are triangulated by clipping ears: a convex corner whose triangle holds no other corner is
// cut off, until a triangle is left. A convex face so becomes a fan round its first corner.

#include "mesh/adjacency.hpp"

#include <algorithm>
#include <numeric>

namespace xeditor {

namespace {

struct Outline {
    std::vector<glm::vec3> points;
    glm::vec3 normal;
    Indices left;  // The corners that have not been cut off.

    // Returns the sine of the angle by which `c` is to the left of the line from `a` to `b`.
    [[nodiscard]] float side(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        const glm::vec3 along = points[b] - points[a];
        const glm::vec3 across = points[c] - points[a];
        const float lengths = glm::length(along) * glm::length(across);
        return lengths > 0.0F ? glm::dot(glm::cross(along, across), normal) / lengths : 0.0F;
    }

    [[nodiscard]] Triangle triangle_at(std::size_t place) const {
        return {left[place - 1], left[place % left.size()], left[(place + 1) % left.size()]};
    }

    // A split edge leaves corners in a line, which must not give a triangle with no area.
    [[nodiscard]] bool is_ear(const Triangle& ear) const {
        constexpr float straight = 1e-4F;
        return side(ear[0], ear[1], ear[2]) > straight &&
               std::ranges::none_of(left, [&](std::uint32_t other) {
                   return std::ranges::find(ear, other) == ear.end() &&
                          side(ear[2], ear[0], other) > -straight &&
                          side(ear[0], ear[1], other) > -straight &&
                          side(ear[1], ear[2], other) > -straight;
               });
    }
};

}  // namespace

glm::vec3 face_normal(const PolygonMesh& mesh, const Face& face) {
    const auto at = [&](std::size_t place) {
        return glm::dvec3(mesh.vertices[face.corners[place].vertex].position);
    };
    const glm::dvec3 first = at(0);
    glm::dvec3 area(0.0);
    for (std::size_t place = 2; place < face.corners.size(); ++place) {
        area += glm::cross(at(place - 1) - first, at(place) - first);
    }
    return unit_or(area, {0, 1, 0});
}

void triangulate(const PolygonMesh& mesh, const Face& face, std::vector<Triangle>& triangles) {
    if (face.corners.size() == 3) {
        triangles.push_back({0, 1, 2});
        return;
    }
    Outline outline{{}, face_normal(mesh, face), Indices(face.corners.size())};
    std::iota(outline.left.begin(), outline.left.end(), 0U);
    for (const Corner& corner : face.corners) {
        outline.points.push_back(mesh.vertices[corner.vertex].position);
    }
    const std::size_t first = triangles.size();
    bool has_ears = true;  // A face that crosses itself may have none, and then becomes a fan.
    while (outline.left.size() > 3) {
        std::size_t place = 1;
        while (has_ears && !outline.is_ear(outline.triangle_at(place))) {
            has_ears = ++place <= outline.left.size();
        }
        place = has_ears ? place : 1;
        triangles.push_back(outline.triangle_at(place));
        outline.left.erase(outline.left.begin() +
                           static_cast<std::ptrdiff_t>(place % outline.left.size()));
    }
    triangles.push_back(outline.triangle_at(1));

    for (Triangle& triangle : std::span(triangles).subspan(first)) {
        if (const auto start = std::ranges::find(triangle, 0U); start != triangle.end()) {
            std::ranges::rotate(triangle, start);
            std::swap(triangle, triangles[first]);
            break;
        }
    }
}

std::vector<Triangle> triangles_of(const PolygonMesh& mesh) {
    std::vector<Triangle> triangles;
    for (const Face& face : mesh.faces) {
        const std::size_t first = triangles.size();
        triangulate(mesh, face, triangles);
        for (Triangle& triangle : std::span(triangles).subspan(first)) {
            for (std::uint32_t& place : triangle) {
                place = face.corners[place].vertex;
            }
        }
    }
    return triangles;
}

}  // namespace xeditor
