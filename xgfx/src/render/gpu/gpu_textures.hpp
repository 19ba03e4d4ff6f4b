#pragma once

#include <mingl/render_target.hpp>

#include "render/gpu/asset_cache.hpp"
#include "render/gpu/following_texture.hpp"
#include "render/plan/surface.hpp"

namespace xgfx::detail {

/// The UV set that a slot reads from a tile. Empty if the tile has none.
[[nodiscard]] std::optional<int> uv_set_of(const TextureSlot& slot, const Tile& tile);

/// What a lightmap's texture holds.
enum class LightmapForm : std::uint8_t {
    whole,          ///< Its texels as they are.
    light_and_fog,  ///< Their product, without alpha.
    fog,            ///< As grey.
};

/// The textures of one image, whose mip levels each keep the coverage at one alpha cutoff.
using TexturesByCutoff = std::map<float, mingl::Texture>;

/// The textures of all that materials and environments use.
class GpuTextures {
public:
    explicit GpuTextures(mingl::Device& device) : device_(&device) {}

    void drop_expired();

    /// Each is null if the slot is empty.
    [[nodiscard]] mingl::Sampled color_map(const View& view, const MaterialDesc& material);
    /// For passes without shaders, which cannot leave channels out. An image that changes has all.
    [[nodiscard]] mingl::Sampled color_without_alpha(const View& view,
                                                     const MaterialDesc& material);
    [[nodiscard]] mingl::Sampled alpha_without_color(const View& view,
                                                     const MaterialDesc& material);
    [[nodiscard]] mingl::Sampled map(const View& view, const TextureSlot& slot);
    /// For numbers rather than colours: an sRGB image is read as if it were not.
    [[nodiscard]] mingl::Sampled data_map(const View& view, const TextureSlot& slot);

    [[nodiscard]] const mingl::Texture& texture(const mingl::Image& image);
    /// With an alpha of 1 throughout.
    [[nodiscard]] const mingl::Texture& opaque_texture(const mingl::Image& image);
    [[nodiscard]] mingl::Sampled lightmap(const std::shared_ptr<Lightmap>& lightmap,
                                          LightmapForm form);
    /// White, with one of the blend map's channels as its alpha.
    [[nodiscard]] mingl::Sampled weights(const std::shared_ptr<DynamicPixels>& blend_map,
                                         std::size_t channel);
    [[nodiscard]] const mingl::RenderTarget& target(const SceneView& scene, ViewTarget target);
    [[nodiscard]] const mingl::Texture& follow(const std::shared_ptr<DynamicPixels>& pixels,
                                               bool as_data = false);

private:
    mingl::Device* device_;
    AssetCache<mingl::Texture> plain_;
    AssetCache<mingl::Texture> data_;
    AssetCache<mingl::Texture> opaque_;
    AssetCache<TexturesByCutoff> cutouts_;
    AssetCache<TexturesByCutoff> shapes_;
    AssetCache<FollowingTexture> dynamic_;
    AssetCache<FollowingTexture> dynamic_data_;
    std::array<AssetCache<FollowingTexture>, 3> lightmaps_;
    std::array<AssetCache<FollowingTexture>, 4> weights_;
    AssetCache<mingl::RenderTarget> targets_;
    mingl::Image black_{{1, 1}, mingl::PixelFormat::rgba8, {{}, {}, {}, std::byte{255}}};
};

/// Reads a texture's texels as they are.
[[nodiscard]] inline mingl::Sampled unfiltered(const mingl::Texture& texture) {
    using enum mingl::Filter;
    return {&texture, {nearest, nearest, false, mingl::Wrap::clamp, mingl::Wrap::clamp}};
}

/// Reads a shadow map.
[[nodiscard]] inline mingl::Sampled compared(const mingl::Texture& depths) {
    return {&depths,
            {.mipmaps = false,
             .wrap_u = mingl::Wrap::clamp,
             .wrap_v = mingl::Wrap::clamp,
             .compare_depth = true}};
}

/// Takes a position's X and Z to a lightmap's UVs: times the first two, plus the last two.
[[nodiscard]] glm::vec4 place_in_lightmap(const Lightmap& lightmap, const glm::vec3& eye);

}  // namespace xgfx::detail
