#pragma once

#include <xgfx/camera.hpp>

#include <mingl/image.hpp>
#include <xcore/geometry/height_field.hpp>

#include <functional>

namespace xgfx {

namespace detail {
struct Access;
struct TerrainData;
}  // namespace detail

/// The base, and one for each channel of the blend map.
inline constexpr std::size_t max_terrain_layers = 5;

/// One kind of ground.
struct TerrainLayer {
    mingl::Image color_map{};   ///< Its alpha is a height, for blending and displacement.
    mingl::Image normal_map{};  ///< As `MaterialDesc::normal_map`.
    glm::vec3 color{1.0F};      ///< Linear. It multiplies the map.
    float repeat = 4.0F;        ///< Metres over which the maps lie once.
    bool triplanar = false;     ///< Map it from the sides too, so that cliffs do not stretch it.
    /// Near the camera, the colour map's alpha moves the ground by up to half this many metres, up
    /// or down. That needs `mingl::Feature::tessellation`, and changes only what is drawn.
    float displacement = 0.0F;
};

struct TerrainDesc {
    std::vector<TerrainLayer> layers{};  ///< The base first; each covers those before it.
    /// From 0 to 1: how much a layer that is partly there shows its highest texels first.
    float height_blend = 0.0F;
    /// Its corner texels lie on the terrain's corners. By default one for each sample, up to 2049.
    std::optional<glm::ivec2> blend_map_size{};
    int tile_size = 32;  ///< Cells along a tile, at any level: a power of two from 4 to 128.
    /// Displacement is whole up to half this many metres from the camera, and fades out by this
    /// many.
    float displacement_distance = 40.0F;
};

/// Where a layer belongs. Each limit is soft, and the layer is half there at it.
struct BlendRule {
    float lowest = -FLT_MAX;  ///< World Y.
    float highest = FLT_MAX;
    float min_slope = -FLT_MAX;  ///< Radians from level.
    float max_slope = FLT_MAX;
    float height_softness = 1.0F;  ///< Metres over which it comes in.
    float slope_softness = 0.15F;  ///< Radians.
};

/// A square of terrain at one level of detail.
struct TerrainTile {
    xcore::Aabb bounds{};
    int level = 0;  ///< It has every sample at 0, every other at 1, and so on.
};

/// A height field with its looks. `Scene::add` puts it into the world where the field is. Points
/// are world X and Z, and a layer's number counts from the base. A layer that it lacks, or a number
/// that is not finite, throws.
class Terrain {
public:
    /// It follows edits to `field`, which collision may share. Throws if that is null, there are
    /// more than `max_terrain_layers`, or a number is out of range.
    explicit Terrain(std::shared_ptr<xcore::HeightField> field, const TerrainDesc& desc = {});

    [[nodiscard]] xcore::HeightField& height_field() const;

    /// Brings a layer out by `amount`, from 0 to 1, at the centre of a round brush and by less
    /// towards its rim. It wears away the layers above. It is no finer than the blend map.
    void paint(std::size_t layer, glm::vec2 center, float radius, float amount);
    /// Sets the weight of one of layers 1 to 4 everywhere.
    void fill(std::size_t layer, const BlendRule& rule);
    /// The same, from 0 to 1 as `weight` says.
    void fill(
        std::size_t layer,
        const std::function<float(const glm::vec3& position, const glm::vec3& normal)>& weight);
    /// Of layers 1 to 4, from the nearest texel. Empty outside the map.
    [[nodiscard]] std::optional<glm::vec4> weights_at(glm::vec2 point) const;

    /// As `rgba8`, with the lowest Z in its top row.
    [[nodiscard]] mingl::Image blend_map() const;
    /// One of another size is resampled. Without alpha, all is layer 4 if there is one.
    /// Throws if it is empty or a cube.
    void set_blend_map(const mingl::Image& image);

    /// Returns the tiles that a renderer with that `RendererOptions::lod_error` draws. A renderer
    /// cuts them further where it displaces the ground, and below `gl3` where lamps shine.
    [[nodiscard]] std::vector<TerrainTile> tiles(const Camera& camera, glm::ivec2 picture_size,
                                                 float lod_error = 1.0F) const;

    // A copy is the same terrain. It has no moves, so that none is ever left without its data.
    Terrain(const Terrain&) = default;
    Terrain& operator=(const Terrain&) = default;
    ~Terrain() = default;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::TerrainData> data_;
};

}  // namespace xgfx
