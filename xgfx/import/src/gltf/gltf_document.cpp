#include "gltf/gltf_document.hpp"

#include <xcore/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>

namespace xgfx::importing {
namespace {

using nlohmann::json;
using xcore::ErrorCode;
using xcore::reject;
using Names = std::initializer_list<std::string_view>;

constexpr int max_json_nesting = 64;

bool is_one_of(std::string_view name, Names names) {
    return std::ranges::find(names, name) != names.end();
}

xcore::ByteView json_chunk(xcore::ByteView file) {
    xcore::ByteReader header(file, "the file");
    header.seek(4);
    if (const auto version = header.read<std::uint32_t>(); version != 2) {
        xcore::fail(ErrorCode::unsupported, "it is binary glTF of version ", version, ", not 2");
    }
    const auto length = header.read<std::uint32_t>();
    if (length > file.size()) {
        reject("the file is truncated: it has ", file.size(), " of its ", length, " bytes");
    }

    xcore::ByteReader chunks(file.first(length), "the file");
    chunks.seek(header.position());
    const auto next_chunk = [&chunks] {
        const auto size = chunks.read<std::uint32_t>();
        chunks.seek(chunks.position() + sizeof(std::uint32_t));  // tinygltf checks the type.
        return chunks.read_bytes(size);
    };
    const xcore::ByteView text = next_chunk();
    while (chunks.remaining() > 0) {
        next_chunk();
    }
    return text;
}

bool is_index(const json& value) {
    return value.is_number_unsigned() && value.get<std::uint64_t>() <= INT_MAX;
}

bool is_number(const json& value) {
    return value.is_number();
}

// What the member should have been, if it is of the wrong type. An exporter's NaN comes as null.
const char* expected_type(std::string_view name, const json& value) {
    if (is_one_of(name, {"buffer", "bufferView", "byteLength", "byteOffset", "byteStride", "count",
                         "index", "input", "inverseBindMatrices", "material", "mesh", "mode",
                         "node", "output", "sampler", "scene", "skin", "source", "texCoord"}) ||
        (name == "indices" && !value.is_object())) {
        return is_index(value) ? nullptr : "a whole number from 0 to 2147483647";
    }
    if (is_one_of(name, {"children", "joints", "attributes"})) {
        const bool fits = name == "attributes" ? value.is_object() : value.is_array();
        return fits && std::all_of(value.begin(), value.end(), is_index) ? nullptr
                                                                         : "a list of indices";
    }
    if (is_one_of(name, {"translation", "rotation", "scale", "matrix", "weights", "baseColorFactor",
                         "emissiveFactor", "metallicFactor", "roughnessFactor", "strength"})) {
        return std::all_of(value.begin(), value.end(), is_number) ? nullptr : "made of numbers";
    }
    return nullptr;
}

// On the text, so that no memory goes to a document that is refused.
void check_json_nesting(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        if (in_string) {
            index += letter == '\\' ? 1 : 0;
            in_string = letter != '"';
        } else if (letter == '"') {
            in_string = true;
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if ((letter == '[' || letter == '{') && ++depth > max_json_nesting) {
            xcore::fail(ErrorCode::too_large, "its JSON is nested more than ", max_json_nesting,
                        " deep");
        }
    }
}

void check_values(const json& value, bool is_standard) {
    if (!value.is_structured()) {
        return;
    }
    for (auto member = value.begin(); member != value.end(); ++member) {
        const std::string_view name = value.is_object() ? std::string_view(member.key()) : "";
        check_values(*member, is_standard && name != "extras" && name != "extensions");
        if (const char* expected =
                is_standard && !name.empty() ? expected_type(name, *member) : nullptr) {
            reject("'", name, "' is ", member->dump().substr(0, 60), ", but must be ", expected);
        }
    }
}

const json& list_called(const json& object, const char* name) {
    static const json empty = json::array();
    const auto member = object.find(name);
    return member != object.end() && member->is_array() ? *member : empty;
}

void check_requirements(const json& root) {
    const json::json_pointer version("/asset/version");
    if (!root.contains(version) || !root[version].is_string()) {
        reject("it is not glTF: it has no asset version");
    }
    if (!root[version].get<std::string>().starts_with("2.")) {
        xcore::fail(ErrorCode::unsupported, "it is glTF ", root[version].get<std::string>(),
                    ", not 2.0");
    }
    for (const json& required : list_called(root, "extensionsRequired")) {
        const std::string name =
            required.is_string() ? required.get<std::string>() : required.dump();
        if (!is_one_of(name, {"KHR_lights_punctual", "KHR_materials_emissive_strength",
                              "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_node_visibility",
                              "KHR_texture_transform"})) {
            xcore::fail(ErrorCode::unsupported, "it requires the extension ", name,
                        ", which is not supported");
        }
    }
    for (const json& mesh : list_called(root, "meshes")) {
        for (const json& primitive : list_called(mesh, "primitives")) {
            if (!primitive.contains("attributes")) {
                reject("a primitive has no attributes");
            }
        }
    }
}

void check_nodes(const json& nodes) {
    Hierarchy children(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const json& child : list_called(nodes[node], "children")) {
            if (child.get<std::size_t>() < nodes.size()) {
                children[node].push_back(child.get<std::size_t>());
            }
        }
    }
    check_hierarchy(children);
}

json parse_json(xcore::ByteView text) {
    check_json_nesting(xcore::text_of(text));
    try {
        return json::parse(xcore::text_of(text));
    } catch (const json::exception& error) {
        const std::string_view message = error.what();
        reject("its JSON is truncated or damaged: ", message.substr(message.find("] ") + 2, 200));
    }
}

}  // namespace

GltfDocument inspect_gltf(xcore::ByteView file) {
    GltfDocument document{.binary = xcore::text_of(file).starts_with("glTF"),
                          .external_buffers = {}};
    const json root = parse_json(document.binary ? json_chunk(file) : file);
    check_values(root, true);
    check_requirements(root);
    check_nodes(list_called(root, "nodes"));
    for (const json& buffer : list_called(root, "buffers")) {
        document.buffer_bytes += buffer.value("byteLength", 0.0);
        if (const std::string uri = buffer.value("uri", "");
            !uri.empty() && !uri.starts_with("data:")) {
            document.external_buffers.push_back({uri, buffer.value("byteLength", std::size_t{0})});
        }
    }
    return document;
}

}  // namespace xgfx::importing
