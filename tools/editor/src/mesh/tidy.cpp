#include "mesh/tidy.hpp"

#include <xcore/error.hpp>

#include "mesh/edits.hpp"

#include <algorithm>

namespace xeditor {

namespace {

// Gives each vertex wedges of its own, no two of which are equal.
void share_wedges(PolygonMesh& mesh, const std::vector<bool>& is_reshaped) {
    Indices owners(mesh.wedges.size(), no_index);
    std::vector<Indices> owned(mesh.vertices.size());
    each_corner(mesh, [&](Corner& corner) {
        if (owners[corner.wedge] == corner.vertex) {
            return;
        }
        Wedge wanted = mesh.wedges[corner.wedge];
        if (is_reshaped[corner.vertex]) {
            forget_imported(wanted);
        }
        for (const std::uint32_t wedge : owned[corner.vertex]) {
            if (mesh.wedges[wedge] == wanted) {
                corner.wedge = wedge;
                return;
            }
        }
        if (owners[corner.wedge] != no_index || wanted != mesh.wedges[corner.wedge]) {
            corner.wedge = append(mesh.wedges, std::move(wanted));
            owners.push_back(no_index);
        }
        owners[corner.wedge] = corner.vertex;
        owned[corner.vertex].push_back(corner.wedge);
    });
}

// Removes the items that `member` of no corner names, and returns the new numbers.
template <typename T>
Indices drop_unused(PolygonMesh& mesh, std::vector<T>& items, std::uint32_t Corner::* member) {
    Indices numbers(items.size(), no_index);
    each_corner(mesh, [&](const Corner& corner) { numbers[corner.*member] = corner.*member; });
    for (std::uint32_t gap = 0; gap < items.size(); ++gap) {
        while (numbers[gap] == no_index && gap < items.size()) {
            if (const std::size_t last = items.size() - 1; numbers[last] != no_index) {
                items[gap] = std::move(items[last]);
                items.pop_back();
                numbers[last] = gap;
                break;
            }
            items.pop_back();
        }
    }
    each_corner(mesh, [&](Corner& corner) { corner.*member = numbers[corner.*member]; });
    return numbers;
}

// Equal ends give exactly that value, so that a flat colour or the seam stays what it is.
template <typename T>
T between(const T& a, const T& b, float t) {
    return a + (b - a) * t;
}

std::vector<glm::vec3> mix_offsets(std::vector<glm::vec3> a, std::vector<glm::vec3> b, float t) {
    a.resize(std::max(a.size(), b.size()), glm::vec3(0.0F));
    b.resize(a.size(), glm::vec3(0.0F));
    for (std::size_t morph = 0; morph < a.size(); ++morph) {
        a[morph] = between(a[morph], b[morph], t);
    }
    return a;
}

glm::vec3 mix_directions(const glm::vec3& a, const glm::vec3& b, float t) {
    const glm::vec3 none(0.0F);
    if (a == none || b == none) {
        return none;
    }
    return a == b ? a : unit_or(between(a, b, t), none);
}

}  // namespace

Indices tidy(PolygonMesh& mesh, const Indices& reshaped, const Indices& wanted) {
    mesh.slivers.clear();
    std::erase_if(mesh.faces, [](const Face& face) { return face.corners.empty(); });
    share_wedges(mesh, flags_for(reshaped, mesh.vertices.size()));
    drop_unused(mesh, mesh.wedges, &Corner::wedge);
    const Indices numbers = drop_unused(mesh, mesh.vertices, &Corner::vertex);
    Indices left;
    for (const std::uint32_t vertex : wanted) {
        if (numbers[vertex] != no_index) {
            left.push_back(numbers[vertex]);
        }
    }
    return left;
}

Indices with_neighbours(const PolygonMesh& mesh, const Indices& vertices) {
    const std::vector<bool> is_in = flags_for(vertices, mesh.vertices.size());
    Indices all;
    for (const Face& face : mesh.faces) {
        if (std::ranges::any_of(face.corners, [&](const Corner& at) { return is_in[at.vertex]; })) {
            for (const Corner& corner : face.corners) {
                all.push_back(corner.vertex);
            }
        }
    }
    return all;
}

void require_room(const PolygonMesh& mesh, std::size_t more) {
    if (mesh.faces.size() + more > max_faces) {
        xcore::fail(xcore::ErrorCode::too_large, "the mesh would have more than ", max_faces,
                    " faces, which is the limit");
    }
}

MeshVertex mix_vertices(const MeshVertex& a, const MeshVertex& b, float t) {
    return {between(a.position, b.position, t),
            a.weights == b.weights ? a.weights : mix_weights(a.weights, b.weights, t),
            mix_offsets(a.morphs, b.morphs, t)};
}

Wedge mix_wedges(const Wedge& a, const Wedge& b, float t) {
    const glm::vec3 tangent = mix_directions(glm::vec3(a.tangent), glm::vec3(b.tangent), t);
    return {.uv0 = between(a.uv0, b.uv0, t),
            .uv1 = between(a.uv1, b.uv1, t),
            .color = between(a.color, b.color, t),
            .normal = mix_directions(a.normal, b.normal, t),
            .tangent = {tangent, tangent == glm::vec3(0.0F) ? 0.0F : a.tangent.w},
            .morph_normals = mix_offsets(a.morph_normals, b.morph_normals, t),
            .morph_tangents = mix_offsets(a.morph_tangents, b.morph_tangents, t)};
}

}  // namespace xeditor
