#include "render/occlusion/occluder.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t most_planes = 128;
constexpr std::size_t most_faces = 256;

struct FlatTriangle {
    const WeldedMesh::Face* face;
    std::array<glm::vec3, 3> corners;
    glm::vec3 normal;  ///< As long as twice its area.
};

// The largest come first.
std::vector<FlatTriangle> triangles_by_area(const WeldedMesh& mesh) {
    std::vector<FlatTriangle> triangles;
    triangles.reserve(mesh.faces.size());
    for (const WeldedMesh::Face& face : mesh.faces) {
        const glm::vec3 first = mesh.positions[face.vertices[0]];
        const glm::vec3 second = mesh.positions[face.vertices[1]];
        const glm::vec3 third = mesh.positions[face.vertices[2]];
        const glm::vec3 normal = glm::cross(second - first, third - first);
        if (glm::dot(normal, normal) > FLT_MIN) {
            triangles.push_back({&face, {first, second, third}, normal});
        }
    }
    std::ranges::sort(triangles, std::greater(), [](const FlatTriangle& triangle) {
        return glm::dot(triangle.normal, triangle.normal);
    });
    return triangles;
}

// Takes all that lie in the plane of the first out of `triangles`, and adds the faces they form.
void take_plane(const WeldedMesh& mesh, std::vector<FlatTriangle>& triangles,
                std::vector<Facet>& faces) {
    const FlatTriangle seed = triangles.front();
    const glm::vec3 origin = seed.corners[0];
    const glm::vec3 normal = glm::normalize(seed.normal);
    std::vector<HalfEdge> edges;
    std::erase_if(triangles, [&](const FlatTriangle& triangle) {
        const auto is_in_plane = [&](const glm::vec3& corner) {
            return std::abs(glm::dot(corner - origin, normal)) <= mesh.tolerance;
        };
        if (triangle.face != seed.face &&
            (!std::ranges::all_of(triangle.corners, is_in_plane) ||
             glm::dot(triangle.normal, normal) <= 0.0F ||
             triangle.face->double_sided != seed.face->double_sided)) {
            return false;
        }
        const auto [first, second, third] = triangle.face->vertices;
        edges.insert(edges.end(), {{first, second}, {second, third}, {third, first}});
        return true;
    });
    remove_paired_edges(edges);

    const glm::vec3 right = glm::normalize(
        glm::cross(std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1), normal));
    const glm::mat2x3 axes(right, glm::cross(normal, right));
    std::vector<OutlineSegment> outline;
    outline.reserve(edges.size());
    for (const auto [from, to] : edges) {
        outline.push_back(
            {(mesh.positions[from] - origin) * axes, (mesh.positions[to] - origin) * axes});
    }
    const glm::vec4 plane(normal, -glm::dot(normal, origin));
    for (const ConvexPiece& piece : convex_pieces(outline, mesh.tolerance)) {
        Facet face{{}, piece.corners.size(), plane, plane, piece.area, seed.face->double_sided};
        for (std::size_t corner = 0; corner < face.corner_count; ++corner) {
            face.corners.at(corner) = origin + axes * piece.corners[corner];
        }
        faces.push_back(face);
    }
}

bool stands_for(const Section& section, const Facet& face, float tolerance) {
    const glm::vec4 backing = section.facets.front().backing;
    return glm::dot(glm::vec3(backing), glm::vec3(face.plane)) > 0.5F &&
           std::ranges::all_of(std::span(face.corners).first(face.corner_count),
                               [&](const glm::vec3& corner) {
                                   return glm::dot(backing, glm::vec4(corner, 1.0F)) >= -tolerance;
                               });
}

}  // namespace

Occluder::Occluder(std::span<const OpaqueTriangle> triangles) {
    const WeldedMesh mesh(triangles);
    bounds = mesh.bounds;
    for (int side = 0; side < 6 && !mesh.faces.empty(); ++side) {
        Section section = find_section(mesh, side / 2, side % 2 == 0 ? 1.0F : -1.0F);
        if (!section.facets.empty()) {
            sections.push_back(std::move(section));
        }
    }
    std::ranges::sort(sections, std::greater(), &Section::area);

    std::vector<FlatTriangle> left = triangles_by_area(mesh);
    for (std::size_t plane = 0; plane < most_planes && !left.empty(); ++plane) {
        take_plane(mesh, left, faces);
    }
    std::ranges::sort(faces, std::greater(), &Facet::area);
    faces.resize(std::min(faces.size(), most_faces));
    std::erase_if(faces, [least = faces.empty() ? 0.0F : faces.front().area / 4096.0F](
                             const Facet& face) { return face.area < least; });
    faces.shrink_to_fit();
    for (Facet& face : faces) {
        for (std::size_t index = 0; index < sections.size(); ++index) {
            face.sections |= stands_for(sections[index], face, mesh.tolerance) ? 1U << index : 0U;
        }
    }
}

}  // namespace xgfx::detail
