#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

using xcore::concat;
using xcore::reject;

// Here the editor keeps such things as a bone's tip, which are none of the artist's properties.
constexpr std::string_view editors_key = "xengine_editor";

void add_extras(const Json& value, const std::string& key, Extras& extras, Budget& budget) {
    budget.spend(static_cast<double>(key.size()), "extras");  // Each repeats those above it.
    if (value.is_boolean()) {
        extras[key] = value.get<bool>();
    } else if (value.is_number()) {
        extras[key] = value.get<double>();
    } else if (value.is_string()) {
        extras[key] = value.get<std::string>();
    } else {
        for (const auto& entry : value.items()) {
            if (!key.empty() || entry.key() != editors_key) {
                add_extras(entry.value(), concat(key, key.empty() ? "" : ".", entry.key()), extras,
                           budget);
            }
        }
    }
}

// Blender has custom properties on an object's data too, which its linked duplicates share.
void add_shared_extras(const Json& owner, Extras& extras, Budget& budget) {
    const Json& stated = member(owner, "extras");
    if (!stated.is_object()) {
        return;
    }
    Extras shared;
    for (const auto& entry : stated.items()) {
        if (entry.key() != "targetNames" && entry.key() != editors_key) {
            add_extras(entry.value(), entry.key(), shared, budget);
        }
    }
    for (const auto& [name, value] : shared) {
        const auto* text = std::get_if<std::string>(&value);
        budget.spend(static_cast<double>(128 + (text != nullptr ? text->size() : 0)), "extras");
    }
    extras.merge(shared);
}

glm::quat as_rotation(const glm::vec4& xyzw) {
    return {xyzw.w, glm::vec3(xyzw)};
}

xcore::Transform transform_of(const Json& node, ImportJob& job) {
    if (!list(node, "matrix").empty()) {
        return job.transform_from(xcore::to_affine(vector_or(node, "matrix", glm::mat4(1.0F))),
                                  text_or(node, "name"));
    }
    return {vector_or(node, "translation", glm::vec3(0.0F)),
            as_rotation(vector_or(node, "rotation", glm::vec4(0, 0, 0, 1))),
            vector_or(node, "scale", glm::vec3(1.0F))};
}

ModelNode read_node(File& file, const Json& node, const std::vector<LightDesc>& lights) {
    ModelNode result{.name = std::string(text_or(node, "name")),
                     .transform = transform_of(node, file.job()),
                     .mesh = whole_or(node, "mesh", -1),
                     .skin = whole_or(node, "skin", -1),
                     .visible = flag_or(extension(node, "KHR_node_visibility"), "visible", true)};
    Budget& budget = file.job().budget();
    add_extras(member(node, "extras"), "", result.extras, budget);
    if (result.mesh >= 0) {
        const Json& mesh = file.item("meshes", result.mesh, "mesh");
        add_shared_extras(mesh, result.extras, budget);
        result.morph_weights = numbers(list(node, "weights").empty() ? mesh : node, "weights");
    }
    if (const int light = whole_or(extension(node, "KHR_lights_punctual"), "light", -1);
        light >= 0) {
        result.light = element(lights, light, "light");
        add_shared_extras(list(extension(file.root(), "KHR_lights_punctual"), "lights")[light],
                          result.extras, budget);
    }
    return result;
}

Hierarchy read_hierarchy(std::span<const Json> nodes) {
    Hierarchy children(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const Json& stated : list(nodes[node], "children")) {
            const int child = as_whole(stated, "children");
            element(nodes, child, "the child node");
            children[node].push_back(child);
        }
    }
    check_hierarchy(children);
    return children;
}

void link_parents(const Hierarchy& children, std::vector<ModelNode>& nodes) {
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const std::size_t child : children[parent]) {
            if (nodes[child].parent >= 0) {
                reject("node ", child,
                       " has two parents, so the nodes form a cycle or are not a tree");
            }
            nodes[child].parent = static_cast<int>(parent);
        }
    }
}

std::vector<bool> find_main_scene(File& file, const Hierarchy& children) {
    const bool has_scenes = !list(file.root(), "scenes").empty();
    std::vector<bool> in_scene(children.size(), !has_scenes);
    if (!has_scenes) {
        return in_scene;
    }
    std::vector<int> waiting =
        wholes(file.item("scenes", whole_or(file.root(), "scene", 0), "scene"), "nodes");
    while (!waiting.empty()) {
        const int index = waiting.back();
        waiting.pop_back();
        const std::vector<std::size_t>& below = element(children, index, "node");
        if (!in_scene[index]) {
            in_scene[index] = true;
            for (const std::size_t child : below) {
                waiting.push_back(static_cast<int>(child));
            }
        }
    }
    return in_scene;
}

// The picture's shape is the window's, so a camera's aspect ratio and width are not read.
Camera read_lens(const Json& stated) {
    Camera camera;
    const bool is_flat = text_or(stated, "type") == "orthographic";
    const Json& lens = member(stated, is_flat ? "orthographic" : "perspective");
    if (is_flat) {
        camera.projection = Projection::orthographic;
        camera.height = 2.0F * std::abs(number_or(lens, "ymag", 0.0F));
    } else {
        camera.field_of_view = number_or(lens, "yfov", 0.0F);
    }
    camera.near_plane = number_or(lens, "znear", camera.near_plane);
    // Without a far plane it sees without end. Past this, a depth buffer tells little apart.
    camera.far_plane = member(lens, "zfar").is_null()
                           ? std::max(1e5F * camera.near_plane, camera.far_plane)
                           : number_or(lens, "zfar", 0.0F);
    static_cast<void>(camera.frustum(1.0F));  // It throws if there is no picture.
    return camera;
}

// They come in the order of the file's cameras, which is how other programs number them.
std::vector<ModelCamera> read_cameras(File& file, const std::vector<bool>& in_scene) {
    const std::span<const Json> nodes = list(file.root(), "nodes");
    std::multimap<int, std::size_t> carriers;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (const int index = whole_or(nodes[node], "camera", -1); index >= 0 && in_scene[node]) {
            carriers.emplace(index, node);
        }
    }
    std::vector<ModelCamera> cameras;
    for (const auto& [index, node] : carriers) {
        const std::string_view name = text_or(file.item("cameras", index, "camera"), "name");
        file.job().budget().spend(static_cast<double>(name.size()), "cameras");
        try {
            cameras.push_back(
                {std::string(name), node, read_lens(file.item("cameras", index, "camera"))});
        } catch (const xcore::Error& error) {
            file.job().warn(concat("camera ", index, " is left out: ", error.what()));
        }
    }
    return cameras;
}

// Gives the transforms of EXT_mesh_gpu_instancing. `room` is how many more nodes there may be.
std::vector<xcore::Transform> read_instances(File& file, const Json& attributes, std::size_t room,
                                             double bytes_each) {
    std::size_t count = 0;
    for (const auto& entry : attributes.items()) {
        count = std::max(count, Accessor(file, as_whole(entry.value(), entry.key())).count());
    }
    if (count > room) {
        xcore::fail(xcore::ErrorCode::too_large, "it has more than ", max_nodes, " nodes");
    }
    file.job().budget().spend(static_cast<double>(count) * bytes_each, "instances");

    const auto read = [&]<typename T>(const char* name, const T& fallback) {
        const int index = whole_or(attributes, name, -1);
        std::vector<T> values =
            index >= 0 ? Accessor(file, index).as<T>() : std::vector(count, fallback);
        if (values.size() != count) {
            reject("its ", name, " is for ", values.size(), " instances, but it has ", count);
        }
        return values;
    };
    const auto positions = read("TRANSLATION", glm::vec3(0.0F));
    const auto rotations = read("ROTATION", glm::vec4(0, 0, 0, 1));
    const auto scales = read("SCALE", glm::vec3(1.0F));
    std::vector<xcore::Transform> transforms(count);
    for (std::size_t index = 0; index < count; ++index) {
        transforms[index] = {positions[index], as_rotation(rotations[index]), scales[index]};
    }
    return transforms;
}

// Moves a node's mesh to one unnamed child for each instance. A scene draws those together.
std::vector<int> add_instances(File& file, const Json& attributes, int parent,
                               std::vector<ModelNode>& nodes) {
    ModelNode copy{.parent = parent,
                   .mesh = std::exchange(nodes[parent].mesh, -1),
                   .morph_weights = nodes[parent].morph_weights};
    std::size_t morphs = copy.morph_weights.size();
    for (const Json& primitive : list(file.item("meshes", copy.mesh, "mesh"), "primitives")) {
        morphs = std::max(morphs, list(primitive, "targets").size());
    }
    const auto bytes_each =
        static_cast<double>(3 * sizeof(ModelNode) + morphs * sizeof(xanim::Channel));
    std::vector<int> copies;
    for (const xcore::Transform& transform :
         read_instances(file, attributes, max_nodes - nodes.size(), bytes_each)) {
        copy.transform = transform;
        copies.push_back(static_cast<int>(nodes.size()));
        nodes.push_back(copy);
    }
    return copies;
}

}  // namespace

Copies read_nodes(File& file, ModelDesc& model) {
    const std::span<const Json> stated = list(file.root(), "nodes");
    const Hierarchy children = read_hierarchy(stated);
    const std::vector<LightDesc> lights = read_lights(file.root());
    model.nodes =
        read_each(stated, "node", [&](const Json& node) { return read_node(file, node, lights); });
    link_parents(children, model.nodes);

    const std::vector<bool> in_scene = find_main_scene(file, children);
    model.cameras = read_cameras(file, in_scene);
    Copies copies;
    for (int node = 0; node < std::ssize(stated); ++node) {
        // The nodes of other scenes stay, since bones may be among them, but they show nothing.
        if (!in_scene[node]) {
            model.nodes[node].mesh = -1;
            model.nodes[node].light.reset();
        }
        const Json& instances =
            member(extension(stated[node], "EXT_mesh_gpu_instancing"), "attributes");
        if (model.nodes[node].mesh < 0 || instances.empty()) {
            continue;
        }
        if (model.nodes[node].skin >= 0) {
            file.job().warn("the EXT_mesh_gpu_instancing of a skinned mesh is left out");
        } else {
            copies[node] = xcore::with_context(concat("node ", node), [&] {
                return add_instances(file, instances, node, model.nodes);
            });
        }
    }
    return copies;
}

}  // namespace xgfx::importing::gltf
