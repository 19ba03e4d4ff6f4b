// For a tool that saves the file again: keeps what the rest of the reader passes over, and names
// what cannot be kept.

#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

xcore::Value note_of(const Json& object, std::initializer_list<const char*> names) {
    xcore::Value note;
    for (const char* name : names) {
        if (const Json& value = member(object, name); !value.empty()) {
            note[name] = xcore::parse_json(value.dump());
        }
    }
    return note;
}

void nest(xcore::Value& note, const char* name, xcore::Value inner) {
    if (!inner.is_null()) {
        note[name] = std::move(inner);
    }
}

// Drops a member of the extras that the description holds, and that the writer makes anew.
void drop_extra(xcore::Value& note, const char* name) {
    xcore::Value* extras = note.find("extras");
    if (extras != nullptr && extras->is_map() && extras->take(name) && extras->as_map().empty()) {
        note.take("extras");
    }
}

std::vector<xcore::Value> notes_of(const Json& root, const char* list_name,
                                   std::initializer_list<const char*> names,
                                   const char* held_extra = nullptr) {
    std::vector<xcore::Value> notes;
    for (const Json& item : list(root, list_name)) {
        notes.push_back(note_of(item, names));
        if (held_extra != nullptr) {
            drop_extra(notes.back(), held_extra);
        }
    }
    return notes;
}

void note_lights_and_cameras(File& file, const ModelDesc& model, GltfNotes& notes) {
    const std::span<const Json> nodes = list(file.root(), "nodes");
    const std::span<const Json> lights =
        list(extension(file.root(), "KHR_lights_punctual"), "lights");
    const auto copy = [&](std::size_t node, const char* name, const Json& item) {
        // Many nodes may name one.
        file.job().budget().spend(64.0 * static_cast<double>(item.dump().size()), "extras");
        nest(notes.nodes[node], name,
             note_of(item, {"name", "extras", "perspective", "orthographic"}));
    };
    std::set<const Json*> used;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (model.nodes[node].light) {
            const Json& light =
                lights[whole(extension(nodes[node], "KHR_lights_punctual"), "light")];
            copy(node, "light", light);
            used.insert(&light);
        }
    }
    if (!used.empty() && lumens_per_watt_to_save(file.root()) != 1.0) {
        xcore::Value& extras = notes.file["asset"]["extras"];
        extras = extras.is_map() ? extras : xcore::Value();
        extras["xengine"] =
            xcore::Value::Map{{"lumens_per_watt", lumens_per_watt_to_save(file.root())}};
    }
    for (const ModelCamera& carried : model.cameras) {
        const Json& camera = file.item("cameras", whole(nodes[carried.node], "camera"), "camera");
        copy(carried.node, "camera", camera);
        used.insert(&camera);
    }
    if (used.size() < lights.size() + list(file.root(), "cameras").size()) {
        file.job().lose("lights and cameras that are not in its scene are left out");
    }
}

void name_lost_extras(std::span<const Json> items, const char* kind, ImportJob& job) {
    if (std::ranges::any_of(items,
                            [](const Json& item) { return !member(item, "extras").empty(); })) {
        job.lose(xcore::concat("the custom properties of its ", kind, " are left out"));
    }
}

void name_lost_attributes(const Json& primitive, ImportJob& job) {
    static constexpr std::array<std::string_view, 6> kept{"POSITION",   "NORMAL",     "TANGENT",
                                                          "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"};
    for (const auto& entry : member(primitive, "attributes").items()) {
        const std::string& name = entry.key();
        if (std::ranges::count(kept, name) == 0 && !name.starts_with("JOINTS_") &&
            !name.starts_with("WEIGHTS_")) {
            job.lose(xcore::concat("the vertex attribute ", name, " is left out"));
        }
    }
    for (const Json& target : list(primitive, "targets")) {
        for (const auto& entry : target.items()) {
            if (std::count(kept.begin(), kept.begin() + 3, entry.key()) == 0) {
                job.lose(xcore::concat("the morphing of ", entry.key(), " is left out"));
            }
        }
    }
}

void name_losses(const Json& root, ImportJob& job) {
    if (list(root, "scenes").size() > 1) {
        job.lose("only its main scene is kept");
    }
    for (const char* kind :
         {"accessors", "buffers", "bufferViews", "images", "samplers", "textures"}) {
        name_lost_extras(list(root, kind), kind, job);
    }
    for (const Json& mesh : list(root, "meshes")) {
        name_lost_extras(list(mesh, "primitives"), "primitives", job);
        for (const Json& primitive : list(mesh, "primitives")) {
            name_lost_attributes(primitive, job);
        }
    }
    for (const Json& animation : list(root, "animations")) {
        name_lost_extras(list(animation, "channels"), "channels", job);
        name_lost_extras(list(animation, "samplers"), "channels", job);
    }
    for (const Json& name : list(root, "extensionsUsed")) {
        const std::string text = name.is_string() ? name.get<std::string>() : "";
        if (text.ends_with("_compression") || text == "KHR_mesh_quantization") {
            job.lose("it is saved without compression, so it grows");
        } else if (text == "KHR_materials_pbrSpecularGlossiness") {
            job.lose("its specular-glossiness materials become metallic-roughness ones");
        } else if (text == "EXT_mesh_gpu_instancing") {
            job.lose("each of its GPU instances becomes a node");
        }
    }
}

}  // namespace

GltfNotes read_notes(File& file, const ModelDesc& model) {
    const Json& root = file.root();
    GltfNotes notes{.file = note_of(root, {"extras"}),
                    .nodes = notes_of(root, "nodes", {"extras"}),
                    .meshes = notes_of(root, "meshes", {"name", "extras"}, "targetNames"),
                    .materials = notes_of(root, "materials", {"extras"}),
                    .skins = notes_of(root, "skins", {"name", "extras"}),
                    .clips = notes_of(root, "animations", {"extras"}, "xengine")};
    nest(notes.file, "asset", note_of(member(root, "asset"), {"copyright", "extras"}));
    if (!list(root, "scenes").empty()) {
        const Json& scene = file.item("scenes", whole_or(root, "scene", 0), "scene");
        nest(notes.file, "scene", note_of(scene, {"name", "extras"}));
    }
    note_lights_and_cameras(file, model, notes);
    name_losses(root, file.job());
    return notes;
}

}  // namespace xgfx::importing::gltf
