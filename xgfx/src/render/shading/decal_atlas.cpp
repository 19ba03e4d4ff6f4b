#include "render/shading/decal_atlas.hpp"

#include <bit>
#include <utility>

namespace xgfx::detail {
namespace {

constexpr int decal_levels = 6;  // The smallest tile has one texel in the last.

}  // namespace

void DecalAtlas::add_decals(mingl::Device& device, GpuTextures& textures, const View& view,
                            LightGrid& grid, SurfaceInputs& inputs) {
    if (view.rehearsal != nullptr) {
        copy_.compile(device);
    }
    placed_.clear();
    placed_.reserve(view.scene.lights.decals.all().size());
    for (const auto& [row, entry] : view.scene.lights.decals.all()) {
        if (const auto box = PlacedBox::of(view.scene, row, entry.desc.size, 0.0F, view.frustum,
                                           view.camera.position)) {
            placed_.push_back({&entry, *box});
        }
    }
    std::ranges::sort(placed_, {}, [](const Placed& decal) { return decal.entry->serial; });

    const int size = std::min(device.caps().max_texture_size, 2048);
    const mingl::RenderTarget& atlas =
        atlas_ ? *atlas_
               : atlas_.emplace(device, mingl::RenderTargetDesc{.size = glm::ivec2(size),
                                                                .depth = mingl::DepthStorage::none,
                                                                .levels = decal_levels});
    bool fit = find_tiles(device, textures, view, atlas);
    fit = fit && (largest_tile_ == size / 4 || 8 * texels_in_view_ > size * size);
    for (int largest = size / 4; !fit && largest >= TileAllocator::smallest_tile; largest /= 2) {
        allocator_.reset(size);
        tiles_ = {};
        largest_tile_ = largest;
        fit = find_tiles(device, textures, view, atlas);
    }

    for (const auto& [entry, box, tiles] : placed_) {
        const DecalDesc& decal = entry->desc;
        if (decal.image && tiles[0].z == 0.0F) {
            continue;
        }
        const auto& [x, y, z] = box.to_box.rows;
        const float gone = std::cos(decal.max_angle);
        const std::array record{
            x,
            y,
            z,
            glm::vec4(layers_as_floats(decal.layers), gone,
                      std::max(std::cos(0.75F * decal.max_angle), gone + 1e-4F)),
            glm::vec4(glm::vec3(decal.color), std::clamp(decal.color.a, 0.0F, 1.0F)),
            glm::vec4(decal.emissive, decal.roughness.value_or(-1.0F)),
            tiles[0],
            tiles[1]};
        grid.add(LightGrid::Kind::decal, box.bounds, record);
    }
    inputs.uniforms.push_back({"u_decals", mingl::Sampled{&atlas.color()}});
    inputs.decals = true;
}

bool DecalAtlas::find_tiles(mingl::Device& device, GpuTextures& textures, const View& view,
                            const mingl::RenderTarget& atlas) {
    ++searches_;
    texels_in_view_ = 0;
    bool all_fit = true;
    for (std::size_t index = 0; index < 2 * placed_.size(); ++index) {
        Placed& decal = placed_[index / 2];
        const bool normals = index % 2 == 1;
        const mingl::Image& image =
            normals ? decal.entry->desc.normal_map : decal.entry->desc.image;
        if (!image) {
            continue;
        }
        auto& [tile, counted_at] = tiles_.at(index % 2).get(image.identity(), [&] {
            return Copy{copy(device, textures, view, image, normals, atlas)};
        });
        decal.tiles.at(index % 2) = tile ? glm::vec4(tile->position, tile->size) : glm::vec4(0.0F);
        all_fit = all_fit && tile;
        if (tile && std::exchange(counted_at, searches_) != searches_) {
            texels_in_view_ += tile->size.x * tile->size.y;
        }
    }
    return all_fit;
}

std::optional<mingl::Rect> DecalAtlas::copy(mingl::Device& device, GpuTextures& textures,
                                            const View& view, const mingl::Image& image,
                                            bool normals, const mingl::RenderTarget& atlas) {
    const auto wanted =
        static_cast<int>(std::bit_ceil<unsigned>(std::max(image.size().x, image.size().y)));
    const std::optional<mingl::Rect> made = allocator_.allocate(
        std::max(std::min(wanted, largest_tile_), TileAllocator::smallest_tile));
    if (!made) {
        return made;
    }
    const mingl::Rect tile = *made;
    const TextureSlot slot{
        image, {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp, .anisotropy = 4.0F}};
    const mingl::Sampled source =
        normals ? textures.data_map(view, slot) : textures.map(view, slot);
    glm::vec4 x_channel(0.0F);
    x_channel[image.format() == mingl::PixelFormat::dxt5nm ? 3 : 0] = normals ? 1.0F : 0.0F;
    for (int level = 0; level < decal_levels; ++level) {
        mingl::Pass pass(
            device, {std::nullopt, false, mingl::Rect{tile.position >> level, tile.size >> level},
                     &atlas, 0, level});
        copy_.draw(device, pass, {{"u_image", source}, {"u_x_channel", x_channel}});
    }
    return tile;
}

}  // namespace xgfx::detail
