#include <xcore/profile.hpp>

#include "mesh/adjacency.hpp"
#include "mesh/recipe.hpp"
#include "mesh/tiles.hpp"

#include <algorithm>
#include <utility>

namespace xeditor {

namespace {

int number_of(xgame::Object material, std::span<const xgame::Object> materials) {
    const auto found = std::ranges::find(materials, material);
    return found == materials.end() ? -1 : static_cast<int>(found - materials.begin());
}

// Gives each tangent that is zero the mean direction in which U grows on its triangles.
void fill_in_tangents(xgfx::Tile& tile) {
    std::vector<glm::dvec3> along_u(tile.positions.size(), glm::dvec3(0.0));
    std::vector<glm::dvec3> along_v = along_u;
    for (std::size_t first = 0; !tile.uv0.empty() && first < tile.indices.size(); first += 3) {
        const std::span<const std::uint32_t> at = std::span(tile.indices).subspan(first, 3);
        const glm::dvec3 one = tile.positions[at[1]] - tile.positions[at[0]];
        const glm::dvec3 two = tile.positions[at[2]] - tile.positions[at[0]];
        const glm::dvec2 uv_one = tile.uv0[at[1]] - tile.uv0[at[0]];
        const glm::dvec2 uv_two = tile.uv0[at[2]] - tile.uv0[at[0]];
        const double sign = glm::sign(uv_one.x * uv_two.y - uv_two.x * uv_one.y);
        for (const std::uint32_t vertex : at) {
            along_u[vertex] += (one * uv_two.y - two * uv_one.y) * sign;
            along_v[vertex] += (two * uv_one.x - one * uv_two.x) * sign;
        }
    }
    for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
        if (tile.tangents[vertex].w != 0.0F) {
            continue;
        }
        const glm::dvec3 normal = tile.normals[vertex];
        const glm::dvec3 axis =
            std::abs(normal.x) < 0.7 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
        const glm::dvec3 across = glm::cross(normal, glm::dvec3(unit_or(along_u[vertex], {})));
        const glm::dvec3 bitangent = glm::length(across) > 1e-3 ? across : glm::cross(normal, axis);
        // In glTF the bitangent points up the picture, where V falls.
        tile.tangents[vertex] = {unit_or(glm::cross(bitangent, normal), axis),
                                 glm::dot(bitangent, along_v[vertex]) > 0.0 ? -1.0F : 1.0F};
    }
}

// Makes one tile. Its vertices are the different pairs of a wedge and a normal, in the order of the
// wedges.
class TileBuilder {
public:
    TileBuilder(const PolygonMesh& mesh, MeshPart part) : mesh_(mesh), part_(std::move(part)) {}

    // `normals` has what the faces give each corner, or is empty.
    void add(const Face& face, std::span<const Triangle> triangles,
             std::span<const glm::vec3> normals) {
        const std::uint32_t first = count_of(uses_);
        for (std::size_t place = 0; place < face.corners.size(); ++place) {
            const Corner& corner = face.corners[place];
            const Wedge& wedge = mesh_.wedges[corner.wedge];
            const bool is_stored = wedge.normal != glm::vec3(0.0F);
            const glm::vec3 made = normals.empty() ? glm::vec3(0, 1, 0) : normals[place];
            uses_.push_back({corner, is_stored ? wedge.normal : made, count_of(uses_)});
            part_.has_normals |= is_stored || !corner.is_hard || face.corners.size() > 3;
            part_.has_uv0 |= wedge.uv0 != glm::vec2(0.0F);
            part_.has_uv1 |= wedge.uv1 != glm::vec2(0.0F);
            part_.has_colors |= wedge.color != glm::vec4(1.0F);
            morphs_normals_ |= !wedge.morph_normals.empty();
            morphs_tangents_ |= part_.has_tangents && !wedge.morph_tangents.empty();
        }
        for (const Triangle& triangle : triangles) {
            for (const std::uint32_t place : triangle) {
                tile_.indices.push_back(first + place);
            }
        }
    }

    void finish(const TileOptions& options, bool is_bound, bool is_mirrored, TiledMesh& result) {
        if (uses_.empty()) {
            return;
        }
        part_.has_normals |= part_.has_tangents;
        for (const std::string& name : mesh_.morph_names) {
            tile_.morph_targets.push_back({.name = name});
        }
        // A mirror's images stay in the order of their faces, which reopening does not change.
        const auto own = static_cast<std::ptrdiff_t>(uses_.size() / (is_mirrored ? 2 : 1));
        std::sort(uses_.begin(), uses_.begin() + own, [](const Use& a, const Use& b) {
            return std::pair(a.corner.wedge, a.number) < std::pair(b.corner.wedge, b.number);
        });
        Indices numbers(uses_.size());
        Indices latest(mesh_.wedges.size(), no_index);  // The vertices of each wedge are chained.
        Indices earlier;
        for (const Use& use : uses_) {
            std::uint32_t number = latest[use.corner.wedge];
            while (number != no_index && part_.has_normals && tile_.normals[number] != use.normal) {
                number = earlier[number];
            }
            if (number == no_index) {
                number = count_of(tile_.positions);
                earlier.push_back(std::exchange(latest[use.corner.wedge], number));
                add_vertex(use, is_bound);
            }
            numbers[use.number] = number;
        }
        for (std::uint32_t& index : tile_.indices) {
            index = numbers[index];
        }
        if (part_.has_tangents) {
            fill_in_tangents(tile_);
        }
        tile_.material = number_of(part_.material, options.materials);
        for (const xgame::Object material : part_.variant_materials) {
            tile_.variant_materials.push_back(number_of(material, options.materials));
        }
        result.tiles.push_back(std::move(tile_));
    }

private:
    struct Use {
        Corner corner;
        glm::vec3 normal;
        std::uint32_t number;
    };

    void add_vertex(const Use& use, bool is_bound) {
        const MeshVertex& vertex = mesh_.vertices[use.corner.vertex];
        const Wedge& wedge = mesh_.wedges[use.corner.wedge];
        const auto add_if = [](bool is_wanted, auto& array, const auto& value) {
            if (is_wanted) {
                array.push_back(value);
            }
        };
        const glm::vec3 zero(0.0F);
        const auto& [bones, amounts] = vertex.weights;
        tile_.positions.push_back(wedge.gap == zero ? vertex.position
                                                    : vertex.position + wedge.gap);
        add_if(part_.has_normals, tile_.normals, use.normal);
        add_if(part_.has_uv0 || part_.has_uv1, tile_.uv0, wedge.uv0);
        add_if(part_.has_uv1, tile_.uv1, wedge.uv1);
        add_if(part_.has_colors, tile_.colors, wedge.color);
        add_if(part_.has_tangents, tile_.tangents, wedge.tangent);
        add_if(is_bound, tile_.influences,
               amounts == glm::vec4(0.0F) ? xanim::Influence{} : xanim::Influence{bones, amounts});
        for (std::size_t morph = 0; morph < vertex.morphs.size(); ++morph) {
            xgfx::MorphTarget& target = tile_.morph_targets[morph];
            target.positions.push_back(vertex.morphs[morph]);
            add_if(morphs_normals_ && part_.has_normals, target.normals,
                   wedge.morph_normals.empty() ? zero : wedge.morph_normals[morph]);
            add_if(morphs_tangents_, target.tangents,
                   wedge.morph_tangents.empty() ? zero : wedge.morph_tangents[morph]);
        }
    }

    const PolygonMesh& mesh_;
    MeshPart part_;
    bool morphs_normals_ = false;
    bool morphs_tangents_ = false;
    std::vector<Use> uses_;
    xgfx::Tile tile_;
};

// A face's image is cut along the same diagonals as the face.
void triangulate_image(const PolygonMesh& half, const Face& face,
                       std::vector<Triangle>& triangles) {
    triangulate(half, face, triangles);
    const std::uint32_t count = count_of(face.corners);
    for (Triangle& at : triangles) {
        at = {(count - at[0]) % count, (count - at[2]) % count, (count - at[1]) % count};
    }
}

// Says whether `from_tiles` could not tell the mesh from its tiles alone.
bool needs_recipe(const PolygonMesh& mesh) {
    return mesh.mirror || std::ranges::any_of(mesh.faces, [&mesh](const Face& face) {
               return face.corners.size() > 3 ||
                      std::ranges::any_of(face.corners, [&](const Corner& corner) {
                          return mesh.parts[face.part].has_normals &&
                                 mesh.wedges[corner.wedge].normal == glm::vec3(0.0F);
                      });
           });
}

}  // namespace

TiledMesh to_tiles(const PolygonMesh& mesh, const TileOptions& options) {
    const xcore::ProfileScope scope("mesh to tiles");
    const PolygonMesh expanded =
        mesh.mirror ? expand_mirror(mesh, options.mirrored_bones) : PolygonMesh();
    const PolygonMesh& whole = mesh.mirror ? expanded : mesh;
    const bool lacks_normals = std::ranges::any_of(
        whole.wedges, [](const Wedge& wedge) { return wedge.normal == glm::vec3(0.0F); });
    const std::vector<glm::vec3> normals =
        lacks_normals ? corner_normals(whole) : std::vector<glm::vec3>();

    std::vector<TileBuilder> builders;
    builders.reserve(whole.parts.size());
    for (const MeshPart& part : whole.parts) {
        builders.emplace_back(whole, part);
    }
    std::span<const glm::vec3> unused = normals;
    std::vector<Triangle> triangles;
    for (std::size_t index = 0; index < whole.faces.size(); ++index) {
        const Face& face = whole.faces[index];
        triangles.clear();
        if (index < mesh.faces.size()) {
            triangulate(mesh, face, triangles);
        } else {
            triangulate_image(mesh, mesh.faces[index - mesh.faces.size()], triangles);
        }
        builders[face.part].add(face, triangles, unused);
        unused = unused.subspan(lacks_normals ? face.corners.size() : 0);
    }
    for (const Face& sliver : whole.slivers) {
        builders[sliver.part].add(sliver, std::array<Triangle, 1>{{{0, 1, 2}}}, {});
    }

    const bool is_bound = std::ranges::any_of(whole.vertices, [](const MeshVertex& vertex) {
        return vertex.weights.amounts != glm::vec4(0.0F);
    });
    TiledMesh result;
    for (TileBuilder& builder : builders) {
        builder.finish(options, is_bound, mesh.mirror, result);
    }
    if (needs_recipe(mesh)) {
        result.recipe = write_recipe(mesh, result.tiles);
    }
    return result;
}

}  // namespace xeditor
