#pragma once

#include <xgfx/material.hpp>
#include <xgfx/mesh.hpp>

#include <mingl/mesh.hpp>
#include <mingl/texture.hpp>
#include <mingl/uniform.hpp>

#include "render/asset_cache.hpp"

namespace xgfx::detail {

/// A buffer that is loaded anew for each use, and its layout.
class Stream {
public:
    Stream(mingl::Device& device, const mingl::VertexFormat& format)
        : buffer_(device, mingl::Usage::streamed), stream_{&buffer_, format} {}
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() = default;

    void load(xcore::ByteView bytes) { buffer_.load(bytes); }
    [[nodiscard]] const mingl::VertexStream& get() const { return stream_; }

private:
    mingl::VertexBuffer buffer_;
    mingl::VertexStream stream_;
};

/// Each of the tile's arrays becomes a stream as it stands, unless one of `stand_ins` has its
/// attribute.
[[nodiscard]] mingl::Mesh upload_tile(mingl::Device& device, const Tile& tile,
                                      std::vector<mingl::VertexStream> stand_ins = {});

/// The UV set that a slot reads from a tile. Empty if the tile has none.
[[nodiscard]] std::optional<int> uv_set_of(const TextureSlot& slot, const Tile& tile);

/// The textures of the images that materials use.
class MaterialTextures {
public:
    explicit MaterialTextures(mingl::Device& device) : device_(&device) {}

    /// Null if the slot has no image.
    [[nodiscard]] mingl::Sampled color_map(const MaterialDesc& material);
    [[nodiscard]] mingl::Sampled emissive_map(const MaterialDesc& material);
    void drop_expired();

private:
    [[nodiscard]] mingl::Sampled get(const TextureSlot& slot, std::optional<float> alpha_cutoff);

    mingl::Device* device_;
    AssetCache<mingl::Texture> plain_;
    // With levels for the first cutoff that each was used with.
    AssetCache<mingl::Texture> cutouts_;
};

}  // namespace xgfx::detail
