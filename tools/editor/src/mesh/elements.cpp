#include "mesh/elements.hpp"

#include <algorithm>
#include <numeric>

namespace xeditor {

namespace {

// Returns the edges that `has` accepts with their vertices, and the faces that have no other edges.
Elements elements_where(const PolygonMesh& mesh,
                        const std::function<bool(std::uint32_t face, Edge edge)>& has) {
    Elements elements;
    std::vector<bool> is_in(mesh.vertices.size());
    for (std::uint32_t index = 0; index < mesh.faces.size(); ++index) {
        const Face& face = mesh.faces[index];
        const std::size_t before = elements.edges.size();
        for (std::size_t place = 0; place < face.corners.size(); ++place) {
            if (const Edge edge = edge_after(face, place); has(index, edge)) {
                elements.edges.push_back(edge);
                is_in[edge.a] = true;
                is_in[edge.b] = true;
            }
        }
        if (elements.edges.size() == before + face.corners.size()) {
            elements.faces.push_back(index);
        }
    }
    std::sort(elements.edges.begin(), elements.edges.end());
    elements.edges.erase(std::unique(elements.edges.begin(), elements.edges.end()),
                         elements.edges.end());
    for (std::uint32_t vertex = 0; vertex < is_in.size(); ++vertex) {
        if (is_in[vertex]) {
            elements.vertices.push_back(vertex);
        }
    }
    return elements;
}

// Returns the edges whose half-edges are in one set with those of the given edges.
std::vector<Edge> edges_united_with(const std::vector<HalfEdge>& halves, DisjointSets& sets,
                                    const std::vector<Edge>& edges) {
    for (std::uint32_t index = 0; index < halves.size(); ++index) {
        sets.unite(index, halves[index].twin == no_index ? index : halves[index].twin);
    }
    const Indices names = sets.names();
    std::vector<bool> is_reached(halves.size());
    for (std::size_t index = 0; index < halves.size(); ++index) {
        if (has_edge(edges, halves[index].edge())) {
            is_reached[names[index]] = true;
        }
    }
    std::vector<Edge> reached;
    for (std::size_t index = 0; index < halves.size(); ++index) {
        if (is_reached[names[index]]) {
            reached.push_back(halves[index].edge());
        }
    }
    return reached;
}

}  // namespace

Elements from_vertices(const PolygonMesh& mesh, const Indices& vertices) {
    const std::vector<bool> is_in = flags_for(vertices, mesh.vertices.size());
    Elements elements = elements_where(
        mesh, [&](std::uint32_t /*face*/, Edge edge) { return is_in[edge.a] && is_in[edge.b]; });
    elements.vertices.clear();
    for (std::uint32_t vertex = 0; vertex < is_in.size(); ++vertex) {
        if (is_in[vertex]) {
            elements.vertices.push_back(vertex);
        }
    }
    return elements;
}

Elements from_edges(const PolygonMesh& mesh, std::vector<Edge> edges) {
    std::sort(edges.begin(), edges.end());
    return elements_where(mesh,
                          [&](std::uint32_t /*face*/, Edge edge) { return has_edge(edges, edge); });
}

Elements from_faces(const PolygonMesh& mesh, const Indices& faces) {
    const std::vector<bool> is_in = flags_for(faces, mesh.faces.size());
    return elements_where(mesh, [&](std::uint32_t face, Edge /*edge*/) { return is_in[face]; });
}

Elements all_elements(const PolygonMesh& mesh) {
    Indices vertices(mesh.vertices.size());
    std::iota(vertices.begin(), vertices.end(), 0U);
    return from_vertices(mesh, vertices);
}

Elements linked_elements(const PolygonMesh& mesh, const Indices& vertices) {
    DisjointSets pieces(mesh.vertices.size());
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) {
            pieces.unite(corner.vertex, face.corners[0].vertex);
        }
    }
    const Indices names = pieces.names();
    std::vector<bool> is_reached(names.size());
    for (const std::uint32_t vertex : vertices) {
        is_reached[names[vertex]] = true;
    }
    return elements_where(
        mesh, [&](std::uint32_t /*face*/, Edge edge) -> bool { return is_reached[names[edge.a]]; });
}

std::vector<Edge> edge_loops(const PolygonMesh& mesh, const std::vector<Edge>& edges) {
    const std::vector<HalfEdge> halves = half_edges_of(mesh);
    // Gives the next of the half-edges that end at the same vertex.
    const auto turn = [&halves](std::uint32_t index) {
        return index == no_index ? no_index : halves[halves[index].next].twin;
    };
    DisjointSets loops(halves.size());
    for (std::uint32_t index = 0; index < halves.size(); ++index) {
        const std::uint32_t opposite = turn(turn(index));
        if (halves[index].is_open) {
            std::uint32_t last = index;
            while (turn(last) != no_index) {
                last = turn(last);
            }
            const std::uint32_t onward = halves[last].next;
            if (halves[onward].is_open &&
                is_rim(mesh, halves[onward]) == is_rim(mesh, halves[index])) {
                loops.unite(index, onward);
            }
        } else if (turn(turn(opposite)) == index) {
            loops.unite(index, opposite);
        }
    }
    return edges_united_with(halves, loops, edges);
}

std::vector<Edge> edge_rings(const PolygonMesh& mesh, const std::vector<Edge>& edges) {
    const std::vector<HalfEdge> halves = half_edges_of(mesh);
    DisjointSets rings(halves.size());
    for (std::uint32_t index = 0; index < halves.size(); ++index) {
        if (mesh.faces[halves[index].face].corners.size() == 4) {
            rings.unite(index, halves[halves[index].next].next);
        }
    }
    return edges_united_with(halves, rings, edges);
}

xcore::Aabb bounds_of(const PolygonMesh& mesh, const Indices& vertices) {
    xcore::Aabb box;
    for (const std::uint32_t vertex : vertices) {
        box.add(mesh.vertices[vertex].position);
    }
    return box;
}

std::vector<bool> flags_for(const Indices& list, std::size_t count) {
    std::vector<bool> flags(count);
    for (const std::uint32_t index : list) {
        if (index < count) {
            flags[index] = true;
        }
    }
    return flags;
}

bool has_edge(const std::vector<Edge>& edges, Edge edge) {
    return std::binary_search(edges.begin(), edges.end(), edge);
}

bool is_rim(const PolygonMesh& mesh, const HalfEdge& half) {
    return half.is_open && !(is_on_seam(mesh, half.from) && is_on_seam(mesh, half.to));
}

}  // namespace xeditor
