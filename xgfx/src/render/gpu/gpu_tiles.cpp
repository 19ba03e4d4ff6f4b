#include "render/gpu/gpu_tiles.hpp"

namespace xgfx::detail {
namespace {

using mingl::Attribute;

enum Array : std::uint8_t { positions, normals, colors, uv0, uv1, tangents, influences };

}  // namespace

mingl::VertexFormat vertex_format(std::size_t array) {
    const std::array<mingl::VertexFormat, vertex_array_count> formats{
        {{{Attribute::position, 3}},
         {{Attribute::normal, 3}},
         {{Attribute::color, 4}},
         {{Attribute::uv0, 2}},
         {{Attribute::uv1, 2}},
         {{Attribute::tangent, 4}},
         {{Attribute::joints, 4, mingl::Scalar::uint16}, {Attribute::weights, 4}}}};
    return formats.at(array);
}

Geometry GpuTile::geometry(mingl::Device& device, const Tile& tile, std::uint64_t revision,
                           const StreamOverrides& overrides) {
    if (revision_ != revision) {
        load(device, tile, revision > 0 ? mingl::Usage::streamed : mingl::Usage::still);
        revision_ = revision;
    }
    std::optional<mingl::Mesh>& mesh =
        meshes_.at((overrides.positions != nullptr ? 1 : 0) +
                   (overrides.colors != nullptr ? 2 : 0) + (overrides.indices != nullptr ? 4 : 0));
    if (!mesh) {
        mesh = make_mesh(device, overrides);
    }
    return {&*mesh, 0, tile.indices.size()};
}

void GpuTile::load(mingl::Device& device, const Tile& tile, mingl::Usage usage) {
    const VertexArrays sources = vertex_arrays(tile);
    for (std::size_t array = 0; array < vertex_array_count; ++array) {
        std::optional<mingl::VertexBuffer>& buffer = arrays_[array];
        if (buffer.has_value() == sources[array].empty()) {
            meshes_ = {};
        }
        if (sources[array].empty()) {
            buffer.reset();
        } else {
            (buffer ? *buffer : buffer.emplace(device, usage)).load(sources[array]);
        }
    }
    mingl::IndexBuffer& indices = indices_ ? *indices_ : indices_.emplace(device, usage);
    if (usage == mingl::Usage::still && tile.positions.size() <= UINT16_MAX) {
        indices.load(std::vector<std::uint16_t>(tile.indices.begin(), tile.indices.end()));
    } else {
        indices.load(tile.indices);
    }
}

mingl::Mesh GpuTile::make_mesh(mingl::Device& device, const StreamOverrides& overrides) const {
    mingl::MeshDesc desc{.indices = overrides.indices};
    if (desc.indices == nullptr && indices_) {
        desc.indices = &*indices_;
    }
    const std::array<const mingl::VertexStream*, vertex_array_count> replaced{
        overrides.positions, overrides.normals, overrides.colors, nullptr, nullptr,
        overrides.tangents};
    for (std::size_t array = 0; array < vertex_array_count; ++array) {
        if (replaced[array] != nullptr) {
            desc.streams.push_back(*replaced[array]);
        } else if (const std::optional<mingl::VertexBuffer>& buffer = arrays_[array]) {
            desc.streams.push_back({&*buffer, vertex_format(array)});
        }
    }
    if (const auto& buffer = arrays_[positions]; buffer && !arrays_[uv0]) {
        desc.streams.push_back({&*buffer, {{Attribute::uv0, 3}}});
    }
    return {device, desc};
}

}  // namespace xgfx::detail
