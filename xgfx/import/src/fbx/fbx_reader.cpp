#include "fbx/fbx_reader.hpp"

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include "fbx/fbx.hpp"

#include <utility>

namespace xgfx::importing {
namespace fbx {
namespace {

// Parents come first. A node without a parent hangs on the root, and one with several is copied.
std::vector<SourceNode> list_nodes(const Document& document) {
    constexpr double bytes_of_a_node = 1536.0;  // With all that a model and a scene make of it.
    std::vector<const Object*> objects;
    for (const Object& object : document.objects()) {
        if (object.kind() == "Model") {
            objects.push_back(&object);
        }
    }
    Hierarchy children(objects.size());
    std::vector<bool> has_parent(objects.size());
    for (std::size_t parent = 0; parent < objects.size(); ++parent) {
        for (const Object* child : objects[parent]->parts("Model")) {
            children[parent].push_back(std::ranges::lower_bound(objects, child) - objects.begin());
            has_parent[children[parent].back()] = true;
        }
    }
    for (std::size_t node = 1; node < objects.size(); ++node) {
        if (!has_parent[node]) {
            children.front().push_back(node);
        }
    }
    const std::size_t count = check_hierarchy(children, 1);
    document.job().budget().spend(static_cast<double>(count) * bytes_of_a_node, "nodes");

    std::vector<SourceNode> nodes{{objects.front()}};
    std::vector<std::size_t> originals{0};
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const std::size_t child : children[originals[node]]) {
            nodes.push_back({objects[child], static_cast<int>(node)});
            originals.push_back(child);
        }
    }
    return nodes;
}

void add_extra(const Document& document, const Record& property, Extras& extras) {
    constexpr std::size_t first = Object::first_value;
    // 3ds Max keeps all that the artist typed in one string.
    const std::string key =
        property.text(0) == "UDP3DSMAX" ? "UserProperties" : document.unescaped(property.text(0));
    const std::string type = xcore::to_lower(property.text(1));
    const double number = property.number(0.0, first);
    document.job().budget().spend(
        4.0 * static_cast<double>(128 + key.size() + property.text(first).size()), "properties");
    if (!property.text(first).empty()) {
        extras[key] = document.unescaped(property.text(first));
    } else if (!property.has(first, Value::Kind::number) || type == "blob") {
        return;
    } else if (type == "bool") {
        extras[key] = number != 0.0;
    } else if (type == "ktime") {
        extras[key] = number / document.ticks_per_second();
    } else if (type.starts_with("vector") || type.starts_with("color")) {
        for (std::size_t axis = 0; axis < 4 && property.has(first + axis, Value::Kind::number);
             ++axis) {
            extras[xcore::concat(key, ".", axis)] = property.number(0.0, first + axis);
        }
    } else {
        extras[key] = number;
    }
}

// The flag U marks what the user added. Exporters also mark some of their own bookkeeping so, and
// most of that has the flag H, for hidden.
Extras read_extras(const Document& document, const Object& node) {
    Extras extras;
    for (const Record& property : node.properties()) {
        const std::string_view name = property.text(0);
        const std::string_view flags = property.text(3);
        if (flags.find('U') != std::string_view::npos &&
            flags.find('H') == std::string_view::npos && name != "currentUVSet" &&
            name != "lockInfluenceWeights") {
            add_extra(document, property, extras);
        }
    }
    return extras;
}

// A clip cannot show a node, so one that a take would show starts out shown.
bool has_visibility(const Object& node, std::span<const Take> takes) {
    const auto blinks = [&node](const Take& take) { return take.varies(node, "Visibility"); };
    return node.number("Visibility", 1.0) != 0.0 || std::ranges::any_of(takes, blinks);
}

// Hiding one of our nodes hides all below it. In FBX, "Show" holds for the node alone, and so does
// "Visibility" in Blender and wherever a child does not inherit it. So a hidden node above
// something that shows stays visible, and hands its own mesh to a hidden child.
void hide_nodes(const Document& document, std::span<const SourceNode> nodes,
                std::span<const Take> takes, ModelDesc& model) {
    std::vector<bool> passes_on(nodes.size(), true);
    std::vector<bool> shows(nodes.size(), true);
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        const auto& [object, parent] = nodes[node];
        const bool inherits =
            !document.is_from_blender() && object->number("Visibility Inheritance", 1.0) != 0.0;
        const bool is_visible = has_visibility(*object, takes);
        model.nodes[node].visible = is_visible && object->number("Show", 1.0) != 0.0;
        passes_on[node] = is_visible && (passes_on[parent] || !inherits);
        shows[node] = passes_on[node] && model.nodes[node].visible;
    }
    std::vector<bool> is_needed(nodes.size());
    for (std::size_t node = nodes.size() - 1; node > 0; --node) {
        const bool has_content = model.nodes[node].mesh >= 0 ||
                                 !nodes[node].object->parts("NodeAttribute", "Light").empty();
        if (is_needed[node] || (shows[node] && has_content)) {
            is_needed[node] = true;
            is_needed[nodes[node].parent] = true;
        }
    }
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        ModelNode& target = model.nodes[node];
        if (is_needed[nodes[node].parent]) {
            target.visible = is_needed[node] || shows[node];
        }
        if (is_needed[node] && !shows[node] && target.mesh >= 0) {
            model.nodes.push_back({.parent = static_cast<int>(node),
                                   .mesh = std::exchange(target.mesh, -1),
                                   .skin = std::exchange(target.skin, -1),
                                   .morph_weights = std::exchange(target.morph_weights, {}),
                                   .visible = false});
        }
    }
}

// A file names its axes, and counts in multiples of a centimetre. The root turns it to our axes.
void read_axes_and_unit(const Document& document, Reading& reading) {
    const Object settings{&document.records().child("GlobalSettings")};
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    xcore::Affine matrix;
    for (int row = 0; row < 3; ++row) {
        const int axis = std::clamp(to_int(settings.number(names.at(row), row)), 0, 2);
        matrix.rows.at(row) = glm::vec4(0.0F);
        matrix.rows.at(row)[axis] =
            settings.number(names.at(row) + "Sign", 1.0) < 0.0 ? -1.0F : 1.0F;
    }
    reading.metres_per_unit = static_cast<float>(settings.number("UnitScaleFactor", 1.0) / 100.0);
    if (!(reading.metres_per_unit > 0.0F) || xcore::determinant(matrix) == 0.0F) {
        xcore::reject("its unit or its axes make no sense");
    }
    reading.desc.nodes.front().transform = xcore::to_transform(matrix);
}

Reading read_document(const Document& document) {
    const std::vector<SourceNode> nodes = list_nodes(document);
    if (nodes.size() == 1) {
        xcore::reject("it holds no mesh and no node");
    }
    const std::vector<Take> takes = read_takes(document);
    Reading reading;
    ModelDesc& model = reading.desc;
    for (const auto& [object, parent] : nodes) {
        document.job().budget().spend(static_cast<double>(object->name.size()), "nodes");
        model.nodes.push_back(
            {.name = object->name, .parent = parent, .extras = read_extras(document, *object)});
    }
    read_axes_and_unit(document, reading);
    const Rig rig(nodes, takes, document.job().budget(), model);
    const MeshLinks links = read_meshes(document, nodes, model);
    hide_nodes(document, nodes, takes, model);
    model.materials = read_materials(document, links.materials);
    for (const Take& take : takes) {
        model.clips.push_back(read_clip(document, take, rig, links, model));
    }
    read_lights(document, nodes, reading);
    return reading;
}

}  // namespace
}  // namespace fbx

bool is_fbx(const ImportJob& job) {
    const std::string_view start = xcore::text_of(job.bytes()).substr(0, 1024);
    return xcore::to_lower(xcore::to_utf8(job.path().extension())) == ".fbx" ||
           start.starts_with(fbx::binary_signature) ||
           start.find("FBXHeaderExtension:") != std::string_view::npos;
}

Reading read_fbx(ImportJob& job) {
    return fbx::read_document(fbx::Document(job));
}

}  // namespace xgfx::importing
