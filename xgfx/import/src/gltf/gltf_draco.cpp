// Primitives of KHR_draco_mesh_compression, which libdraco decodes.

#include "gltf/gltf_accessors.hpp"

#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace xgfx::importing::gltf {
namespace {

void require_sound_draco(bool is_sound) {
    if (!is_sound) {
        xcore::reject("its Draco data is truncated or damaged");
    }
}

// libdraco sets memory aside for the counts that a stream starts with, so those are read first.
// The Draco Bitstream Specification, version 2.2, has their places.
void check_draco_counts(draco::DecoderBuffer stream, std::size_t attributes, Budget& budget) {
    std::array<char, 5> magic{};
    std::array<std::uint8_t, 2> version{};
    std::uint8_t geometry = 0;
    std::uint8_t method = 0;
    std::uint16_t flags = 0;
    require_sound_draco(stream.Decode(&magic) && stream.Decode(&version) &&
                        stream.Decode(&geometry) && stream.Decode(&method) &&
                        stream.Decode(&flags) &&
                        std::string_view(magic.data(), magic.size()) == "DRACO");
    if (geometry != draco::TRIANGULAR_MESH || version[0] != 2 || version[1] != 2) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "its Draco data is not a mesh of version 2.2, as glTF has them; compress the "
                    "model again with a current tool");
    }
    if ((flags & METADATA_FLAG_MASK) != 0) {
        draco::GeometryMetadata metadata;
        require_sound_draco(draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata));
    }

    std::uint32_t faces = 0;
    std::uint32_t points = 0;
    std::uint8_t traversal = 0;
    std::uint8_t seam_tables = 0;
    require_sound_draco(
        method == draco::MESH_SEQUENTIAL_ENCODING
            ? draco::DecodeVarint(&faces, &stream) && draco::DecodeVarint(&points, &stream)
            : stream.Decode(&traversal) && draco::DecodeVarint(&points, &stream) &&
                  draco::DecodeVarint(&faces, &stream) && stream.Decode(&seam_tables));
    check_element_count(faces);
    check_element_count(points);
    // Seams can give each corner a vertex of its own, and so can flat shading.
    const double vertices = std::max(3.0 * faces, 1.0 * points);
    const auto arrays = static_cast<double>(std::max<std::size_t>(attributes, seam_tables) + 1);
    budget.spend(vertices * arrays * sizeof(glm::vec4), "Draco meshes");
}

Component component_for(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return Component::int8;
    case draco::DT_UINT8:
        return Component::uint8;
    case draco::DT_INT16:
        return Component::int16;
    case draco::DT_UINT16:
        return Component::uint16;
    case draco::DT_UINT32:
        return Component::uint32;
    case draco::DT_FLOAT32:
        return Component::float32;
    default:
        xcore::reject("its Draco data has numbers of a type that glTF lacks");
    }
}

// Points that have the same value share it in Draco's arrays.
xcore::Bytes value_of_each_point(const draco::Mesh& mesh, const draco::PointAttribute& attribute) {
    const auto size = static_cast<std::size_t>(attribute.byte_stride());
    require_sound_draco(
        attribute.num_components() <= 4 && attribute.buffer() != nullptr &&
        attribute.size() * size <= attribute.buffer()->data_size() &&
        (attribute.is_mapping_identity() || attribute.indices_map_size() >= mesh.num_points()));
    xcore::Bytes bytes(mesh.num_points() * size);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        require_sound_draco(value.value() < attribute.size());
        attribute.GetValue(value, bytes.data() + point * size);
    }
    return bytes;
}

}  // namespace

DracoMesh decode_draco(File& file, const Json& primitive) {
    const Json& stated = extension(primitive, "KHR_draco_mesh_compression");
    const Json& ids = member(stated, "attributes");
    const xcore::ByteView bytes = file.view(whole(stated, "bufferView"));
    draco::DecoderBuffer stream;
    stream.Init(xcore::text_of(bytes).data(), bytes.size(), DRACO_BITSTREAM_VERSION(2, 2));
    check_draco_counts(stream, ids.size(), file.job().budget());
    draco::Mesh mesh;
    require_sound_draco(draco::Decoder().DecodeBufferToGeometry(&stream, &mesh).ok());

    DracoMesh result;
    result.indices.reserve(std::size_t{3} * mesh.num_faces());
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) {
            result.indices.push_back(corner.value());
        }
    }
    for (const auto& entry : ids.items()) {
        const std::string& name = entry.key();
        const int accessor = whole_or(member(primitive, "attributes"), name.c_str(), -1);
        if (accessor < 0 || name.starts_with('_')) {
            continue;
        }
        const draco::PointAttribute* attribute =
            mesh.GetAttributeByUniqueId(as_whole(entry.value(), name));
        if (attribute == nullptr) {
            xcore::reject("its Draco data lacks the attribute ", name);
        }
        result.attributes.try_emplace(
            name, "Draco's " + name, value_of_each_point(mesh, *attribute), mesh.num_points(),
            component_for(attribute->data_type()), attribute->num_components(),
            Accessor(file, accessor).is_normalised());
    }
    return result;
}

}  // namespace xgfx::importing::gltf
