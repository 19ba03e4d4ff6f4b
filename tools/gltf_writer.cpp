#include "gltf_writer.hpp"

#include <cfloat>

namespace tools {

using nlohmann::json;

GltfWriter::GltfWriter() {
    document["asset"] = {{"version", "2.0"}, {"generator", "xengine"}};
}

int GltfWriter::add(const char* list, json item) {
    document[list].push_back(std::move(item));
    return static_cast<int>(document[list].size()) - 1;
}

int GltfWriter::add_view(xcore::ByteView bytes) {
    const std::size_t offset = binary().size();
    binary_.write_bytes(bytes);
    binary_.pad_to(4);
    return add("bufferViews",
               {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

int GltfWriter::add_accessor(xcore::ByteView bytes, bool is_float, std::size_t component_size,
                             std::size_t components, bool normalised) {
    const std::map<std::size_t, int> integer_types{{1, 5121}, {2, 5123}, {4, 5125}};
    const std::map<std::size_t, const char*> shapes{
        {1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
    json accessor{{"bufferView", add_view(bytes)},
                  {"componentType", is_float ? 5126 : integer_types.at(component_size)},
                  {"type", shapes.at(components)},
                  {"count", bytes.size() / component_size / components}};
    if (normalised) {
        accessor["normalized"] = true;
    }
    // glTF wants the range of positions and of times.
    if (is_float && (components == 1 || components == 3)) {
        std::vector<float> lowest(components, FLT_MAX);
        std::vector<float> highest(components, -FLT_MAX);
        xcore::ByteReader reader(bytes);
        for (std::size_t index = 0; reader.remaining() > 0; index = (index + 1) % components) {
            const auto number = reader.read<float>();
            lowest[index] = std::min(lowest[index], number);
            highest[index] = std::max(highest[index], number);
        }
        accessor["min"] = lowest;
        accessor["max"] = highest;
    }
    return add("accessors", std::move(accessor));
}

xcore::Bytes GltfWriter::glb() const {
    std::string text = gltf("");
    text.resize((text.size() + 3) / 4 * 4, ' ');
    xcore::ByteWriter chunks;
    const auto write_chunk = [&chunks](std::string_view type, xcore::ByteView bytes) {
        if (!bytes.empty()) {
            chunks.write(static_cast<std::uint32_t>(bytes.size()));
            chunks.write_bytes(xcore::bytes_of(type));
            chunks.write_bytes(bytes);
        }
    };
    write_chunk("JSON", xcore::bytes_of(text));
    write_chunk({"BIN\0", 4}, binary());

    constexpr std::size_t header_size = 12;
    xcore::ByteWriter file;
    file.write_bytes(xcore::bytes_of(std::string_view("glTF")));
    file.write(std::uint32_t{2});
    file.write(static_cast<std::uint32_t>(header_size + chunks.bytes().size()));
    file.write_bytes(chunks.bytes());
    return file.bytes();
}

std::string GltfWriter::gltf(const std::string& buffer_uri) const {
    json whole = document;
    if (!binary().empty()) {
        whole["buffers"][0]["byteLength"] = binary().size();
    }
    if (!buffer_uri.empty()) {
        whole["buffers"][0]["uri"] = buffer_uri;
    }
    return whole.dump();
}

}  // namespace tools
