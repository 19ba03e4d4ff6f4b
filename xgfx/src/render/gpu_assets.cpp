#include "render/gpu_assets.hpp"

#include "assets/model_data.hpp"

#include <deque>

namespace xgfx::detail {

mingl::Mesh upload_tile(mingl::Device& device, const Tile& tile,
                        std::vector<mingl::VertexStream> stand_ins) {
    using mingl::Attribute;
    mingl::IndexBuffer indices(device);
    if (tile.positions.size() <= UINT16_MAX) {
        indices.load(std::vector<std::uint16_t>(tile.indices.begin(), tile.indices.end()));
    } else {
        indices.load(tile.indices);
    }

    mingl::MeshDesc desc{.streams = std::move(stand_ins), .indices = &indices};
    std::deque<mingl::VertexBuffer> buffers;
    const auto add_stream = [&](xcore::ByteView bytes, const mingl::VertexFormat& format) {
        const auto stands_in = [&format](const mingl::VertexStream& stream) {
            return stream.format.elements().front().attribute ==
                   format.elements().front().attribute;
        };
        if (!bytes.empty() && std::ranges::none_of(desc.streams, stands_in)) {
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

std::optional<int> uv_set_of(const TextureSlot& slot, const Tile& tile) {
    if (slot.uv_set == 1 && !tile.uv1.empty()) {
        return 1;
    }
    return tile.uv0.empty() ? std::nullopt : std::optional(0);
}

mingl::Sampled MaterialTextures::color_map(const MaterialDesc& material) {
    return get(material.color_map, texture_cutoff(material));
}

mingl::Sampled MaterialTextures::emissive_map(const MaterialDesc& material) {
    return get(material.emissive_map, std::nullopt);
}

void MaterialTextures::drop_expired() {
    plain_.drop_expired();
    cutouts_.drop_expired();
}

mingl::Sampled MaterialTextures::get(const TextureSlot& slot, std::optional<float> alpha_cutoff) {
    if (!slot.image) {
        return {};
    }
    const auto upload = [&] {
        return mingl::Texture(*device_, slot.image, {.alpha_cutoff = alpha_cutoff});
    };
    return {&(alpha_cutoff ? cutouts_ : plain_).get(slot.image.identity(), upload), slot.sampler};
}

}  // namespace xgfx::detail
