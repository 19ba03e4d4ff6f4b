#include "mesh/edits.hpp"
#include "mesh/tidy.hpp"

#include <algorithm>
#include <numbers>

namespace xeditor {

namespace {

// Gives a corner a wedge of its own to change.
Wedge& own_wedge(PolygonMesh& mesh, Corner& corner) {
    corner.wedge = append(mesh.wedges, mesh.wedges[corner.wedge]);
    return mesh.wedges.back();
}

// Returns the side from which a flat projection sees a face.
glm::vec3 projection_axis(UvProjection projection, const glm::vec3& normal) {
    const glm::vec3 size = glm::abs(normal);
    glm::vec3 axis(0.0F);
    if (projection == UvProjection::box) {
        const int across = size.x > size.z ? 0 : 2;
        const int nearest = size.y > size[across] ? 1 : across;
        axis[nearest] = normal[nearest] < 0.0F ? -1.0F : 1.0F;
    } else {
        axis[static_cast<int>(projection) - static_cast<int>(UvProjection::x)] = 1.0F;
    }
    return axis;
}

// The points are relative to the middle of the projection, in repeats of the texture.
std::vector<glm::vec2> flat_uvs(const std::vector<glm::vec3>& points, const glm::vec3& axis) {
    const glm::vec3 up = axis.y == 0.0F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -axis.y);
    std::vector<glm::vec2> uvs;
    uvs.reserve(points.size());
    for (const glm::vec3& point : points) {
        uvs.emplace_back(0.5F + glm::dot(point, glm::cross(up, axis)), 0.5F - glm::dot(point, up));
    }
    return uvs;
}

// U goes once round Y. A face never spans the jump at the back, and a corner on the axis takes the
// U of its face's middle.
std::vector<glm::vec2> round_uvs(const std::vector<glm::vec3>& points, bool is_sphere) {
    constexpr float pi = std::numbers::pi_v<float>;
    const auto u_of = [](const glm::vec3& at) { return 0.5F + std::atan2(at.x, at.z) / (2 * pi); };
    glm::vec3 sum(0.0F);
    for (const glm::vec3& point : points) {
        sum += point;
    }
    const float middle = u_of(sum);
    std::vector<glm::vec2> uvs;
    uvs.reserve(points.size());
    for (const glm::vec3& point : points) {
        const float radius = std::hypot(point.x, point.z);
        const float u = radius > 1e-5F * glm::length(point) ? u_of(point) : middle;
        uvs.emplace_back(u - std::round(u - middle),
                         is_sphere ? std::atan2(radius, point.y) / pi : 0.5F - point.y);
    }
    return uvs;
}

}  // namespace

void color_faces(PolygonMesh& mesh, const Indices& faces, const glm::vec4& color) {
    for (const std::uint32_t face : faces) {
        for (Corner& corner : mesh.faces[face].corners) {
            own_wedge(mesh, corner).color = color;
        }
    }
    tidy(mesh);
}

void project_uvs(PolygonMesh& mesh, const Indices& faces, UvProjection projection, float size) {
    const bool is_round = projection >= UvProjection::cylinder;
    xcore::Aabb box = bounds_of(mesh, from_faces(mesh, faces).vertices);
    if (is_round && mesh.mirror && box.lower.x == 0.0F) {
        box.lower.x = -box.upper.x;
    }
    glm::vec3 extent = box.upper - box.lower;
    if (is_round) {
        extent = glm::vec3(extent.y);
    } else if (projection != UvProjection::box) {
        extent *= 1.0F - projection_axis(projection, {});
    }
    const float repeat = size > 0.0F ? size : std::max({extent.x, extent.y, extent.z});

    for (const std::uint32_t index : faces) {
        Face& face = mesh.faces[index];
        std::vector<glm::vec3> points;
        points.reserve(face.corners.size());
        for (const Corner& corner : face.corners) {
            points.push_back((mesh.vertices[corner.vertex].position - box.center()) /
                             std::max(repeat, 1e-6F));
        }
        const std::vector<glm::vec2> uvs =
            is_round ? round_uvs(points, projection == UvProjection::sphere)
                     : flat_uvs(points, projection_axis(projection, face_normal(mesh, face)));
        for (std::size_t place = 0; place < uvs.size(); ++place) {
            Wedge& wedge = own_wedge(mesh, face.corners[place]);
            wedge.uv0 = uvs[place];
            wedge.tangent = glm::vec4(0.0F);
        }
    }
    tidy(mesh);
}

void shade_edges(PolygonMesh& mesh, const std::vector<Edge>& edges, bool is_hard) {
    Indices reshaped;
    for (Face& face : mesh.faces) {
        for (std::size_t place = 0; place < face.corners.size(); ++place) {
            if (const Edge edge = edge_after(face, place); has_edge(edges, edge)) {
                face.corners[place].is_hard = is_hard;
                reshaped.insert(reshaped.end(), {edge.a, edge.b});
            }
        }
    }
    tidy(mesh, reshaped);
}

void flip_faces(PolygonMesh& mesh, const Indices& faces) {
    for (const std::uint32_t face : faces) {
        reverse_corners(mesh.faces[face]);
        for (Corner& corner : mesh.faces[face].corners) {
            Wedge& wedge = own_wedge(mesh, corner);
            wedge.normal = -wedge.normal;
            wedge.tangent.w = -wedge.tangent.w;
            for (glm::vec3& offset : wedge.morph_normals) {
                offset = -offset;
            }
        }
    }
    tidy(mesh);
}

}  // namespace xeditor
