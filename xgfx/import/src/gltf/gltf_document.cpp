#include "gltf/gltf_file.hpp"

namespace xgfx::importing::gltf {
namespace {

using xcore::ErrorCode;
using xcore::reject;

constexpr int max_json_nesting = 64;

constexpr auto read_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",
    "EXT_texture_webp",           "KHR_animation_pointer",
    "KHR_draco_mesh_compression", "KHR_lights_punctual",
    "KHR_materials_clearcoat",    "KHR_materials_emissive_strength",
    "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",     "KHR_materials_transmission",
    "KHR_materials_unlit",        "KHR_materials_variants",
    "KHR_mesh_quantization",      "KHR_meshopt_compression",
    "KHR_node_visibility",        "KHR_texture_transform",
    "KHR_materials_volume",       "MSFT_texture_dds",
});

bool is_read(std::string_view name) {
    return std::ranges::find(read_extensions, name) != read_extensions.end();
}

struct Chunks {
    xcore::ByteView text;
    xcore::ByteView binary{};
};

Chunks split_glb(xcore::ByteView file) {
    xcore::ByteReader header(file, "the file");
    header.seek(4);
    if (const auto version = header.read<std::uint32_t>(); version != 2) {
        xcore::fail(ErrorCode::unsupported, "it is binary glTF of version ", version, ", not 2");
    }
    const auto length = header.read<std::uint32_t>();
    if (length > file.size()) {
        reject("the file is truncated: it has ", file.size(), " of its ", length, " bytes");
    }

    xcore::ByteReader reader(file.first(length), "the file");
    reader.seek(header.position());
    const auto next_chunk = [&reader] {
        const auto size = reader.read<std::uint32_t>();
        const std::string_view type = xcore::text_of(reader.read_bytes(4));
        return std::pair(type, reader.read_bytes(size));
    };
    const auto [first_type, text] = next_chunk();
    if (first_type != "JSON") {
        reject("its first chunk is not JSON");
    }
    Chunks chunks{text};
    while (reader.remaining() > 0) {
        if (const auto [type, bytes] = next_chunk();
            type.starts_with("BIN") && chunks.binary.empty()) {
            chunks.binary = bytes;
        }
    }
    return chunks;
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

Json parse_json(std::string_view text) {
    check_json_nesting(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        reject("its JSON is truncated or damaged: ", message.substr(message.find("] ") + 2, 200));
    }
}

void check_version(const Json& root) {
    const std::string_view version = text_or(member(root, "asset"), "version");
    if (version.empty()) {
        reject("it is not glTF: it has no asset version");
    }
    if (!version.starts_with("2.")) {
        xcore::fail(ErrorCode::unsupported, "it is glTF ", version, ", not 2.0");
    }
}

void require_extension(const std::string& name) {
    // Without one of these a surface looks plainer, but the model is whole.
    if (is_read(name) || name.starts_with("KHR_materials_")) {
        return;
    }
    const char* advice = "";
    if (name == "KHR_texture_basisu") {
        advice =
            "; convert its KTX2 (Basis Universal) textures to PNG, as "
            "`gltf-transform ktxdecompress` does";
    } else if (name == "EXT_texture_avif") {
        advice = "; convert its AVIF textures to PNG, JPEG or WebP";
    }
    xcore::fail(ErrorCode::unsupported, "it requires the extension ", name,
                ", which is not supported", advice);
}

// Not every exporter lists the extensions that it uses.
void find_extensions(const Json& value, std::set<std::string>& names) {
    if (const Json& extensions = member(value, "extensions"); extensions.is_object()) {
        for (const auto& entry : extensions.get_ref<const Json::object_t&>()) {
            names.insert(entry.first);
        }
    }
    for (const Json& inner : value) {
        if (inner.is_structured() && &inner != &member(value, "extras")) {
            find_extensions(inner, names);
        }
    }
}

void check_extensions(const Json& root, ImportJob& job) {
    const auto name_in = [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    };
    std::set<std::string> used;
    for (const Json& name : list(root, "extensionsRequired")) {
        require_extension(*used.insert(name_in(name)).first);
    }
    for (const Json& name : list(root, "extensionsUsed")) {
        used.insert(name_in(name));
    }
    find_extensions(root, used);

    std::string unread;
    for (const std::string& name : used) {
        unread += is_read(name) ? "" : xcore::concat(unread.empty() ? "" : ", ", name);
    }
    if (!unread.empty()) {
        job.warn("it uses extensions that are not read: " + unread);
    }
}

}  // namespace

Document parse_document(ImportJob& job) {
    const Chunks chunks = xcore::text_of(job.bytes()).starts_with("glTF") ? split_glb(job.bytes())
                                                                          : Chunks{job.bytes()};
    Json root = parse_json(xcore::text_of(chunks.text));
    check_version(root);
    check_extensions(root, job);
    return {std::move(root), chunks.binary};
}

}  // namespace xgfx::importing::gltf
