#include "mesh/edits.hpp"
#include "mesh/tidy.hpp"

#include <algorithm>

namespace xeditor {

namespace {

// Adds a vertex to each of the sorted edges, at that share of the way from its `a` to its `b`.
// Returns the new vertices.
Indices insert_vertices(PolygonMesh& mesh, const std::vector<Edge>& edges,
                        const std::vector<float>& shares) {
    Indices added;
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const auto [a, b] = edges[index];
        added.push_back(
            append(mesh.vertices, mix_vertices(mesh.vertices[a], mesh.vertices[b], shares[index])));
    }
    for (Face& face : mesh.faces) {
        for (std::size_t place = 0; place < face.corners.size(); ++place) {
            const Edge edge = edge_after(face, place);
            const auto found = std::lower_bound(edges.begin(), edges.end(), edge);
            if (found == edges.end() || *found != edge) {
                continue;
            }
            const auto index = static_cast<std::size_t>(found - edges.begin());
            const Corner from = face.corners[place];
            const Corner to = face.corners[(place + 1) % face.corners.size()];
            // Both faces of the edge mix in the same order, and so get the same wedge.
            const Wedge& a = mesh.wedges[(from.vertex == edge.a ? from : to).wedge];
            const Wedge& b = mesh.wedges[(from.vertex == edge.a ? to : from).wedge];
            const std::uint32_t wedge = append(mesh.wedges, mix_wedges(a, b, shares[index]));
            face.corners.insert(face.corners.begin() + static_cast<std::ptrdiff_t>(++place),
                                {added[index], wedge, from.is_hard});
        }
    }
    return added;
}

Indices marked_places(const Face& face, const std::vector<bool>& is_marked) {
    Indices places;
    for (std::uint32_t place = 0; place < face.corners.size(); ++place) {
        if (is_marked[face.corners[place].vertex]) {
            places.push_back(place);
        }
    }
    return places;
}

// Cuts through a face that is flat-shaded leave it so.
bool is_flat(const Face& face) {
    return std::ranges::all_of(face.corners, &Corner::is_hard);
}

// Returns the corners from one place round to another, as a face.
Face slice_of(const Face& face, std::uint32_t from, std::uint32_t to) {
    Face slice{{face.corners[from]}, face.part};
    for (std::size_t place = from; place != to;) {
        place = (place + 1) % face.corners.size();
        slice.corners.push_back(face.corners[place]);
    }
    slice.corners.back().is_hard = is_flat(face);
    return slice;
}

float area_along(const PolygonMesh& mesh, const Face& face, const glm::vec3& normal) {
    const auto at = [&](std::size_t place) {
        return mesh.vertices[face.corners[place].vertex].position;
    };
    float area = 0.0F;
    for (std::size_t place = 2; place < face.corners.size(); ++place) {
        area += glm::dot(glm::cross(at(place - 1) - at(0), at(place) - at(0)), normal) / 2.0F;
    }
    return area;
}

// Returns the pieces that cuts from each place to the next would leave of a face. There are none if
// nothing is cut, or if a cut would run along the face's edge or outside it.
std::vector<Face> pieces_of(const PolygonMesh& mesh, const Face& face, const Indices& places) {
    if (places.size() < 2) {
        return {};
    }
    std::vector<Face> pieces;
    Face middle{.part = face.part};
    for (std::size_t index = 0; index < places.size(); ++index) {
        Face slice = slice_of(face, places[index], places[(index + 1) % places.size()]);
        middle.corners.push_back(slice.corners[0]);
        if (slice.corners.size() > 2) {
            middle.corners.back().is_hard = is_flat(face);
            pieces.push_back(std::move(slice));
        }
    }
    if (places.size() > 2) {
        pieces.push_back(std::move(middle));
    }
    const glm::vec3 normal = face_normal(mesh, face);
    const float least = 1e-6F * area_along(mesh, face, normal);
    const bool fits = std::ranges::all_of(
        pieces, [&](const Face& piece) { return area_along(mesh, piece, normal) >= least; });
    return fits && pieces.size() > 1 ? pieces : std::vector<Face>();
}

// Returns the quads that meet at a new vertex in the middle of a face whose edges have all been
// split.
std::vector<Face> quads_of(PolygonMesh& mesh, const Face& face, const Indices& places) {
    MeshVertex vertex = mesh.vertices[face.corners[places[0]].vertex];
    Wedge wedge = mesh.wedges[face.corners[places[0]].wedge];
    for (std::size_t index = 1; index < places.size(); ++index) {
        const Corner& corner = face.corners[places[index]];
        const float share = 1.0F / static_cast<float>(index + 1);
        vertex = mix_vertices(vertex, mesh.vertices[corner.vertex], share);
        wedge = mix_wedges(wedge, mesh.wedges[corner.wedge], share);
    }
    const Corner center{append(mesh.vertices, std::move(vertex)),
                        append(mesh.wedges, std::move(wedge)), is_flat(face)};
    std::vector<Face> quads;
    for (std::size_t index = 0; index < places.size(); ++index) {
        quads.push_back(slice_of(face, places[index], places[(index + 1) % places.size()]));
        quads.back().corners.push_back(center);
    }
    return quads;
}

void replace_face(PolygonMesh& mesh, std::size_t index, const std::vector<Face>& pieces) {
    if (!pieces.empty()) {
        mesh.faces[index] = pieces[0];
        mesh.faces.insert(mesh.faces.end(), pieces.begin() + 1, pieces.end());
    }
}

// Returns the triangles of a face that the plane X = 0 would cut into more than two pieces.
std::vector<Face> triangles_if_winding(const PolygonMesh& mesh, const Face& face) {
    const std::size_t count = face.corners.size();
    int crossings = 0;
    for (std::size_t place = 0; place < count; ++place) {
        const auto [a, b] = edge_after(face, place);
        const bool is_kept = mesh.vertices[a].position.x > 0.0F;
        crossings += is_kept == (mesh.vertices[b].position.x > 0.0F) ? 0 : 1;
    }
    std::vector<Triangle> triangles;
    if (crossings > 2) {
        triangulate(mesh, face, triangles);
    }
    std::vector<Face> pieces;
    for (const Triangle& triangle : triangles) {
        Face& piece = pieces.emplace_back(Face{.part = face.part});
        for (std::size_t at = 0; at < 3; ++at) {
            piece.corners.push_back(face.corners[triangle[at]]);
            if ((triangle[at] + 1) % count != triangle[(at + 1) % 3]) {
                piece.corners.back().is_hard = is_flat(face);
            }
        }
    }
    return pieces;
}

// Gives each edge that crosses X = 0 a vertex there.
void split_at_plane(PolygonMesh& mesh) {
    std::vector<Edge> crossing;
    std::vector<float> shares;
    for (const Edge edge : all_elements(mesh).edges) {
        const float a = mesh.vertices[edge.a].position.x;
        const float b = mesh.vertices[edge.b].position.x;
        if (std::min(a, b) < 0.0F && std::max(a, b) > 0.0F) {
            crossing.push_back(edge);
            shares.push_back(a / (a - b));
        }
    }
    for (const std::uint32_t vertex : insert_vertices(mesh, crossing, shares)) {
        mesh.vertices[vertex].position.x = 0.0F;
    }
}

}  // namespace

Elements split_edges(PolygonMesh& mesh, const std::vector<Edge>& edges) {
    require_room(mesh, 2 * edges.size());
    const std::uint32_t first = count_of(mesh.vertices);
    Indices added = insert_vertices(mesh, edges, std::vector(edges.size(), 0.5F));
    const std::vector<bool> is_new = flags_for(added, mesh.vertices.size());
    for (std::size_t index = mesh.faces.size(); index-- > 0;) {
        const Face& face = mesh.faces[index];
        Indices places = marked_places(face, is_new);
        if (places.size() == 1 && face.corners.size() == 4) {
            places.push_back((places[0] + 2) % 4);  // A triangle is cut to its far corner.
        }
        const bool is_subdivided = places.size() > 3 && 2 * places.size() == face.corners.size();
        replace_face(mesh, index,
                     is_subdivided ? quads_of(mesh, face, places) : pieces_of(mesh, face, places));
    }
    while (first + added.size() < mesh.vertices.size()) {
        added.push_back(first + count_of(added));
    }
    added = tidy(mesh, {}, added);
    return from_vertices(mesh, added);
}

bool can_connect(const PolygonMesh& mesh, const Indices& vertices) {
    const std::vector<bool> is_chosen = flags_for(vertices, mesh.vertices.size());
    return std::ranges::any_of(mesh.faces, [&](const Face& face) {
        return !pieces_of(mesh, face, marked_places(face, is_chosen)).empty();
    });
}

void connect_vertices(PolygonMesh& mesh, const Indices& vertices) {
    const std::vector<bool> is_chosen = flags_for(vertices, mesh.vertices.size());
    for (std::size_t index = mesh.faces.size(); index-- > 0;) {
        const Face& face = mesh.faces[index];
        replace_face(mesh, index, pieces_of(mesh, face, marked_places(face, is_chosen)));
    }
}

void start_mirror(PolygonMesh& mesh) {
    // A vertex that misses the plane by a hair is put on it, since a cut would leave thin faces.
    const xcore::Aabb box = bounds_of(mesh, all_elements(mesh).vertices);
    const float hair = box.empty() ? 0.0F : 2e-4F * box.half_size().x;
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position.x = std::abs(vertex.position.x) <= hair ? 0.0F : vertex.position.x;
    }
    for (std::size_t index = mesh.faces.size(); index-- > 0;) {
        replace_face(mesh, index, triangles_if_winding(mesh, mesh.faces[index]));
    }
    split_at_plane(mesh);

    const auto x_of = [&mesh](const Corner& at) { return mesh.vertices[at.vertex].position.x; };
    Indices seam;
    for (Face& face : mesh.faces) {
        std::erase_if(face.corners, [&](const Corner& at) { return x_of(at) < 0.0F; });
        if (std::ranges::none_of(face.corners, [&](const Corner& at) { return x_of(at) > 0.0F; })) {
            face.corners.clear();
        }
        for (const Corner& corner : face.corners) {
            if (x_of(corner) == 0.0F) {
                seam.push_back(corner.vertex);
            }
        }
    }
    mesh.mirror = true;
    tidy(mesh, seam);
}

}  // namespace xeditor
