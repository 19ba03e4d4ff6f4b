#include "mesh/edits.hpp"
#include "mesh/tidy.hpp"

#include <algorithm>
#include <map>

namespace xeditor {

namespace {

const Corner& corner_of(const PolygonMesh& mesh, const HalfEdge& half) {
    return mesh.faces[half.face].corners[half.place];
}

// The directions in which the faces or the edges round a vertex would each move it.
struct Push {
    std::vector<glm::vec3> directions{};
    std::uint32_t copy = no_index;

    // Returns a copy of the vertex that has gone `distance` in each of them, as nearly as can be.
    [[nodiscard]] MeshVertex moved(const PolygonMesh& mesh, std::uint32_t index,
                                   float distance) const {
        // This is least squares by steps of projection, which stays calm if they nearly agree.
        glm::vec3 offset(0.0F);
        for (int round = 0; round < 16; ++round) {
            glm::vec3 lack(0.0F);
            for (const glm::vec3& direction : directions) {
                lack += direction * (1.0F - glm::dot(offset, direction));
            }
            offset += lack / static_cast<float>(directions.size());
            offset.x = is_on_seam(mesh, index) ? 0.0F : offset.x;
        }
        MeshVertex vertex = mesh.vertices[index];
        vertex.position += offset * distance / std::max(1.0F, glm::length(offset) / 2.0F);
        vertex.position.x = mesh.mirror ? std::max(vertex.position.x, 0.0F) : vertex.position.x;
        return vertex;
    }

    std::uint32_t copy_of(PolygonMesh& mesh, std::uint32_t vertex, float distance) {
        if (copy == no_index) {
            copy = append(mesh.vertices, moved(mesh, vertex, distance));
        }
        return copy;
    }
};

// Returns the quad that joins the edge from `from` to `to` to a copy of it.
Face wall(const Corner& from, const Corner& to, std::uint32_t new_from, std::uint32_t new_to,
          std::uint32_t part) {
    const bool is_hard = from.is_hard;
    return {{{from.vertex, from.wedge, is_hard},
             {to.vertex, to.wedge, is_hard},
             {new_to, to.wedge, is_hard},
             {new_from, from.wedge, is_hard}},
            part};
}

Indices vertices_of(std::span<const Face> faces) {
    Indices vertices;
    for (const Face& face : faces) {
        for (const Corner& corner : face.corners) {
            vertices.push_back(corner.vertex);
        }
    }
    return vertices;
}

// Tidies a mesh whose faces from `first` on are new, and returns those.
Elements finish_new_faces(PolygonMesh& mesh, std::uint32_t first, bool reshapes) {
    tidy(mesh, reshapes ? vertices_of(std::span(mesh.faces).subspan(first)) : Indices());
    Indices faces;
    for (std::uint32_t face = first; face < mesh.faces.size(); ++face) {
        faces.push_back(face);
    }
    return from_faces(mesh, faces);
}

// One edge of a hole's rim, in the direction of the face that would fill the hole.
struct RimStep {
    Corner start;
    Corner end;
    std::uint32_t part;
};

// Takes the steps that follow each other from a vertex on, and adds their corners to the face.
void take_stretch(std::map<std::uint32_t, RimStep>& steps, std::uint32_t vertex, Face& face) {
    Corner end{};
    for (auto step = steps.find(vertex); step != steps.end(); step = steps.find(end.vertex)) {
        face.corners.push_back(step->second.start);
        face.part = step->second.part;
        end = step->second.end;
        steps.erase(step);
    }
    if (end.vertex != vertex) {
        face.corners.push_back(end);
    }
}

std::uint32_t part_with(PolygonMesh& mesh, const MeshPart& like, xgame::Object material) {
    for (std::uint32_t part = 0; part < mesh.parts.size(); ++part) {
        if (mesh.parts[part].material == material && mesh.parts[part].variant_materials.empty()) {
            return part;
        }
    }
    MeshPart part = like;
    part.material = material;
    part.variant_materials.clear();
    return append(mesh.parts, std::move(part));
}

}  // namespace

// Each fan of chosen faces round a vertex gets its own copy of that vertex, so faces that only
// touch at a corner come apart. Each edge that is not between two chosen faces gets a wall.
Elements extrude_faces(PolygonMesh& mesh, const Indices& faces, float distance) {
    const std::vector<bool> is_chosen = flags_for(faces, mesh.faces.size());
    const std::vector<HalfEdge> halves = half_edges_of(mesh);
    const Indices fans = fans_of(halves, [&](const HalfEdge& one, const HalfEdge& other) {
        return is_chosen[one.face] && is_chosen[other.face];
    });
    std::map<std::uint32_t, Push> pushes;
    Indices borders;
    Indices chosen;
    for (std::uint32_t index = 0; index < halves.size(); ++index) {
        const HalfEdge& half = halves[index];
        if (!is_chosen[half.face]) {
            continue;
        }
        chosen.push_back(index);
        pushes[fans[index]].directions.push_back(face_normal(mesh, mesh.faces[half.face]));
        const bool is_inner = half.twin != no_index && is_chosen[halves[half.twin].face];
        if (!is_inner && half.is_open == is_rim(mesh, half)) {
            borders.push_back(index);
        }
    }
    require_room(mesh, borders.size());

    const auto copy_at = [&](std::uint32_t index) {
        return pushes[fans[index]].copy_of(mesh, halves[index].from, distance);
    };
    for (const std::uint32_t index : borders) {
        const HalfEdge& half = halves[index];
        const std::uint32_t from = copy_at(index);
        const std::uint32_t to = copy_at(half.next);
        mesh.faces.push_back(wall(corner_of(mesh, half), corner_of(mesh, halves[half.next]), from,
                                  to, mesh.faces[half.face].part));
    }
    Indices reshaped;
    for (const std::uint32_t index : chosen) {
        const HalfEdge& half = halves[index];
        mesh.faces[half.face].corners[half.place].vertex = copy_at(index);
        reshaped.insert(reshaped.end(), {half.from, copy_at(index)});
    }
    tidy(mesh, reshaped);
    return from_faces(mesh, faces);
}

Elements extrude_edges(PolygonMesh& mesh, const std::vector<Edge>& edges, float distance) {
    const std::vector<HalfEdge> halves = half_edges_of(mesh);
    std::map<std::uint32_t, Push> pushes;
    std::vector<HalfEdge> rims;
    for (const HalfEdge& half : halves) {
        if (is_rim(mesh, half) && has_edge(edges, half.edge())) {
            const glm::vec3 along =
                mesh.vertices[half.to].position - mesh.vertices[half.from].position;
            const glm::vec3 out =
                unit_or(glm::cross(along, face_normal(mesh, mesh.faces[half.face])), {});
            pushes[half.from].directions.push_back(out);
            pushes[half.to].directions.push_back(out);
            rims.push_back(half);
        }
    }
    require_room(mesh, rims.size());
    const std::uint32_t first = count_of(mesh.faces);
    for (const HalfEdge& half : rims) {
        const std::uint32_t from = pushes[half.from].copy_of(mesh, half.from, distance);
        const std::uint32_t to = pushes[half.to].copy_of(mesh, half.to, distance);
        Corner end = corner_of(mesh, halves[half.next]);
        end.is_hard = corner_of(mesh, half).is_hard;
        mesh.faces.push_back(
            wall(end, corner_of(mesh, half), to, from, mesh.faces[half.face].part));
    }
    std::vector<Edge> outer;
    for (const std::uint32_t face : finish_new_faces(mesh, first, true).faces) {
        outer.push_back(edge_after(mesh.faces[face], 2));
    }
    return from_edges(mesh, outer);
}

std::vector<Face> faces_to_fill(const PolygonMesh& mesh, const std::vector<Edge>& edges) {
    const std::vector<HalfEdge> halves = half_edges_of(mesh);
    std::map<std::uint32_t, RimStep> steps;
    std::vector<bool> is_an_end(mesh.vertices.size());
    for (const HalfEdge& half : halves) {
        if (is_rim(mesh, half) && has_edge(edges, half.edge())) {
            Corner start = corner_of(mesh, halves[half.next]);
            start.is_hard = corner_of(mesh, half).is_hard;
            steps.insert({half.to, {start, corner_of(mesh, half), mesh.faces[half.face].part}});
            is_an_end[half.from] = true;
        }
    }
    std::vector<Face> faces(1);
    int stretches = 0;
    for (std::uint32_t vertex = 0; vertex < is_an_end.size(); ++vertex) {
        if (!is_an_end[vertex] && steps.contains(vertex)) {
            take_stretch(steps, vertex, faces[0]);
            ++stretches;
        }
    }
    faces.resize(stretches > 2 ? 0 : 1);
    while (!steps.empty()) {
        take_stretch(steps, steps.begin()->first, faces.emplace_back());
    }
    std::erase_if(
        faces, [](const Face& face) { return face.corners.size() < 3 || repeats_a_vertex(face); });
    return faces;
}

Elements fill_holes(PolygonMesh& mesh, const std::vector<Edge>& edges) {
    const std::vector<Face> faces = faces_to_fill(mesh, edges);
    require_room(mesh, faces.size());
    const std::uint32_t first = count_of(mesh.faces);
    mesh.faces.insert(mesh.faces.end(), faces.begin(), faces.end());
    return finish_new_faces(mesh, first, true);
}

Elements duplicate_faces(PolygonMesh& mesh, const Indices& faces) {
    require_room(mesh, faces.size());
    const std::uint32_t first = count_of(mesh.faces);
    Indices copies(mesh.vertices.size(), no_index);
    for (const std::uint32_t index : faces) {
        Face face = mesh.faces[index];
        for (Corner& corner : face.corners) {
            if (copies[corner.vertex] == no_index) {
                copies[corner.vertex] = append(mesh.vertices, mesh.vertices[corner.vertex]);
            }
            corner.vertex = copies[corner.vertex];
        }
        mesh.faces.push_back(std::move(face));
    }
    return finish_new_faces(mesh, first, false);
}

Elements add_piece(PolygonMesh& mesh, PolygonMesh piece) {
    require_room(mesh, piece.faces.size());
    if (mesh.mirror) {
        start_mirror(piece);
    }
    const glm::vec3 center = bounds_of(piece, all_elements(piece).vertices).center();
    const auto nearest = std::ranges::min_element(mesh.vertices, {}, [&](const MeshVertex& vertex) {
        return glm::distance(vertex.position, center);
    });
    const BoneWeights weights = mesh.vertices.empty() ? BoneWeights() : nearest->weights;
    const std::uint32_t first = count_of(mesh.faces);
    for (Face& face : piece.faces) {
        for (Corner& corner : face.corners) {
            corner.vertex += count_of(mesh.vertices);
            corner.wedge += count_of(mesh.wedges);
        }
        face.part = part_with(mesh, piece.parts[face.part], piece.parts[face.part].material);
        mesh.faces.push_back(std::move(face));
    }
    for (const MeshVertex& vertex : piece.vertices) {
        mesh.vertices.push_back(
            {vertex.position, weights, std::vector(mesh.morph_names.size(), glm::vec3(0.0F))});
    }
    mesh.wedges.insert(mesh.wedges.end(), piece.wedges.begin(), piece.wedges.end());
    return finish_new_faces(mesh, first, false);
}

void delete_faces(PolygonMesh& mesh, const Indices& faces) {
    for (const std::uint32_t face : faces) {
        mesh.faces[face].corners.clear();
    }
    tidy(mesh);
}

void assign_material(PolygonMesh& mesh, const Indices& faces, xgame::Object material) {
    for (const std::uint32_t index : faces) {
        Face& face = mesh.faces[index];
        if (mesh.parts[face.part].material != material) {
            face.part = part_with(mesh, mesh.parts[face.part], material);
        }
    }
}

}  // namespace xeditor
