// The model's name has no folder, so nothing that it refers to is looked for on the disk.

#include <mingl/image_files.hpp>
#include <xcore/error.hpp>
#include <xgfx/export.hpp>
#include <xgfx/scene.hpp>

#include "fuzz/target.hpp"
#include "support/gltf_packing.hpp"

namespace fuzz {
namespace {

using nlohmann::json;
using tools::GltfWriter;

void play(const xgfx::Model& model) {
    constexpr std::size_t most_clips = 4;
    xgfx::Scene scene;
    const xgfx::Node instance = scene.add(model);
    for (std::size_t clip = 0; clip < std::min(model.clips().size(), most_clips); ++clip) {
        scene.animux(instance).play(model.clips()[clip]);
        scene.update(0.4F);
        static_cast<void>(scene.bounds(instance));
    }
    static_cast<void>(scene.raycast({{0.3F, 0.3F, 5.0F}}));
    for (const xgfx::ModelCamera& camera : model.cameras()) {
        static_cast<void>(scene.world_matrix(scene.part(instance, camera.node)));
    }
    scene.remove(instance);
}

// A file that has been saved opens, and is saved as the same bytes.
void save_twice(xcore::ByteView input) {
    const auto resave = [](xcore::ByteView file) {
        return xgfx::encode_gltf(xgfx::import_model_source(file, "fuzz.gltf")).bytes;
    };
    xcore::Bytes saved;
    try {
        saved = resave(input);
    } catch (const xcore::Error& error) {
        require(error.code() == xcore::ErrorCode::too_large,
                "only a limit keeps it from being saved");
        return;
    }
    require(resave(saved) == saved, "saving again gives the same bytes");
}

bool run(xcore::ByteView input) {
    std::optional<xgfx::Model> model;
    try {
        model = xgfx::import_model(input, "fuzz.gltf");
    } catch (const xcore::Error& error) {
        require(std::string_view(error.what()).starts_with("cannot import 'fuzz.gltf'"),
                "an error names the file");
        return false;
    }
    const bool has_variant = !model->variants().empty() && !model->variants().front().empty();
    play(has_variant ? model->with_variant(model->variants().front()) : *model);
    save_twice(input);
    return true;
}

// A grid of `side` x `side` vertices on a node, as a strip that goes back and forth.
GltfWriter sheet(int side) {
    std::vector<glm::vec3> positions;
    std::vector<std::uint8_t> indices;
    for (int index = 0; index < side * side; ++index) {
        positions.emplace_back(index % side, index / side, index % 3 == 0 ? 0.1F : 0.0F);
        if (index >= side) {
            indices.push_back(static_cast<std::uint8_t>(index - side));
            indices.push_back(static_cast<std::uint8_t>(index));
        }
    }
    GltfWriter file;
    json& primitive = file.document["meshes"][0]["primitives"][0];
    primitive["attributes"]["POSITION"] = file.add_accessor(positions);
    primitive["indices"] = file.add_accessor<std::uint8_t>(indices);
    primitive["mode"] = 5;
    file.add("nodes", {{"name", "Sheet"}, {"mesh", 0}});
    return file;
}

void animate(GltfWriter& file, int node, const char* path, const char* interpolation, int output) {
    json& animation = file.document["animations"][0];
    animation["channels"].push_back(
        {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation["samplers"].push_back({{"input", file.add_accessor(std::vector{0.0F, 1.0F})},
                                     {"output", output},
                                     {"interpolation", interpolation}});
}

GltfWriter character() {
    GltfWriter file = sheet(2);
    file.document["nodes"] = json::parse(R"([
        {"mesh": 0, "skin": 0, "weights": [0.5]},
        {"name": "Hip", "children": [2], "rotation": [0, 0, 0, 1], "scale": [1, 2, 1]},
        {"name": "Knee", "translation": [0, 1, 0]}])");
    const int moves = file.add_accessor(std::vector(4, glm::vec3(0, 0, 1)));
    const int sparse = file.add("accessors", json::parse(R"({
        "componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 2,
        "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}}})"));
    json& primitive = file.document["meshes"][0]["primitives"][0];
    primitive["targets"][0] = {{"POSITION", sparse}, {"NORMAL", moves}};
    json& attributes = primitive["attributes"];
    attributes["NORMAL"] = moves;
    attributes["JOINTS_0"] =
        file.add_accessor<std::uint8_t>(std::vector(4, glm::u8vec4(0, 1, 0, 0)));
    attributes["WEIGHTS_0"] = file.add_accessor(std::vector(4, glm::vec4(0.5F, 0.5F, 0, 0)));
    file.document["meshes"][0]["extras"]["targetNames"] = {"Smile"};
    const int matrices = file.add_accessor(std::vector(2, glm::mat4(1.0F)));
    file.add("skins", {{"joints", {1, 2}}, {"inverseBindMatrices", matrices}});
    animate(file, 1, "rotation", "LINEAR",
            file.add_accessor(std::vector<glm::vec4>{{0, 0, 0, 1}, {0, 1, 0, 0}}));
    animate(file, 2, "translation", "CUBICSPLINE", file.add_accessor(std::vector(6, glm::vec3(1))));
    animate(file, 0, "weights", "STEP", file.add_accessor(std::vector{0.0F, 1.0F}));
    file.document["animations"][0]["extras"]["xengine"] =
        json::parse(R"({"padded": true, "duration": 2, "events": [{"name": "Step", "time": 1}]})");
    return file;
}

GltfWriter lit_room() {
    GltfWriter file = sheet(2);
    file.document.update(json::parse(R"({
        "scene": 0, "scenes": [{"nodes": [0]}],
        "extensionsRequired": ["KHR_texture_transform"],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [1, 1, 0],
            "intensity": 9, "range": 5, "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.5}}]}},
        "nodes": [{"mesh": 0, "children": [1], "extras": {"loot": [1, true, "gold"]},
                   "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]},
                  {"extensions": {"KHR_lights_punctual": {"light": 0},
                                  "KHR_node_visibility": {"visible": false}}}],
        "samplers": [{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 1}],
        "materials": [
            {"alphaMode": "MASK", "alphaCutoff": 0.3, "emissiveFactor": [1, 0, 0],
             "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 1},
             "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "roughnessFactor": 0.5,
                 "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
                     {"scale": [2, 2], "rotation": 1, "texCoord": 1}}}},
             "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}},
            {"extensions": {"KHR_materials_pbrSpecularGlossiness":
                {"diffuseFactor": [1, 1, 1, 1], "diffuseTexture": {"index": 1}}}}]})"));
    const mingl::Image texel({1, 1}, mingl::PixelFormat::rgba8, xcore::Bytes(4));
    file.add("images",
             {{"bufferView", file.add_view(mingl::encode_png(texel))}, {"mimeType", "image/png"}});
    file.add("images", {{"uri", "maps/wall%20paper.png"}});
    json& primitive = file.document["meshes"][0]["primitives"][0];
    primitive["material"] = 0;
    json& attributes = primitive["attributes"];
    attributes["NORMAL"] = attributes["COLOR_0"] = 0;
    attributes["TANGENT"] = file.add_accessor(std::vector(4, glm::vec4(1, 0, 0, 1)));
    attributes["TEXCOORD_0"] =
        file.add_accessor<std::uint16_t>(std::vector(4, glm::u16vec2(9)), true);
    return file;
}

GltfWriter showroom() {
    GltfWriter file = lit_room();
    file.document.merge_patch(json::parse(R"({
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Gold"}]}},
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}},
                    {"type": "orthographic", "orthographic": {"ymag": 1, "znear": 0, "zfar": 9}}],
        "nodes": [{"camera": 0, "children": [1]}, {"camera": 1, "mesh": 0, "extensions":
            {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "SCALE": 0}}}}],
        "materials": [
            {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"specularFactor": [1, 0.5, 0],
                "diffuseTexture": {"index": 1}, "specularGlossinessTexture": {"index": 0}},
                "KHR_materials_transmission":
                    {"transmissionFactor": 1, "transmissionTexture": {"index": 0}}}},
            {"extensions": {"KHR_materials_ior": {"ior": 2},
                "KHR_materials_specular": {"specularColorFactor": [1, 1, 0]},
                "KHR_materials_clearcoat": {"clearcoatNormalTexture": {"index": 0}}}}]})"));
    json& primitive = file.document["meshes"][0]["primitives"][0];
    primitive["material"] = 1;
    primitive["targets"][0]["POSITION"] = 0;
    primitive["extensions"]["KHR_materials_variants"]["mappings"] =
        json::parse(R"([{"material": 0, "variants": [0]}])");
    animate(file, 0, "pointer", "LINEAR", file.add_accessor(std::vector{0.0F, 1.0F}));
    file.document["animations"][0]["channels"][0]["target"]["extensions"] = {
        {"KHR_animation_pointer", {{"pointer", "/nodes/1/weights/0"}}}};
    return file;
}

GltfWriter meshopt_sheet() {
    const xgfx::Tile tile = test::square_sheet(3);
    GltfWriter file;
    file.add("nodes", {{"mesh", 0}});
    for (const char* mode : {"TRIANGLES", "INDICES"}) {
        const int positions = file.add_accessor(tile.positions);
        test::pack_with_meshopt(file, file.document["accessors"][positions]["bufferView"],
                                "ATTRIBUTES", sizeof(glm::vec3))["filter"] = "NONE";
        const int indices = file.add_accessor<std::uint32_t>(tile.indices);
        test::pack_with_meshopt(file, file.document["accessors"][indices]["bufferView"], mode, 4);
        file.document["meshes"][0]["primitives"].push_back(
            {{"attributes", {{"POSITION", positions}}}, {"indices", indices}});
    }
    return file;
}

xcore::Bytes draco_sheet(draco::MeshEncoderMethod method) {
    return test::gltf_with_draco(test::draco_stream(test::square_sheet(3), method)).glb();
}

std::vector<xcore::Bytes> seeds() {
    return {sheet(2).glb(),
            sheet(10).glb(),
            character().glb(),
            lit_room().glb(),
            showroom().glb(),
            meshopt_sheet().glb(),
            draco_sheet(draco::MESH_EDGEBREAKER_ENCODING),
            draco_sheet(draco::MESH_SEQUENTIAL_ENCODING),
            to_bytes(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
                "accessors": [{"bufferView": 0, "componentType": 5120, "count": 3, "type": "VEC3"}],
                "bufferViews": [{"buffer": 0, "byteLength": 12, "byteStride": 4}],
                "buffers": [{"byteLength": 12,
                             "uri": "data:application/octet-stream;base64,AAAAAAEAAAAAAQAA"}]})")};
}

void change_value(json& document, Random& random) {
    static const json edges = json::parse(R"([-1, 0, 1, 2, 3, 4, 5, 6, 12, 5121, 5126, 30000,
        2147483647, 0.5, 1e-30, 1e19, -3e38, "VEC4", "scale", "OCTAHEDRAL", "", true, null, [], {}])");
    std::vector<json*> values{&document};
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index]->is_structured()) {
            for (json& member : *values[index]) {
                values.push_back(&member);
            }
        }
    }
    json& value = *values[random() % values.size()];
    if (!value.is_structured() || value.empty()) {
        value =
            random() % 4 == 0 ? *values[random() % values.size()] : edges[random() % edges.size()];
        return;
    }
    const auto member = std::next(value.begin(), static_cast<int>(random() % value.size()));
    if (value.is_array() && random() % 2 == 0) {
        value.push_back(json(*member));
    } else {
        value.erase(member);
    }
}

// Few changes to bytes leave JSON whole, so most are made to its values instead.
void mutate(xcore::Bytes& input, Random& random) {
    constexpr std::size_t header = 20;
    const std::string text(xcore::text_of(input));
    const bool is_binary = text.starts_with("glTF") && text.size() > header;
    const std::size_t length =
        is_binary ? xcore::ByteReader(std::span(input).subspan(12)).read<std::uint32_t>() : 0;
    json document = json::parse(is_binary ? text.substr(header, length) : text, nullptr, false);
    if (document.is_discarded() || random() % 4 == 0) {
        mutate_bytes(input, random);
        return;
    }
    // Compressed data is reached only if the lengths round it stay right.
    if (is_binary && header + length + 8 < input.size() && random() % 4 == 0) {
        const std::span data = std::span(input).subspan(header + length + 8);
        data[random() % data.size()] = static_cast<std::byte>(random());
        return;
    }
    change_value(document, random);
    std::string changed = document.dump();
    if (is_binary) {
        changed.resize((changed.size() + 3) / 4 * 4, ' ');
        const std::string rest = text.substr(std::min(header + length, text.size()));
        xcore::ByteWriter lengths;
        lengths.write(static_cast<std::uint32_t>(header + changed.size() + rest.size()));
        lengths.write(static_cast<std::uint32_t>(changed.size()));
        changed = xcore::concat(text.substr(0, 8), xcore::text_of(lengths.bytes()), "JSON", changed,
                                rest);
    }
    input = to_bytes(changed);
}

}  // namespace

Target gltf_target() {
    return {run, seeds, mutate};
}

}  // namespace fuzz
