#include "gltf/gltf.hpp"

namespace xgfx::importing {
namespace {

using gltf::element;
using xcore::concat;
using xcore::reject;

void add_extras(const tinygltf::Value& value, const std::string& key, Extras& extras,
                Budget& budget) {
    budget.spend(static_cast<double>(key.size()), "extras");  // Each repeats those above it.
    const auto below = [&key](const auto& name) {
        return concat(key, key.empty() ? "" : ".", name);
    };
    if (value.IsBool()) {
        extras[key] = value.Get<bool>();
    } else if (value.IsNumber()) {
        extras[key] = value.GetNumberAsDouble();
    } else if (value.IsString()) {
        extras[key] = value.Get<std::string>();
    } else if (value.IsArray()) {
        for (int index = 0; index < static_cast<int>(value.ArrayLen()); ++index) {
            add_extras(value.Get(index), below(index), extras, budget);
        }
    } else if (value.IsObject()) {
        for (const std::string& name : value.Keys()) {
            add_extras(value.Get(name), below(name), extras, budget);
        }
    }
}

xcore::Transform transform_of(const tinygltf::Node& node, ImportJob& job) {
    if (node.matrix.empty()) {
        const glm::vec4 rotation =
            gltf::vector_or(node.rotation, glm::vec4(0, 0, 0, 1), "rotation");
        return {gltf::vector_or(node.translation, glm::vec3(0.0F), "translation"),
                glm::quat(rotation.w, glm::vec3(rotation)),
                gltf::vector_or(node.scale, glm::vec3(1.0F), "scale")};
    }
    if (node.matrix.size() != 16) {
        reject("its matrix has ", node.matrix.size(), " numbers, not 16");
    }
    glm::mat4 matrix;
    for (int index = 0; index < 16; ++index) {
        matrix[index / 4][index % 4] = static_cast<float>(node.matrix[index]);
    }
    return job.transform_from(xcore::to_affine(matrix), node.name);
}

std::optional<LightDesc> light_of(const tinygltf::Node& node,
                                  const std::vector<LightDesc>& lights) {
    const tinygltf::Value& reference = gltf::extension(node.extensions, "KHR_lights_punctual");
    if (!reference.Has("light")) {
        return std::nullopt;
    }
    if (!reference.Get("light").IsInt()) {
        reject("its light is not a whole number");
    }
    return element(lights, reference.Get("light").GetNumberAsInt(), "light");
}

ModelNode read_node(const tinygltf::Model& file, const tinygltf::Node& node,
                    const std::vector<LightDesc>& lights, ImportJob& job) {
    ModelNode result{.name = node.name,
                     .transform = transform_of(node, job),
                     .mesh = node.mesh,
                     .skin = node.skin,
                     .light = light_of(node, lights)};
    if (node.mesh >= 0) {
        const tinygltf::Mesh& mesh = element(file.meshes, node.mesh, "mesh");
        for (const double weight : node.weights.empty() ? mesh.weights : node.weights) {
            result.morph_weights.push_back(static_cast<float>(weight));
        }
    }
    add_extras(node.extras, "", result.extras, job.budget());
    if (const auto& visibility = gltf::extension(node.extensions, "KHR_node_visibility");
        visibility.Has("visible")) {
        result.visible = visibility.Get("visible").Get<bool>();
    }
    return result;
}

void link_parents(const tinygltf::Model& file, std::vector<ModelNode>& nodes) {
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const int child : file.nodes[parent].children) {
            if (element(nodes, child, "the child node").parent >= 0) {
                reject("node ", child,
                       " has two parents, so the nodes form a cycle or are not a tree");
            }
            nodes[child].parent = static_cast<int>(parent);
        }
    }
}

// The nodes of other scenes stay, since bones may be among them, but they draw and light nothing.
void show_only_main_scene(const tinygltf::Model& file, std::vector<ModelNode>& nodes) {
    if (file.scenes.empty()) {
        return;
    }
    std::vector<bool> in_scene(nodes.size());
    std::vector<int> waiting = element(file.scenes, std::max(file.defaultScene, 0), "scene").nodes;
    while (!waiting.empty()) {
        const int index = waiting.back();
        waiting.pop_back();
        const std::vector<int>& children = element(file.nodes, index, "node").children;
        if (!in_scene[index]) {
            in_scene[index] = true;
            waiting.insert(waiting.end(), children.begin(), children.end());
        }
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!in_scene[index]) {
            nodes[index].mesh = -1;
            nodes[index].light.reset();
        }
    }
}

std::vector<xanim::Bone> read_skin(const tinygltf::Model& file, const tinygltf::Skin& skin) {
    const auto matrices = skin.inverseBindMatrices >= 0
                              ? gltf::read_as<glm::mat4>(file, skin.inverseBindMatrices)
                              : std::vector(skin.joints.size(), glm::mat4(1.0F));
    if (matrices.size() < skin.joints.size()) {
        reject("it has ", matrices.size(), " inverse bind matrices for ", skin.joints.size(),
               " joints");
    }
    std::vector<xanim::Bone> bones(skin.joints.size());
    for (std::size_t index = 0; index < bones.size(); ++index) {
        bones[index] = {static_cast<std::size_t>(skin.joints[index]),
                        xcore::to_affine(matrices[index])};
    }
    return bones;
}

// Converts each item of a list, and names the one that fails.
template <typename Item, typename Read>
auto read_each(const std::vector<Item>& items, const char* kind, const Read& read) {
    std::vector<decltype(read(items.front()))> results;
    for (const Item& item : items) {
        const std::string name = item.name.empty() ? "" : concat(" ('", item.name, "')");
        results.push_back(xcore::with_context(concat(kind, " ", results.size(), name),
                                              [&] { return read(item); }));
    }
    return results;
}

}  // namespace

Reading read_gltf(ImportJob& job) {
    const tinygltf::Model file = gltf::parse(job);
    gltf::check_sizes(file, job.budget());
    const std::vector<LightDesc> lights = gltf::read_lights(file);
    ModelDesc model;
    model.nodes = read_each(file.nodes, "node",
                            [&](const auto& node) { return read_node(file, node, lights, job); });
    link_parents(file, model.nodes);
    show_only_main_scene(file, model.nodes);
    model.meshes = read_each(file.meshes, "mesh",
                             [&](const auto& mesh) { return gltf::read_mesh(file, mesh, job); });
    model.skins =
        read_each(file.skins, "skin", [&](const auto& skin) { return read_skin(file, skin); });
    model.clips = read_each(file.animations, "animation", [&](const auto& animation) {
        return gltf::read_clip(file, animation, model);
    });
    model.materials = gltf::read_materials(file, job);
    return {std::move(model)};
}

}  // namespace xgfx::importing
