#include "render/occlusion/welded_mesh.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx::detail {
namespace {

// Three coordinates of this many steps fit into one key.
constexpr float steps_across_mesh = 1e6F;
// Each open edge is tried against each open vertex.
constexpr std::size_t most_edges_to_split = 1024;

std::uint32_t find_component(std::vector<std::uint32_t>& parents, std::uint32_t vertex) {
    while (parents[vertex] != vertex) {
        vertex = parents[vertex] = parents[parents[vertex]];
    }
    return vertex;
}

void join_components(std::vector<std::uint32_t>& parents, std::uint32_t one, std::uint32_t other) {
    const std::uint32_t root = find_component(parents, other);
    parents[find_component(parents, one)] = root;
}

// Gives the vertex of each corner.
std::vector<std::uint32_t> weld_corners(std::span<const OpaqueTriangle> triangles,
                                        WeldedMesh& mesh) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys;
    keys.reserve(3 * triangles.size());
    for (const OpaqueTriangle& triangle : triangles) {
        for (const glm::vec3& corner : triangle.corners) {
            const glm::u64vec3 steps((corner - mesh.bounds.lower) / mesh.tolerance + 0.5F);
            keys.emplace_back(steps.x << 42U | steps.y << 21U | steps.z,
                              static_cast<std::uint32_t>(keys.size()));
        }
    }
    std::ranges::sort(keys);
    std::vector<std::uint32_t> vertices(keys.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto [key, corner] = keys[index];
        if (index == 0 || key != keys[index - 1].first) {
            mesh.positions.push_back(triangles[corner / 3].corners.at(corner % 3));
        }
        vertices[corner] = static_cast<std::uint32_t>(mesh.positions.size() - 1);
    }
    return vertices;
}

// Where several short edges run along a long one, the surface is closed all the same.
void close_t_junctions(WeldedMesh& mesh) {
    std::vector<HalfEdge> parts;
    std::vector<std::pair<float, std::uint32_t>> stops;
    for (const auto [from, to] : mesh.open_edges) {
        const glm::vec3 way = mesh.positions[to] - mesh.positions[from];
        const float length_squared = glm::dot(way, way);
        stops.assign({{0.0F, from}, {1.0F, to}});
        for (const HalfEdge& other : mesh.open_edges) {
            const glm::vec3 offset = mesh.positions[other[0]] - mesh.positions[from];
            const float along = glm::dot(offset, way);
            if (along > 0.0F && along < length_squared &&
                glm::distance(offset, way * (along / length_squared)) <= mesh.tolerance) {
                stops.emplace_back(along / length_squared, other[0]);
                join_components(mesh.components, other[0], from);
            }
        }
        std::ranges::sort(stops);
        for (std::size_t stop = 1; stop < stops.size(); ++stop) {
            parts.push_back({stops[stop - 1].second, stops[stop].second});
        }
    }
    remove_paired_edges(parts);
    mesh.open_edges = std::move(parts);
}

}  // namespace

void remove_paired_edges(std::vector<HalfEdge>& edges) {
    std::vector<std::uint64_t> keys;  // The lower vertex, the higher, and a bit for the direction.
    keys.reserve(edges.size());
    for (const auto [from, to] : edges) {
        if (from != to) {
            keys.push_back(std::uint64_t{std::min(from, to)} << 32U | std::max(from, to) << 1U |
                           (from < to ? 0U : 1U));
        }
    }
    std::ranges::sort(keys);
    edges.clear();
    for (const std::uint64_t key : keys) {
        const HalfEdge rising{static_cast<std::uint32_t>(key >> 32U),
                              static_cast<std::uint32_t>(key) >> 1U};
        if (key % 2 == 0) {
            edges.push_back(rising);
        } else if (!edges.empty() && edges.back() == rising) {
            edges.pop_back();
        } else {
            edges.push_back({rising[1], rising[0]});
        }
    }
}

WeldedMesh::WeldedMesh(std::span<const OpaqueTriangle> triangles) {
    for (const OpaqueTriangle& triangle : triangles) {
        for (const glm::vec3& corner : triangle.corners) {
            bounds.add(corner);
        }
    }
    const glm::vec3 size = bounds.upper - bounds.lower;
    tolerance = std::max({size.x, size.y, size.z}) / steps_across_mesh;
    // Outside these sizes, products of lengths overflow or vanish.
    if (!(tolerance > 1e-12F && tolerance < 1e3F)) {
        return;
    }
    const std::vector<std::uint32_t> vertices = weld_corners(triangles, *this);
    components.resize(positions.size());
    std::iota(components.begin(), components.end(), 0U);
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const Face face{{vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]},
                        triangles[index].double_sided};
        const auto [first, second, third] = face.vertices;
        faces.push_back(face);
        open_edges.insert(open_edges.end(), {{first, second}, {second, third}, {third, first}});
        join_components(components, second, first);
        join_components(components, third, first);
    }
    remove_paired_edges(open_edges);
    if (open_edges.size() <= most_edges_to_split) {
        close_t_junctions(*this);
    }
    for (std::uint32_t vertex = 0; vertex < components.size(); ++vertex) {
        components[vertex] = find_component(components, vertex);
    }
}

}  // namespace xgfx::detail
