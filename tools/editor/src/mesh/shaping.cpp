#include <xcore/error.hpp>

#include "mesh/edits.hpp"
#include "mesh/tidy.hpp"

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace xeditor {

namespace {

void transform_offsets(std::vector<glm::vec3>& offsets, const glm::mat3& matrix) {
    for (glm::vec3& offset : offsets) {
        offset = matrix * offset;
    }
}

// Turns what was imported along with a surface that has moved as a whole.
void transform_wedge(Wedge& wedge, const glm::mat3& linear) {
    const float sign = glm::dot(linear[0], glm::cross(linear[1], linear[2])) < 0.0F ? -1.0F : 1.0F;
    const glm::mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                              glm::cross(linear[0], linear[1]));
    // Returns the direction at unit length, and scales its morphs alike.
    const auto turn = [](const glm::vec3& direction, std::vector<glm::vec3>& morphs,
                         const glm::mat3& matrix) {
        const float length = glm::length(matrix * direction);
        if (!(length > 1e-12F && length < 1e12F)) {
            return glm::vec3(0.0F);
        }
        transform_offsets(morphs, matrix / length);
        return matrix * direction / length;
    };
    wedge.normal = turn(wedge.normal, wedge.morph_normals, cofactors * sign);
    const glm::vec3 tangent = turn(glm::vec3(wedge.tangent), wedge.morph_tangents, linear);
    wedge.tangent = {tangent, tangent == glm::vec3(0.0F) ? 0.0F : wedge.tangent.w * sign};
}

void forget_imported_at(PolygonMesh& mesh, const std::vector<bool>& is_reshaped) {
    each_corner(mesh, [&](const Corner& corner) {
        if (is_reshaped[corner.vertex]) {
            forget_imported(mesh.wedges[corner.wedge]);
        }
    });
}

void require_in_range(const PolygonMesh& mesh, const Indices& vertices,
                      const xcore::Affine& matrix) {
    const auto is_near = [](const glm::vec3& point) {
        return glm::all(glm::lessThanEqual(glm::abs(point), glm::vec3(max_coordinate)));
    };
    for (const std::uint32_t index : vertices) {
        const MeshVertex& vertex = mesh.vertices[index];
        if (!is_near(xcore::transform_point(matrix, vertex.position)) ||
            !std::ranges::all_of(vertex.morphs, [&](const glm::vec3& offset) {
                return is_near(xcore::transform_vector(matrix, offset));
            })) {
            xcore::reject("that would put a vertex more than ", max_coordinate, " m away");
        }
    }
}

MeshVertex mean_of(const PolygonMesh& mesh, const Indices& vertices) {
    MeshVertex mean = mesh.vertices[vertices[0]];
    for (std::size_t index = 1; index < vertices.size(); ++index) {
        mean = mix_vertices(mean, mesh.vertices[vertices[index]],
                            1.0F / static_cast<float>(index + 1));
    }
    if (std::ranges::any_of(vertices, [&](std::uint32_t at) { return is_on_seam(mesh, at); })) {
        mean.position.x = 0.0F;
    }
    return mean;
}

// Returns the numbers that share each name, for the names that several have.
std::map<std::uint32_t, Indices> groups_of(const Indices& names) {
    std::map<std::uint32_t, Indices> groups;
    for (std::uint32_t index = 0; index < names.size(); ++index) {
        if (names[index] != index) {
            groups.try_emplace(names[index], Indices{names[index]}).first->second.push_back(index);
        }
    }
    return groups;
}

// Where an edge has collapsed, the wedges at its ends become one, so the texture does not tear.
void merge_collapsed_wedges(PolygonMesh& mesh) {
    DisjointSets sets(mesh.wedges.size());
    for (const Face& face : mesh.faces) {
        for (std::size_t place = 0; place < face.corners.size(); ++place) {
            const Corner& next = face.corners[(place + 1) % face.corners.size()];
            if (face.corners[place].vertex == next.vertex) {
                sets.unite(face.corners[place].wedge, next.wedge);
            }
        }
    }
    const Indices names = sets.names();
    for (const auto& [first, group] : groups_of(names)) {
        for (std::size_t index = 1; index < group.size(); ++index) {
            mesh.wedges[first] = mix_wedges(mesh.wedges[first], mesh.wedges[group[index]],
                                            1.0F / static_cast<float>(index + 1));
        }
    }
    each_corner(mesh, [&](Corner& corner) { corner.wedge = names[corner.wedge]; });
}

// Where a face comes back to a vertex, the loop since then becomes a face of its own, if it is one.
void untangle(PolygonMesh& mesh, std::size_t index) {
    std::vector<Corner> path;
    for (const Corner& corner : std::exchange(mesh.faces[index].corners, {})) {
        const auto again = std::ranges::find(path, corner.vertex, &Corner::vertex);
        if (path.end() - again >= 3) {
            mesh.faces.push_back({{again, path.end()}, mesh.faces[index].part});
        }
        path.erase(again, path.end());
        path.push_back(corner);
    }
    if (path.size() >= 3) {
        mesh.faces[index].corners = std::move(path);
    }
}

}  // namespace

void transform_vertices(PolygonMesh& mesh, const Indices& vertices, const xcore::Affine& matrix) {
    require_in_range(mesh, vertices, matrix);
    const glm::mat3 linear(matrix.column(0), matrix.column(1), matrix.column(2));
    std::vector<bool> follows(mesh.vertices.size());  // It goes where the matrix says.
    for (const std::uint32_t index : vertices) {
        MeshVertex& vertex = mesh.vertices[index];
        const glm::vec3 wanted = xcore::transform_point(matrix, vertex.position);
        const bool stops = is_on_seam(mesh, index) || (mesh.mirror && wanted.x < 0.0F);
        vertex.position = {stops ? 0.0F : wanted.x, wanted.y, wanted.z};
        follows[index] = vertex.position == wanted;
        transform_offsets(vertex.morphs, linear);
    }

    const std::vector<bool> is_moved = flags_for(vertices, mesh.vertices.size());
    std::vector<bool> is_reshaped(mesh.vertices.size());
    for (Face& face : mesh.faces) {
        if (std::ranges::all_of(face.corners,
                                [&](const Corner& at) -> bool { return follows[at.vertex]; })) {
            if (xcore::determinant(matrix) < 0.0F) {
                reverse_corners(face);
            }
        } else if (std::ranges::any_of(face.corners,
                                       [&](const Corner& at) { return is_moved[at.vertex]; })) {
            for (const Corner& corner : face.corners) {
                is_reshaped[corner.vertex] = true;
            }
        }
    }
    std::vector<bool> is_done(mesh.wedges.size(), linear == glm::mat3(1.0F));
    each_corner(mesh, [&](const Corner& corner) {
        if (is_moved[corner.vertex] && !is_done[corner.wedge]) {
            is_done[corner.wedge] = true;
            transform_wedge(mesh.wedges[corner.wedge], linear);
            mesh.wedges[corner.wedge].gap = glm::vec3(0.0F);
        }
    });
    forget_imported_at(mesh, is_reshaped);
}

void snap_together(PolygonMesh& mesh, const Indices& vertices) {
    if (vertices.empty()) {
        return;
    }
    const glm::vec3 place = mean_of(mesh, vertices).position;
    for (const std::uint32_t vertex : vertices) {
        mesh.vertices[vertex].position = place;
    }
    forget_imported_at(mesh, flags_for(with_neighbours(mesh, vertices), mesh.vertices.size()));
}

Elements weld(PolygonMesh& mesh, const Indices& vertices, float distance) {
    std::vector<glm::vec3> points;
    points.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) {
        points.push_back(mesh.vertices[vertex].position);
    }
    const Indices firsts = near_points(
        points, distance, [](std::uint32_t /*a*/, std::uint32_t /*b*/) { return true; });
    Indices names = DisjointSets(mesh.vertices.size()).names();
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        names[vertices[index]] = vertices[firsts[index]];
    }
    Indices merged;
    for (const auto& [first, group] : groups_of(names)) {
        mesh.vertices[first] = mean_of(mesh, group);
        merged.push_back(first);
    }
    each_corner(mesh, [&](Corner& corner) { corner.vertex = names[corner.vertex]; });
    const Indices reshaped = with_neighbours(mesh, merged);
    merge_collapsed_wedges(mesh);
    for (std::size_t index = mesh.faces.size(); index-- > 0;) {
        if (repeats_a_vertex(mesh.faces[index])) {
            untangle(mesh, index);
        }
    }
    const Indices left = tidy(mesh, reshaped, vertices);
    return from_vertices(mesh, left);
}

}  // namespace xeditor
