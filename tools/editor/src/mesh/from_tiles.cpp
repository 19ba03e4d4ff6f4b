// Each vertex of a tile becomes a wedge, which keeps all its numbers. The wedges at one place then
// share a vertex, and an edge is hard where the normals on its two sides differ.

#include <xcore/profile.hpp>

#include "mesh/adjacency.hpp"
#include "mesh/recipe.hpp"
#include "mesh/tiles.hpp"

#include <algorithm>
#include <utility>

namespace xeditor {

namespace {

template <typename T>
T item_or(const std::vector<T>& items, std::size_t index, const T& otherwise) {
    return index < items.size() ? items[index] : otherwise;
}

// Returns how one vertex changes in each of `count` morphs, or nothing if no morph has the array.
std::vector<glm::vec3> offsets_at(const xgfx::Tile& tile,
                                  std::vector<glm::vec3> xgfx::MorphTarget::* array,
                                  std::size_t vertex, std::size_t count) {
    std::vector<glm::vec3> offsets;
    for (std::size_t morph = 0; morph < tile.morph_targets.size(); ++morph) {
        if (const std::vector<glm::vec3>& all = tile.morph_targets[morph].*array; !all.empty()) {
            offsets.resize(count, glm::vec3(0.0F));
            offsets[morph] = all[vertex];
        }
    }
    return offsets;
}

BoneWeights weights_from(const xanim::Influence& influence) {
    const BoneWeights weights{influence.bones, glm::max(influence.weights, 0.0F)};
    const float sum = glm::dot(weights.amounts, glm::vec4(1.0F));
    return sum == 0.0F || std::abs(sum - 1.0F) < 0.005F ? weights : mix_weights(weights, {}, 0.0F);
}

// Gives the mesh a part, and a vertex and a wedge for each of the tile's vertices.
void add_arrays(const xgfx::Tile& tile, std::span<const xgame::Object> materials,
                PolygonMesh& mesh) {
    const auto material = [materials](int number) {
        const auto place = static_cast<std::size_t>(number);
        return place < materials.size() ? materials[place] : xgame::Object();
    };
    MeshPart& part = mesh.parts.emplace_back(MeshPart{.material = material(tile.material),
                                                      .has_normals = !tile.normals.empty(),
                                                      .has_uv0 = !tile.uv0.empty(),
                                                      .has_uv1 = !tile.uv1.empty(),
                                                      .has_colors = !tile.colors.empty(),
                                                      .has_tangents = !tile.tangents.empty()});
    for (const int number : tile.variant_materials) {
        part.variant_materials.push_back(material(number));
    }
    using xgfx::MorphTarget;
    const std::size_t morphs = mesh.morph_names.size();
    for (std::size_t at = 0; at < tile.positions.size(); ++at) {
        mesh.vertices.push_back(
            {tile.positions[at],
             tile.influences.empty() ? BoneWeights() : weights_from(tile.influences[at]),
             offsets_at(tile, &MorphTarget::positions, at, morphs)});
        mesh.vertices.back().morphs.resize(morphs, glm::vec3(0.0F));
        mesh.wedges.push_back(
            {.uv0 = item_or(tile.uv0, at, glm::vec2(0.0F)),
             .uv1 = item_or(tile.uv1, at, glm::vec2(0.0F)),
             .color = item_or(tile.colors, at, glm::vec4(1.0F)),
             .normal = item_or(tile.normals, at, glm::vec3(0.0F)),
             .tangent = item_or(tile.tangents, at, glm::vec4(0.0F)),
             .morph_normals = offsets_at(tile, &MorphTarget::normals, at, morphs),
             .morph_tangents = offsets_at(tile, &MorphTarget::tangents, at, morphs)});
    }
}

// Returns a mesh that has no faces yet.
PolygonMesh unshared_vertices(std::span<const xgfx::Tile> tiles,
                              std::span<const xgame::Object> materials) {
    PolygonMesh mesh;
    for (const xgfx::Tile& tile : tiles) {
        for (std::size_t at = mesh.morph_names.size(); at < tile.morph_targets.size(); ++at) {
            mesh.morph_names.push_back(tile.morph_targets[at].name);
        }
    }
    for (const xgfx::Tile& tile : tiles) {
        add_arrays(tile, materials, mesh);
    }
    return mesh;
}

std::vector<Triangle> triangles_in(const xgfx::Tile& tile) {
    const bool is_strips = tile.topology == xgfx::Topology::strips;
    const std::uint32_t count =
        tile.indices.empty() ? count_of(tile.positions) : count_of(tile.indices);
    std::vector<Triangle> triangles;
    Triangle last{};
    for (std::uint32_t at = 0, run = 0; at < count; ++at) {
        last = {last[1], last[2], item_or(tile.indices, at, at)};
        run = last[2] == xgfx::strip_end ? 0 : run + 1;
        if (is_strips ? run >= 3 : run % 3 == 0) {
            triangles.push_back(is_strips && run % 2 == 0 ? Triangle{last[1], last[0], last[2]}
                                                          : last);
        }
    }
    return triangles;
}

// Exporters round the two sides of a seam differently, so the places need only be very near.
Indices shared_vertices(const PolygonMesh& mesh) {
    std::vector<glm::vec3> points;
    points.reserve(mesh.vertices.size());
    xcore::Aabb box;
    for (const MeshVertex& vertex : mesh.vertices) {
        box.add(points.emplace_back(vertex.position));
    }
    const float distance = box.empty() ? 0.0F : 2e-6F * glm::length(box.half_size());
    return near_points(points, std::min(distance, 1.0F), [&](std::uint32_t a, std::uint32_t b) {
        return mesh.vertices[a].weights == mesh.vertices[b].weights &&
               mesh.vertices[a].morphs == mesh.vertices[b].morphs;
    });
}

void add_triangles(std::span<const xgfx::Tile> tiles, PolygonMesh& mesh) {
    const Indices shared = shared_vertices(mesh);
    std::uint32_t first = 0;
    for (std::uint32_t part = 0; part < tiles.size(); ++part) {
        for (const Triangle& triangle : triangles_in(tiles[part])) {
            Face face{.part = part};
            for (const std::uint32_t at : triangle) {
                face.corners.push_back(
                    {shared[first + at], first + at, !mesh.parts[part].has_normals});
            }
            (repeats_a_vertex(face) ? mesh.slivers : mesh.faces).push_back(std::move(face));
        }
        first += count_of(tiles[part].positions);
    }
    for (std::size_t at = 0; at < shared.size(); ++at) {
        mesh.wedges[at].gap = mesh.vertices[at].position - mesh.vertices[shared[at]].position;
    }
}

void find_hard_edges(PolygonMesh& mesh) {
    const std::vector<HalfEdge> halves = half_edges_of(mesh);
    const auto corner_at = [&](std::uint32_t half) -> Corner& {
        return mesh.faces[halves[half].face].corners[halves[half].place];
    };
    const auto differ = [&](std::uint32_t a, std::uint32_t b) {
        return glm::distance(mesh.wedges[corner_at(a).wedge].normal,
                             mesh.wedges[corner_at(b).wedge].normal) > 0.02F;
    };
    for (std::uint32_t at = 0; at < halves.size(); ++at) {
        if (const std::uint32_t twin = halves[at].twin; twin != no_index) {
            corner_at(at).is_hard |= differ(at, halves[twin].next) || differ(halves[at].next, twin);
        }
    }
}

// Keeps the items that `member` of some corner names, in their order.
template <typename T>
void keep_used(PolygonMesh& mesh, std::vector<T>& items, std::uint32_t Corner::* member) {
    Indices numbers(items.size(), no_index);
    each_corner(mesh, [&](Corner& corner) { numbers[corner.*member] = 0; });
    std::vector<T> kept;
    for (std::size_t at = 0; at < items.size(); ++at) {
        if (numbers[at] == 0) {
            numbers[at] = count_of(kept);
            kept.push_back(std::move(items[at]));
        }
    }
    items = std::move(kept);
    each_corner(mesh, [&](Corner& corner) { corner.*member = numbers[corner.*member]; });
}

bool follow_recipe(std::string_view recipe, std::span<const xgfx::Tile> tiles, PolygonMesh& mesh) {
    if (!read_recipe(recipe, tiles, mesh)) {
        return false;
    }
    const std::vector<MeshVertex> unshared = std::exchange(mesh.vertices, {});
    std::vector<bool> is_placed(unshared.size());
    bool fits = true;
    each_corner(mesh, [&](const Corner& corner) {
        fits = fits && corner.vertex < unshared.size();
        if (!fits) {
            return;
        }
        const MeshVertex& own = unshared[corner.wedge];
        mesh.vertices.resize(std::max(mesh.vertices.size(), std::size_t{corner.vertex} + 1));
        MeshVertex& shared = mesh.vertices[corner.vertex];
        if (!is_placed[corner.vertex]) {
            is_placed[corner.vertex] = true;
            shared = own;
        }
        mesh.wedges[corner.wedge].gap = own.position - shared.position;
    });
    keep_used(mesh, mesh.wedges, &Corner::wedge);
    return fits && mesh_fault(mesh).empty();
}

}  // namespace

PolygonMesh from_tiles(std::span<const xgfx::Tile> tiles, std::span<const xgame::Object> materials,
                       std::string_view recipe) {
    const xcore::ProfileScope scope("mesh from tiles");
    // Making a mesh of the tiles checks them.
    static_cast<void>(xgfx::Mesh({.tiles = {tiles.begin(), tiles.end()}, .generate_lods = false}));
    if (!recipe.empty()) {
        PolygonMesh mesh = unshared_vertices(tiles, materials);
        if (follow_recipe(recipe, tiles, mesh)) {
            return mesh;
        }
    }
    PolygonMesh mesh = unshared_vertices(tiles, materials);
    add_triangles(tiles, mesh);
    keep_used(mesh, mesh.wedges, &Corner::wedge);
    keep_used(mesh, mesh.vertices, &Corner::vertex);
    find_hard_edges(mesh);
    return mesh;
}

}  // namespace xeditor
