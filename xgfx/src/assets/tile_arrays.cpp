#include "assets/tile_arrays.hpp"

#include <xcore/error.hpp>

#include <algorithm>
#include <cfloat>
#include <numeric>
#include <utility>

namespace xgfx {
namespace {

using xcore::is_finite;
using xcore::reject;

bool is_finite(const xanim::Influence& influence) {
    return is_finite(influence.weights);
}

std::vector<std::uint32_t> triangles_of_strips(std::span<const std::uint32_t> strips) {
    std::vector<std::uint32_t> triangles;
    std::size_t length = 0;
    for (std::size_t last = 0; last < strips.size(); ++last) {
        length = strips[last] == strip_end ? 0 : length + 1;
        if (length < 3) {
            continue;
        }
        const bool reversed = length % 2 == 0;
        const std::uint32_t first = strips[last - (reversed ? 1 : 2)];
        const std::uint32_t second = strips[last - (reversed ? 2 : 1)];
        if (first != second && first != strips[last] && second != strips[last]) {
            triangles.insert(triangles.end(), {first, second, strips[last]});
        }
    }
    return triangles;
}

// A bone without weight becomes a copy of one with, so that only bones in use need to exist.
void normalise(xanim::Influence& influence) {
    const glm::dvec4 weights = glm::max(influence.weights, 0.0F);
    const double sum = weights.x + weights.y + weights.z + weights.w;
    // A second pass, which a cooked model gets, must not round them again.
    const double divisor = std::abs(sum - 1.0) <= FLT_EPSILON ? 1.0 : sum;
    influence.weights = sum > 0.0 ? glm::vec4(weights / divisor) : glm::vec4(1, 0, 0, 0);
    int used = 0;
    while (influence.weights[used] == 0.0F) {
        ++used;
    }
    for (int slot = 0; slot < 4; ++slot) {
        if (influence.weights[slot] == 0.0F) {
            influence.bones[slot] = influence.bones[used];
        }
    }
}

glm::vec3 face_normal(const glm::dvec3& first, const glm::dvec3& second, const glm::dvec3& third) {
    const glm::dvec3 normal = glm::cross(second - first, third - first);
    return glm::length(normal) > 0.0 ? glm::vec3(glm::normalize(normal)) : glm::vec3(0, 1, 0);
}

// Gives each triangle vertices of its own, with its normal at rest and under each morph target.
void shade_flat(Tile& tile) {
    detail::keep_vertices(tile, tile.indices);
    std::iota(tile.indices.begin(), tile.indices.end(), 0U);

    for (MorphTarget& target : tile.morph_targets) {
        target.normals.clear();
    }
    for (std::size_t first = 0; first < tile.positions.size(); first += 3) {
        const glm::vec3* corners = &tile.positions[first];
        const glm::vec3 normal = face_normal(corners[0], corners[1], corners[2]);
        tile.normals.insert(tile.normals.end(), 3, normal);
        for (MorphTarget& target : tile.morph_targets) {
            if (!target.positions.empty()) {
                const glm::vec3* moves = &target.positions[first];
                const glm::vec3 moved = face_normal(corners[0] + moves[0], corners[1] + moves[1],
                                                    corners[2] + moves[2]);
                target.normals.insert(target.normals.end(), 3, moved - normal);
            }
        }
    }
}

// A tangent is drawn on the surface, so it goes where the edges of its triangles go. Each triangle
// writes it as a sum of two edges and moves those; a vertex takes their mean, weighted by area.
std::vector<glm::vec3> tangent_moves(const Tile& tile, std::span<const glm::vec3> moves) {
    std::vector sums(moves.size(), glm::dvec4(0.0));
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const std::span corners(&tile.indices[first], 3);
        const auto edge = [&corners](std::span<const glm::vec3> points, std::size_t to) {
            return glm::dvec3(points[corners[to]]) - glm::dvec3(points[corners[0]]);
        };
        const glm::dvec3 normal = glm::cross(edge(tile.positions, 1), edge(tile.positions, 2));
        const double area = glm::length(normal);
        if (area == 0.0) {
            continue;
        }
        const glm::dvec3 along_first = glm::cross(edge(tile.positions, 2), normal) / area;
        const glm::dvec3 along_second = glm::cross(normal, edge(tile.positions, 1)) / area;
        for (const std::uint32_t vertex : corners) {
            const glm::dvec3 tangent(tile.tangents[vertex]);
            sums[vertex] += glm::dvec4(edge(moves, 1) * glm::dot(tangent, along_first) +
                                           edge(moves, 2) * glm::dot(tangent, along_second),
                                       area);
        }
    }
    std::vector result(moves.size(), glm::vec3(0.0F));
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        const glm::dvec3 tangent(tile.tangents[vertex]);
        const glm::dvec3 moved = tangent * sums[vertex].w + glm::dvec3(sums[vertex]);
        if (const double length = glm::length(moved); length > 0.0) {
            result[vertex] = moved * (glm::length(tangent) / length) - tangent;
        }
    }
    return result;
}

}  // namespace

void detail::fill_in_normals(Tile& tile) {
    const glm::vec3 zero(0.0F);
    if (std::ranges::count(tile.normals, zero) == 0) {
        return;
    }
    std::vector sums(tile.normals.size(), zero);
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const std::span corners(&tile.indices[first], 3);
        const glm::vec3 normal = face_normal(tile.positions[corners[0]], tile.positions[corners[1]],
                                             tile.positions[corners[2]]);
        for (const std::uint32_t vertex : corners) {
            sums[vertex] += normal;
        }
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (tile.normals[vertex] == zero) {
            tile.normals[vertex] =
                sums[vertex] == zero ? glm::vec3(0, 1, 0) : glm::normalize(sums[vertex]);
        }
    }
}

void detail::check_tile(const Tile& tile) {
    const std::size_t vertices = tile.positions.size();
    for_each_vertex_array(tile, [vertices](const auto& array, const char* name) {
        if (!array.empty() && array.size() != vertices) {
            reject("it has ", array.size(), " ", name, " for ", vertices, " vertices");
        }
        if (!std::ranges::all_of(array, [](const auto& value) { return is_finite(value); })) {
            reject("one of its ", name, " is not finite");
        }
    });
    const bool strips = tile.topology == Topology::strips;
    const std::size_t corners = tile.indices.empty() ? vertices : tile.indices.size();
    if (!strips && corners % 3 != 0) {
        reject("its ", corners, " corners do not make whole triangles");
    }
    for (const std::uint32_t index : tile.indices) {
        if (index >= vertices && !(strips && index == strip_end)) {
            reject("it has the index ", index, " but only ", vertices, " vertices");
        }
    }
}

void detail::list_triangles(Tile& tile) {
    if (tile.indices.empty()) {
        tile.indices.resize(tile.positions.size());
        std::iota(tile.indices.begin(), tile.indices.end(), 0U);
    }
    if (std::exchange(tile.topology, Topology::triangles) == Topology::strips) {
        tile.indices = triangles_of_strips(tile.indices);
    }
}

void detail::complete_tile(Tile& tile, bool skinned) {
    // A tile without weights goes with the first bone.
    tile.influences.resize(skinned ? tile.positions.size() : 0);
    std::ranges::for_each(tile.influences, normalise);
    if (tile.normals.empty()) {
        shade_flat(tile);
    }
    fill_in_normals(tile);
    for (MorphTarget& target : tile.morph_targets) {
        if (tile.tangents.empty()) {
            target.tangents.clear();
        } else if (target.tangents.empty() && !target.positions.empty()) {
            target.tangents = tangent_moves(tile, target.positions);
        }
    }
}

Tile detail::cut_out(const Tile& tile, std::span<const std::uint32_t> indices) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> places(tile.positions.size(), unused);
    std::vector<std::uint32_t> vertices;
    Tile part{.material = tile.material,
              .topology = tile.topology,
              .variant_materials = tile.variant_materials};
    part.indices.reserve(indices.size());
    for (const std::uint32_t index : indices) {
        if (places[index] == unused) {
            places[index] = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(index);
        }
        part.indices.push_back(places[index]);
    }
    for (const MorphTarget& target : tile.morph_targets) {
        part.morph_targets.push_back({.name = target.name});
    }
    for_each_vertex_array_of([&vertices](const char* /*name*/, const auto& whole,
                                         auto& kept) { kept = gathered(whole, vertices); },
                             tile, part);
    return part;
}

}  // namespace xgfx
