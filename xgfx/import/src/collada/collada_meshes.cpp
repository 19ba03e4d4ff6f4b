// A node instances geometries, either as they are or through a skin, a morph, or a skin of a morph.

#include "collada/collada.hpp"
#include "tile_tools.hpp"

#include <algorithm>

namespace xgfx::importing::collada {
namespace {

// What an `<instance_geometry>` or an `<instance_controller>` stands for.
struct Instance {
    xml_node element;
    xml_node geometry{};
    xml_node skin{};
    xml_node morph{};
};

// The `<instance_material>` for a primitive. A lone one serves even if its symbol is wrong.
xml_node binding_for(xml_node primitive, xml_node instance) {
    const xml_node list = instance.child("bind_material").child("technique_common");
    const xml_node first = list.child("instance_material");
    const xml_node exact = list.find_child_by_attribute("instance_material", "symbol",
                                                        primitive.attribute("material").value());
    return exact.empty() && first.next_sibling("instance_material").empty() ? first : exact;
}

class MeshReader {
public:
    MeshReader(Document& document, const NodeTree& tree, ModelDesc& model)
        : document_(&document), tree_(&tree), model_(&model), materials_(document, model) {
        // Blender instances the geometry itself, and leaves the morph of it in the library.
        for (const xml_node library : document.root().children("library_controllers")) {
            for (const xml_node controller : library.children("controller")) {
                const xml_node morph = controller.child("morph");
                morphs_.try_emplace(document.find("geometry", attribute_of(morph, "source")),
                                    morph);
            }
        }
    }

    void give_to_node(std::size_t index) {
        const auto [entry, is_new] = parts_.try_emplace(tree_->elements()[index]);
        if (is_new) {
            entry->second = read_parts(entry->first);
        }
        for (const Part& part : entry->second) {
            spend(sizeof(ModelNode) + part.weights.size() * sizeof(float), "nodes");
            std::size_t owner = index;
            if (model_->nodes[index].mesh >= 0) {
                owner = model_->nodes.size();
                model_->nodes.push_back({.parent = static_cast<int>(index)});
            }
            ModelNode& node = model_->nodes[owner];
            node.mesh = part.mesh;
            node.skin = part.skin;
            node.morph_weights = part.weights;
            for (const xml_node holder :
                 {part.weight_source, part.weight_source.child("float_array")}) {
                if (!attribute_of(holder, "id").empty()) {
                    morph_owners[attribute_of(holder, "id")].push_back(owner);
                }
            }
        }
    }

    MorphOwners morph_owners;

private:
    // What one of our nodes can hold.
    struct Part {
        int mesh = -1;
        int skin = -1;
        std::vector<float> weights{};
        xml_node weight_source{};
    };

    void spend(std::size_t bytes, std::string_view what) {
        document_->job().budget().spend(static_cast<double>(bytes), what);
    }

    [[nodiscard]] Instance resolve(xml_node element) const {
        Instance instance{element};
        std::string_view url = attribute_of(element, "url");
        const bool is_controller = element.name() == std::string_view("instance_controller");
        for (int level = 0; level < 2 && is_controller; ++level) {
            const xml_node controller = document_->find("controller", url);
            const xml_node skin = controller.child("skin");
            const xml_node step = skin.empty() ? controller.child("morph") : skin;
            if (step.empty() || (level > 0 && !document_->find("geometry", url).empty())) {
                break;
            }
            (skin.empty() ? instance.morph : instance.skin) = step;
            url = attribute_of(step, "source");
        }
        instance.geometry = document_->find("geometry", url);
        if (instance.geometry.empty()) {
            document_->job().warn(xcore::concat("the geometry ", in_quotes(url),
                                                ", which is not in the file, is left out"));
        } else if (instance.morph.empty() && morphs_.contains(instance.geometry)) {
            instance.morph = morphs_.at(instance.geometry);
        }
        return instance;
    }

    // The geometries that do not deform make one mesh together, and each other makes its own.
    std::vector<Part> read_parts(xml_node node) {
        std::vector<Instance> rigid;
        std::vector<Part> parts;
        for (const xml_node child : node.children()) {
            const std::string_view kind = child.name();
            if (kind != "instance_geometry" && kind != "instance_controller") {
                continue;
            }
            const Instance instance = resolve(child);
            if (!instance.geometry.empty() && instance.skin.empty() && instance.morph.empty()) {
                rigid.push_back(instance);
            } else if (!instance.geometry.empty()) {
                parts.push_back(read_deformed(instance));
            }
        }
        parts.insert(parts.begin(), Part{.mesh = mesh_of(rigid)});
        std::erase_if(parts, [](const Part& part) { return part.mesh < 0; });
        return parts;
    }

    Part read_deformed(const Instance& instance) {
        Part part{.mesh = mesh_of({&instance, 1})};
        if (!instance.skin.empty()) {
            part.skin = static_cast<int>(model_->skins.size());
            model_->skins.push_back(read_bones(instance));
        }
        const xml_node targets = instance.morph.child("targets");
        const Table weights = document_->table_of(input_of(targets, "MORPH_WEIGHT"));
        part.weight_source = document_->source_of(input_of(targets, "MORPH_WEIGHT"));
        part.weights.resize(document_->names_of(input_of(targets, "MORPH_TARGET")).size());
        for (std::size_t target = 0; target < std::min(weights.rows, part.weights.size());
             ++target) {
            part.weights[target] = weights.at(target);
        }
        return part;
    }

    // Nodes share a mesh if it has the same primitives, controllers and materials. -1 if it is
    // empty.
    int mesh_of(std::span<const Instance> instances) {
        std::vector<xml_node> key;
        for (const Instance& instance : instances) {
            for (const xml_node primitive : primitives_of(instance.geometry, document_->job())) {
                const xml_node binding = binding_for(primitive, instance.element);
                spend(sizeof(Tile), "meshes");
                key.insert(key.end(),
                           {primitive, instance.skin, instance.morph,
                            document_->find("material", attribute_of(binding, "target"))});
            }
        }
        const auto [entry, is_new] = meshes_.try_emplace(std::move(key), -1);
        MeshDesc mesh;
        for (const Instance& instance : is_new ? instances : instances.first(0)) {
            xcore::with_context(
                xcore::concat("the geometry ", in_quotes(attribute_of(instance.geometry, "id"))),
                [&] { add_tiles(instance, mesh); });
        }
        if (!mesh.tiles.empty()) {
            entry->second = static_cast<int>(model_->meshes.size());
            model_->meshes.push_back(std::move(mesh));
        }
        return entry->second;
    }

    void add_tiles(const Instance& instance, MeshDesc& mesh) {
        const std::vector<xanim::Influence> influences = read_influences(instance.skin);
        const std::vector<xml_node> elements = primitives_of(instance.geometry, document_->job());
        for (std::size_t index = 0; index < elements.size(); ++index) {
            Primitive primitive = read_primitive(*document_, elements[index]);
            Tile& tile = primitive.tile;
            if (tile.indices.empty()) {
                continue;
            }
            for (std::size_t vertex = 0; vertex < primitive.points.size() && !instance.skin.empty();
                 ++vertex) {
                if (primitive.points[vertex] >= influences.size()) {
                    xcore::reject("its skin has weights for only ", influences.size(), " vertices");
                }
                tile.influences.push_back(influences[primitive.points[vertex]]);
            }
            add_morph_targets(instance.morph, index, primitive);
            tile.material =
                materials_.number_of(binding_for(elements[index], instance.element), primitive);
            weld_vertices(tile);
            mesh.tiles.push_back(std::move(tile));
        }
    }

    // A target is a geometry with the same points. Its normals count if it has the same faces too.
    void add_morph_targets(xml_node morph, std::size_t index, Primitive& base) {
        const bool is_relative = attribute_of(morph, "method") == "RELATIVE";
        const auto moves = [is_relative](std::vector<glm::vec3> shape, const auto& rest) {
            for (std::size_t vertex = 0; vertex < shape.size() && !is_relative; ++vertex) {
                shape[vertex] -= rest[vertex];
            }
            return shape;
        };
        for (const std::string_view id :
             document_->names_of(input_of(morph.child("targets"), "MORPH_TARGET"))) {
            const xml_node geometry = document_->require("geometry", id);
            const std::string_view name = attribute_of(geometry, "name");
            spend(base.points.size() * 2 * sizeof(glm::vec3) + name.size(), "vertices");
            const Table table =
                document_->table_of(input_of(geometry.child("mesh").child("vertices"), "POSITION"));
            std::vector<glm::vec3> positions(base.points.size());
            std::ranges::transform(base.points, positions.begin(), [&table](std::uint32_t point) {
                return table.vector_at(point);
            });
            MorphTarget target{.positions = moves(std::move(positions), base.tile.positions),
                               .name = as_utf8(name.empty() ? id : name)};
            const std::vector<xml_node> elements = primitives_of(geometry, document_->job());
            if (index < elements.size() && !base.tile.normals.empty()) {
                if (Primitive shape = read_primitive(*document_, elements[index]);
                    shape.points == base.points) {
                    target.normals = moves(std::move(shape.tile.normals), base.tile.normals);
                }
            }
            base.tile.morph_targets.push_back(std::move(target));
        }
    }

    // By point. The bone after the file's own is for joint -1, and for points without a weight.
    std::vector<xanim::Influence> read_influences(xml_node skin) {
        const xml_node weights = skin.child("vertex_weights");
        const std::size_t joints =
            document_->names_of(input_of(skin.child("joints"), "JOINT")).size();
        const xml_node weight_input = input_of(weights, "WEIGHT");
        const Table table = document_->table_of(weight_input);
        const std::uint64_t joint_offset = input_of(weights, "JOINT").attribute("offset").as_uint();
        const std::uint64_t weight_offset = weight_input.attribute("offset").as_uint();
        const std::uint64_t stride = std::max(joint_offset, weight_offset) + 1;
        const std::vector<int> counts = integers_in(weights.child("vcount"));
        const std::vector<int> pairs = integers_in(weights.child("v"));
        spend((counts.size() + pairs.size()) * sizeof(xanim::Influence), "bone weights");

        WeightCollector collector(counts.size());
        std::size_t next = 0;
        for (std::size_t point = 0; point < counts.size(); ++point) {
            float sum = 0.0F;
            for (int pair = 0; pair < counts[point]; ++pair, next += stride) {
                if (next + stride > pairs.size()) {
                    xcore::reject("its skin claims more weights than it has");
                }
                const int joint = pairs[next + joint_offset];
                if (joint >= static_cast<int>(joints)) {
                    xcore::reject("its skin uses joint ", joint, ", but has ", joints);
                }
                const float weight = table.at(static_cast<unsigned>(pairs[next + weight_offset]));
                collector.add(point, joint < 0 ? joints : static_cast<std::size_t>(joint), weight);
                sum += std::max(weight, 0.0F);
            }
            collector.add(point, joints, sum > 0.0F ? 0.0F : 1.0F);
        }
        return collector.finish(document_->job());
    }

    std::vector<xanim::Bone> read_bones(const Instance& instance) {
        std::vector<std::size_t> skeletons;
        for (const xml_node skeleton : instance.element.children("skeleton")) {
            const std::string_view url = text_in(skeleton);
            if (const auto roots = tree_->with_id(url.substr(url.find('#') + 1)); !roots.empty()) {
                skeletons.push_back(roots.front());
            }
        }
        std::array<float, 16> values{};
        const std::vector<float> stated = floats_in(instance.skin.child("bind_shape_matrix"));
        std::copy_n(stated.begin(), std::min(stated.size(), values.size()), values.begin());
        const xcore::Affine bind_shape = stated.empty() ? xcore::Affine() : matrix_of(values);

        const xml_node joints = instance.skin.child("joints");
        const Table binds = document_->table_of(input_of(joints, "INV_BIND_MATRIX"));
        std::vector<xanim::Bone> bones;
        for (const std::string_view name : document_->names_of(input_of(joints, "JOINT"))) {
            for (std::size_t column = 0; column < values.size(); ++column) {
                values.at(column) = binds.at(bones.size(), column);
            }
            const std::optional<std::size_t> node = tree_->find_joint(name, skeletons);
            if (!node) {
                document_->job().warn(xcore::concat("the joint ", in_quotes(name),
                                                    " is not among the nodes, so it stays still"));
            }
            bones.push_back({node.value_or(0), node ? matrix_of(values) * bind_shape : bind_shape});
        }
        bones.push_back({0, bind_shape});
        return bones;
    }

    Document* document_;
    const NodeTree* tree_;
    ModelDesc* model_;
    MaterialReader materials_;
    std::map<xml_node, xml_node> morphs_;  // By their geometry.
    std::map<xml_node, std::vector<Part>> parts_;
    std::map<std::vector<xml_node>, int> meshes_;
};

}  // namespace

MorphOwners read_meshes(Document& document, const NodeTree& tree, ModelDesc& model) {
    MeshReader reader(document, tree, model);
    for (std::size_t index = 0; index < tree.elements().size(); ++index) {
        reader.give_to_node(index);
    }
    return std::move(reader.morph_owners);
}

}  // namespace xgfx::importing::collada
