#include "mesh/adjacency.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace xeditor {

namespace {

float angle_at(const PolygonMesh& mesh, const Face& face, std::size_t place) {
    const std::size_t count = face.corners.size();
    const auto at = [&](std::size_t step) {
        return mesh.vertices[face.corners[(place + step) % count].vertex].position;
    };
    const glm::vec3 ahead = unit_or(at(1) - at(0), {});
    const glm::vec3 behind = unit_or(at(count - 1) - at(0), {});
    return std::atan2(glm::length(glm::cross(ahead, behind)), glm::dot(ahead, behind));
}

}  // namespace

std::vector<HalfEdge> half_edges_of(const PolygonMesh& mesh) {
    std::vector<HalfEdge> halves;
    // Those whose lower vertex is the same are chained, so the others on an edge are quickly found.
    Indices latest(mesh.vertices.size(), no_index);
    Indices earlier;
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
        const std::vector<Corner>& corners = mesh.faces[face].corners;
        const std::uint32_t first = count_of(halves);
        for (std::uint32_t place = 0; place < corners.size(); ++place) {
            const std::uint32_t next = (place + 1) % count_of(corners);
            HalfEdge half{corners[place].vertex, corners[next].vertex, face, place, first + next};
            const Edge edge = half.edge();
            std::uint32_t other = latest[edge.a];
            earlier.push_back(std::exchange(latest[edge.a], first + place));
            while (other != no_index && halves[other].edge().b != edge.b) {
                other = earlier[other];
            }
            if (other == no_index) {
                half.is_open = true;
            } else if (std::exchange(halves[other].is_open, false) &&
                       halves[other].from == half.to) {
                half.twin = other;
                halves[other].twin = first + place;
            } else if (halves[other].twin != no_index) {
                halves[std::exchange(halves[other].twin, no_index)].twin = no_index;
            }
            halves.push_back(half);
        }
    }
    return halves;
}

Indices fans_of(std::span<const HalfEdge> halves,
                const std::function<bool(const HalfEdge&, const HalfEdge&)>& joins) {
    DisjointSets fans(halves.size());
    for (std::uint32_t index = 0; index < halves.size(); ++index) {
        const HalfEdge& half = halves[index];
        if (half.twin != no_index && joins(half, halves[half.twin])) {
            fans.unite(index, halves[half.twin].next);
        }
    }
    return fans.names();
}

std::vector<glm::vec3> corner_normals(const PolygonMesh& mesh) {
    const std::vector<HalfEdge> halves = half_edges_of(mesh);
    const Indices fans = fans_of(halves, [&mesh](const HalfEdge& one, const HalfEdge& other) {
        return !mesh.faces[one.face].corners[one.place].is_hard &&
               !mesh.faces[other.face].corners[other.place].is_hard;
    });
    std::vector<glm::vec3> normals;
    normals.reserve(halves.size());
    for (const Face& face : mesh.faces) {
        normals.insert(normals.end(), face.corners.size(), face_normal(mesh, face));
    }
    // A corner that is alone in its fan keeps its face's normal to the bit.
    std::vector<glm::vec3> sums(halves.size(), glm::vec3(0.0F));
    std::vector<bool> is_shared(halves.size());
    for (std::size_t index = 0; index < halves.size(); ++index) {
        is_shared[fans[index]] = fans[index] != index;
    }
    for (std::size_t index = 0; index < halves.size(); ++index) {
        if (const HalfEdge& half = halves[index]; is_shared[fans[index]]) {
            sums[fans[index]] += normals[index] * angle_at(mesh, mesh.faces[half.face], half.place);
        }
    }
    for (std::size_t index = 0; index < halves.size(); ++index) {
        normals[index] = unit_or(sums[fans[index]], normals[index]);
    }
    return normals;
}

void each_corner(PolygonMesh& mesh, const std::function<void(Corner&)>& visit) {
    for (std::vector<Face>* faces : {&mesh.faces, &mesh.slivers}) {
        for (Face& face : *faces) {
            for (Corner& corner : face.corners) {
                visit(corner);
            }
        }
    }
}

void forget_imported(Wedge& wedge) {
    wedge.normal = wedge.gap = glm::vec3(0.0F);
    wedge.tangent = glm::vec4(0.0F);
}

bool repeats_a_vertex(const Face& face) {
    for (std::size_t place = 1; place < face.corners.size(); ++place) {
        for (std::size_t before = 0; before < place; ++before) {
            if (face.corners[before].vertex == face.corners[place].vertex) {
                return true;
            }
        }
    }
    return false;
}

void reverse_corners(Face& face) {
    std::vector<Corner>& corners = face.corners;
    std::reverse(corners.begin() + 1, corners.end());
    // Each edge now starts at its other end.
    for (std::size_t place = 0; place + 1 < corners.size(); ++place) {
        std::swap(corners[place].is_hard, corners[place + 1].is_hard);
    }
}

glm::vec3 unit_or(const glm::dvec3& vector, const glm::vec3& otherwise) {
    const double length = glm::length(vector);
    return length > 1e-30 && std::isfinite(length) ? glm::vec3(vector / length) : otherwise;
}

DisjointSets::DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
}

std::uint32_t DisjointSets::find(std::uint32_t item) {
    while (parents_[item] != item) {
        parents_[item] = parents_[parents_[item]];
        item = parents_[item];
    }
    return item;
}

void DisjointSets::unite(std::uint32_t a, std::uint32_t b) {
    const Edge roots = edge_between(find(a), find(b));
    parents_[roots.b] = roots.a;
}

Indices DisjointSets::names() {
    for (std::uint32_t& parent : parents_) {
        parent = parents_[parent];
    }
    return parents_;
}

// Points are hashed by the cells of a grid. The cells are much wider than `distance`, so that most
// points need look in only one.
Indices near_points(std::span<const glm::vec3> points, float distance,
                    const std::function<bool(std::uint32_t, std::uint32_t)>& may_join) {
    using Cell = glm::vec<3, std::int64_t>;
    const double width = std::max(16.0 * distance, 1e-9);
    const auto cell_of = [width](const glm::dvec3& point) {
        return Cell(glm::clamp(glm::floor(point / width + 0.37), -1e15, 1e15));
    };
    const auto hash_of = [](const Cell& cell) {
        const glm::vec<3, std::uint64_t> bits(cell);
        return (bits.x * 0x9E37'79B9'7F4AULL + bits.y) * 0xC2B2'AE3D'27D5ULL + bits.z;
    };
    // In a heap of unlike points at one place, trying them all would take quadratic time.
    constexpr int max_tries = 4096;

    std::unordered_multimap<std::uint64_t, std::uint32_t> grid(points.size());
    Indices firsts(points.size());
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        const glm::dvec3 point = points[index];
        const Cell lower = cell_of(point - double{distance});
        const Cell reach = cell_of(point + double{distance}) - lower;
        std::uint32_t first = index;
        for (std::int64_t bits = 0; bits < 8; ++bits) {
            const Cell step{bits & 1, (bits >> 1) & 1, bits >> 2};
            if (step.x > reach.x || step.y > reach.y || step.z > reach.z) {
                continue;
            }
            const std::uint64_t hash = hash_of(lower + step);
            int tries = 0;
            for (auto at = grid.find(hash);
                 at != grid.end() && at->first == hash && tries < max_tries; ++at, ++tries) {
                if (at->second < first &&
                    glm::distance(points[at->second], points[index]) <= distance &&
                    may_join(at->second, index)) {
                    first = at->second;
                }
            }
        }
        firsts[index] = first;
        if (first == index) {
            grid.emplace(hash_of(cell_of(point)), index);
        }
    }
    return firsts;
}

}  // namespace xeditor
