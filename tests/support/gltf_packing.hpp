#pragma once

// Compresses parts of a glTF file with the libraries' own encoders. Link Draco and meshoptimizer.

#include <xcore/error.hpp>
#include <xgfx/mesh.hpp>

#include "gltf_writer.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace test {

/// Replaces a buffer view by its EXT_meshopt_compression form, and gives that extension's object.
/// Indices must have four bytes.
inline nlohmann::json& pack_with_meshopt(tools::GltfWriter& file, int view, std::string_view mode,
                                         std::size_t stride) {
    const nlohmann::json plain = file.document["bufferViews"][view];
    const std::size_t length = plain["byteLength"];
    const std::size_t count = length / stride;
    std::vector<unsigned> words(length / sizeof(unsigned));
    std::memcpy(words.data(), &file.binary()[plain["byteOffset"].get<std::size_t>()], length);

    std::vector<unsigned char> packed(2 * length + 1024);
    meshopt_encodeIndexVersion(1);
    meshopt_encodeVertexVersion(0);
    if (mode == "ATTRIBUTES") {
        packed.resize(
            meshopt_encodeVertexBuffer(packed.data(), packed.size(), words.data(), count, stride));
    } else if (mode == "TRIANGLES") {
        packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), words.data(), count));
    } else {
        packed.resize(
            meshopt_encodeIndexSequence(packed.data(), packed.size(), words.data(), count));
    }

    const int packed_view = file.add_view(xcore::bytes_of(packed));
    nlohmann::json stated = file.document["bufferViews"][packed_view];
    stated.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
    file.document["buffers"][1] = {
        {"byteLength", 1'000'000'000},
        {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
    file.document["extensionsRequired"] = {"EXT_meshopt_compression"};
    nlohmann::json& replaced = file.document["bufferViews"][view];
    replaced = {{"buffer", 1}, {"byteLength", length}};
    return replaced["extensions"]["EXT_meshopt_compression"] = stated;
}

/// A Draco stream of the tile's triangles. Attribute 0 is the positions, 1 the UVs, and 2 a colour
/// of (255, 51, 0, 255) in bytes.
inline xcore::Bytes draco_stream(const xgfx::Tile& tile, draco::MeshEncoderMethod method,
                                 bool with_metadata = false) {
    using draco::GeometryAttribute;
    const auto faces = static_cast<std::uint32_t>(tile.indices.size() / 3);
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(faces));
    builder.AddAttribute(GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.AddAttribute(GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    builder.AddAttribute(GeometryAttribute::COLOR, 4, draco::DT_UINT8);
    constexpr std::array<std::uint8_t, 4> color{255, 51, 0, 255};
    for (std::uint32_t face = 0; face < faces; ++face) {
        const std::span corners(&tile.indices[std::size_t{3} * face], 3);
        const auto set = [&](int attribute, const auto& values) {
            builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face),
                                              &values[corners[0]], &values[corners[1]],
                                              &values[corners[2]]);
        };
        set(0, tile.positions);
        set(1, tile.uv0);
        builder.SetPerFaceAttributeValueForFace(2, draco::FaceIndex(face), color.data());
    }
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    if (with_metadata) {
        auto metadata = std::make_unique<draco::GeometryMetadata>();
        metadata->AddEntryString("name", "Sheet");
        mesh->AddMetadata(std::move(metadata));
    }

    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(GeometryAttribute::POSITION, 14);
    encoder.SetAttributeQuantization(GeometryAttribute::TEX_COORD, 14);
    draco::EncoderBuffer stream;
    if (!encoder.EncodeMeshToBuffer(*mesh, &stream).ok()) {
        xcore::reject("Draco cannot encode the tile");
    }
    const xcore::ByteView bytes = std::as_bytes(std::span(stream.data(), stream.size()));
    return {bytes.begin(), bytes.end()};
}

/// A file with one node, whose mesh is a `draco_stream`.
inline tools::GltfWriter gltf_with_draco(xcore::ByteView stream) {
    tools::GltfWriter file;
    file.add_view(stream);
    file.document.update(nlohmann::json::parse(R"({
        "extensionsRequired": ["KHR_draco_mesh_compression"], "nodes": [{"mesh": 0}],
        "accessors": [{"componentType": 5123, "count": 3, "type": "SCALAR"},
            {"componentType": 5121, "count": 3, "type": "VEC4", "normalized": true},
            {"componentType": 5126, "count": 3, "type": "VEC2"},
            {"componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{
            "indices": 0, "attributes": {"COLOR_0": 1, "TEXCOORD_0": 2, "POSITION": 3},
            "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0,
                "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}}}}]}]})"));
    return file;
}

/// Squares of 1 m that face +Z, from the origin to (`side`, `side`). The UVs go from 0 to 1.
inline xgfx::Tile square_sheet(std::uint32_t side) {
    xgfx::Tile tile;
    for (std::uint32_t index = 0; index < (side + 1) * (side + 1); ++index) {
        const glm::uvec2 cell(index % (side + 1), index / (side + 1));
        tile.positions.emplace_back(cell, 0);
        tile.uv0.push_back(glm::vec2(cell) / static_cast<float>(side));
        if (cell.x > 0 && cell.y > 0) {
            const std::uint32_t below = index - side - 1;
            tile.indices.insert(tile.indices.end(),
                                {index, index - 1, below, index - 1, below - 1, below});
        }
    }
    return tile;
}

}  // namespace test
