#pragma once

#include "render/gpu/gpu_textures.hpp"
#include "render/plan/light_grid.hpp"
#include "render/plan/placed_box.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {

/// The images of the decals that have been in view, side by side so that they take one sampler.
/// When it is full it starts again with those in view now, at half their size if need be.
/// It also starts again when those would fit at twice their size.
class DecalAtlas {
public:
    /// Adds the view's decals to the grid, and their images to the atlas.
    void add_decals(mingl::Device& device, GpuTextures& textures, const View& view, LightGrid& grid,
                    SurfaceInputs& inputs);

private:
    struct Copy {
        std::optional<mingl::Rect> tile;
        std::uint64_t counted_at = 0;
    };
    struct Placed {
        const Attachments<DecalDesc>::Entry* entry;
        PlacedBox box;
        std::array<glm::vec4, 2> tiles{};  ///< Of its image and its normal map.
    };

    /// Says whether there was room for all.
    [[nodiscard]] bool find_tiles(mingl::Device& device, GpuTextures& textures, const View& view,
                                  const mingl::RenderTarget& atlas);
    /// Gives the tile that it has drawn the image into, or nothing if there is no room.
    [[nodiscard]] std::optional<mingl::Rect> copy(mingl::Device& device, GpuTextures& textures,
                                                  const View& view, const mingl::Image& image,
                                                  bool normals, const mingl::RenderTarget& atlas);

    std::optional<mingl::RenderTarget> atlas_;
    TileAllocator allocator_;
    int largest_tile_ = 0;
    std::uint64_t searches_ = 0;
    int texels_in_view_ = 0;
    std::array<AssetCache<Copy>, 2> tiles_;  // By image, for colours and normals.
    xcore::CArray<Placed> placed_;
    FullscreenShader copy_{shader_source("decal_copy.frag.glsl")};
};

}  // namespace xgfx::detail
