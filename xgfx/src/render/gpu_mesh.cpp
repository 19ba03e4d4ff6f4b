#include "render/gpu_mesh.hpp"

#include <deque>

namespace xgfx::detail {
namespace {

using mingl::Attribute;

mingl::IndexBuffer upload_indices(mingl::Device& device, const Tile& tile) {
    mingl::IndexBuffer buffer(device);
    if (tile.positions.size() <= UINT16_MAX) {
        buffer.load(std::vector<std::uint16_t>(tile.indices.begin(), tile.indices.end()));
    } else {
        buffer.load(tile.indices);
    }
    return buffer;
}

// Each of the tile's arrays is a stream as it stands.
mingl::Mesh upload_vertices(mingl::Device& device, const Tile& tile) {
    const mingl::IndexBuffer indices = upload_indices(device, tile);
    mingl::MeshDesc desc{.indices = &indices};
    std::deque<mingl::VertexBuffer> buffers;
    const auto add_stream = [&](xcore::ByteView bytes, const mingl::VertexFormat& format) {
        if (!bytes.empty()) {
            buffers.emplace_back(device).load(bytes);
            desc.streams.push_back({&buffers.back(), format});
        }
    };
    add_stream(xcore::bytes_of(tile.positions), {{Attribute::position, 3}});
    add_stream(xcore::bytes_of(tile.normals), {{Attribute::normal, 3}});
    add_stream(xcore::bytes_of(tile.uv0), {{Attribute::uv0, 2}});
    add_stream(xcore::bytes_of(tile.uv1), {{Attribute::uv1, 2}});
    add_stream(xcore::bytes_of(tile.colors), {{Attribute::color, 4}});
    add_stream(xcore::bytes_of(tile.influences),
               {{Attribute::joints, 4, mingl::Scalar::uint16}, {Attribute::weights, 4}});
    return {device, desc};
}

std::optional<TexelList> upload_morphs(mingl::Device& device, const Tile& tile) {
    if (tile.morph_targets.empty()) {
        return std::nullopt;
    }
    std::vector<glm::vec4> texels;
    for (const MorphTarget& target : tile.morph_targets) {
        for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
            texels.emplace_back(
                target.positions.empty() ? glm::vec3(0.0F) : target.positions[vertex], 0.0F);
            texels.emplace_back(target.normals.empty() ? glm::vec3(0.0F) : target.normals[vertex],
                                0.0F);
        }
    }
    TexelList list(device);
    list.load(texels);
    return list;
}

}  // namespace

std::vector<GpuTile> upload_mesh(mingl::Device& device, const Mesh& mesh) {
    std::vector<GpuTile> tiles;
    for (const Tile& tile : mesh.tiles()) {
        tiles.push_back({upload_vertices(device, tile), upload_morphs(device, tile)});
    }
    return tiles;
}

}  // namespace xgfx::detail
