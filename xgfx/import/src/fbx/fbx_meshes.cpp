// Joins a node's geometry, deformers and materials into a mesh.

#include <xcore/error.hpp>

#include "fbx/fbx.hpp"
#include "fbx/fbx_faces.hpp"
#include "tile_tools.hpp"

namespace xgfx::importing::fbx {
namespace {

template <typename T>
std::vector<T> for_vertices(const std::vector<T>& by_point, std::span<const std::uint32_t> points) {
    std::vector<T> by_vertex(by_point.empty() ? 0 : points.size());
    for (std::size_t vertex = 0; vertex < by_vertex.size(); ++vertex) {
        by_vertex[vertex] = by_point[points[vertex]];
    }
    return by_vertex;
}

// Most shapes leave most tiles alone, and those then need no array.
std::vector<glm::vec3> moves_of_vertices(const std::vector<glm::vec3>& by_point,
                                         std::span<const std::uint32_t> points, const Tile& tile,
                                         Budget& budget) {
    const auto is_still = [&](std::uint32_t point) { return by_point[point] == glm::vec3(0.0F); };
    if (by_point.empty() || std::ranges::all_of(points, is_still)) {
        return {};
    }
    // Flat faces will each get vertices of their own.
    const std::size_t vertices = tile.normals.empty() ? tile.indices.size() : points.size();
    budget.spend(static_cast<double>(vertices) * sizeof(glm::vec3), "blend shapes");
    return for_vertices(by_point, points);
}

void add_morph_target(MorphTarget shape, const MeshOffset& offset, Budget& budget, Faces& faces) {
    for (glm::vec3& move : shape.positions) {
        move = xcore::transform_vector(offset.matrix(), move);
    }
    for (glm::vec3& turn : shape.normals) {
        turn = offset.normal(turn);
    }
    for (std::size_t index = 0; index < faces.tiles.size(); ++index) {
        Tile& tile = faces.tiles[index];
        const std::vector<std::uint32_t>& points = faces.tile_points[index];
        budget.spend(static_cast<double>(sizeof(MorphTarget) + shape.name.size()), "blend shapes");
        tile.morph_targets.push_back({moves_of_vertices(shape.positions, points, tile, budget),
                                      tile.normals.empty()
                                          ? std::vector<glm::vec3>()
                                          : moves_of_vertices(shape.normals, points, tile, budget),
                                      shape.name});
    }
}

std::vector<float> rest_weights(std::span<const ShapeChannel> channels) {
    std::vector<float> weights;
    for (const ShapeChannel& channel : channels) {
        for (std::size_t stop = 0; stop < channel.stops.size(); ++stop) {
            if (channel.stops[stop].shape != nullptr) {
                weights.push_back(static_cast<float>(channel.weight(stop, channel.rest_percent)));
            }
        }
    }
    return weights;
}

class MeshBuilder {
public:
    MeshBuilder(const Document& document, std::span<const SourceNode> nodes, ModelDesc& model)
        : document_(&document), nodes_(nodes), model_(&model) {
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            node_numbers_.emplace(nodes[node].object, node);
        }
    }

    void give_to_node(std::size_t node, const Object& geometry) {
        const Object& object = *nodes_[node].object;
        const MeshOffset offset(geometric_transform(object));
        const std::vector<const Object*> materials = object.parts("Material");
        const bool is_skinned = !geometry.parts("Deformer", "Skin").empty();
        const auto [entry, is_new] =
            meshes_.try_emplace({&geometry, materials, std::bit_cast<MatrixBits>(offset.matrix()),
                                 is_skinned ? node : 0});
        if (is_new) {
            entry->second = build(node, geometry, offset, materials);
        }
        ModelNode& target = model_->nodes[node];
        target.mesh = entry->second;
        if (const auto found = links.shape_channels.find(target.mesh);
            found != links.shape_channels.end()) {
            target.morph_weights = rest_weights(found->second);
            document_->job().budget().spend(
                static_cast<double>(target.morph_weights.size()) * sizeof(float), "blend shapes");
        }
    }

    MeshLinks links;

private:
    using MatrixBits = std::array<std::uint32_t, 12>;

    // Returns the new mesh's number, or -1 if it would have no faces.
    int build(std::size_t node, const Object& geometry, const MeshOffset& offset,
              std::span<const Object* const> materials) {
        Faces faces = read_faces(*document_, geometry, offset, materials.size());
        if (faces.tiles.empty()) {
            return -1;
        }
        const std::size_t number = model_->meshes.size();
        if (auto channels = read_shape_channels(*document_, geometry); !channels.empty()) {
            add_shapes(channels, offset, faces);
            links.shape_channels.emplace(number, std::move(channels));
        }
        SkinnedPoints skin =
            read_skin(*document_, geometry, faces.point_count, node_numbers_, node);
        if (!skin.bones.empty()) {
            model_->nodes[node].skin = static_cast<int>(model_->skins.size());
            model_->skins.push_back(std::move(skin.bones));
        }
        for (std::size_t index = 0; index < faces.tiles.size(); ++index) {
            Tile& tile = faces.tiles[index];
            tile.influences = for_vertices(skin.influences, faces.tile_points[index]);
            tile.material =
                material_number(materials.empty() ? nullptr : materials[tile.material], geometry);
            weld_vertices(tile);
        }
        model_->meshes.push_back({.tiles = std::move(faces.tiles)});
        return static_cast<int>(number);
    }

    void add_shapes(std::span<const ShapeChannel> channels, const MeshOffset& offset,
                    Faces& faces) const {
        for (const ShapeChannel& channel : channels) {
            for (const ShapeChannel::Stop& stop : channel.stops) {
                if (stop.shape != nullptr) {
                    add_morph_target(
                        read_shape(*document_, channel, *stop.shape, faces.point_count), offset,
                        document_->job().budget(), faces);
                }
            }
        }
    }

    int material_number(const Object* material, const Object& geometry) {
        UsedMaterial used{material};
        for (const Record& record : geometry.record->children) {
            if (record.name == "LayerElementUV") {
                used.uv_sets.push_back(record.child("Name").text());
            }
        }
        // Meshes on which the textures fall on different UV sets each need a material of their own.
        std::vector<std::size_t> variant;
        if (material != nullptr) {
            for (const Link& link : material->sources) {
                variant.push_back(used.uv_set_of(*link.object));
            }
        }
        const std::size_t bytes =
            sizeof(MaterialDesc) + 16 * (variant.size() + used.uv_sets.size());
        const auto [entry, is_new] = material_numbers_.try_emplace(
            {material, std::move(variant)}, static_cast<int>(links.materials.size()));
        if (is_new) {
            document_->job().budget().spend(static_cast<double>(bytes), "materials");
            links.materials.push_back(std::move(used));
        }
        return entry->second;
    }

    const Document* document_;
    std::span<const SourceNode> nodes_;
    ModelDesc* model_;
    std::map<const Object*, std::size_t> node_numbers_;
    // Instances share a mesh if they also have the same materials and offset, and no skin.
    std::map<std::tuple<const Object*, std::vector<const Object*>, MatrixBits, std::size_t>, int>
        meshes_;
    std::map<std::pair<const Object*, std::vector<std::size_t>>, int> material_numbers_;
};

}  // namespace

MeshLinks read_meshes(const Document& document, std::span<const SourceNode> nodes,
                      ModelDesc& model) {
    MeshBuilder builder(document, nodes, model);
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        for (const Object* geometry : nodes[node].object->parts("Geometry")) {
            if (geometry->subkind() == "Mesh" && model.nodes[node].mesh < 0) {
                xcore::with_context(xcore::concat("the mesh of '", model.nodes[node].name, "'"),
                                    [&] { builder.give_to_node(node, *geometry); });
            } else if (geometry->subkind() == "Mesh") {
                document.job().warn("of several meshes on one node, only the first is used");
            } else if (geometry->subkind() == "Line" || geometry->subkind() == "NurbsCurve") {
                document.job().warn("its points and lines are left out");
            } else {
                document.job().warn(xcore::concat("its geometry of the kind '", geometry->subkind(),
                                                  "' is left out; convert it to polygons"));
            }
        }
    }
    return std::move(builder.links);
}

}  // namespace xgfx::importing::fbx
