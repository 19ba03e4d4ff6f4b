#include <xgfx/terrain.hpp>

#include <mingl/image_processing.hpp>

#include "access.hpp"
#include "terrain/sample_map.hpp"
#include "terrain/terrain_data.hpp"
#include "terrain/tile_choice.hpp"

#include <algorithm>
#include <bit>

namespace xgfx {

using namespace detail;
using xcore::reject;

namespace {

constexpr int largest_default_blend_map = 2049;
constexpr int largest_normal_map = 4097;

void check_desc(const TerrainDesc& desc) {
    if (desc.layers.size() > max_terrain_layers) {
        reject("the terrain has ", desc.layers.size(), " layers; the limit is ",
               max_terrain_layers);
    }
    for (const TerrainLayer& layer : desc.layers) {
        if (!(layer.repeat > 0.0F) ||
            !xcore::is_finite(glm::vec4(layer.color, layer.repeat + 1.0F / layer.repeat))) {
            reject("a terrain layer needs a finite colour, and a repeat above zero");
        }
        if (layer.color_map.is_cube() || layer.normal_map.is_cube()) {
            reject("a terrain layer has a cube map where a flat image belongs");
        }
        if (!std::isfinite(layer.displacement) || layer.displacement < 0.0F) {
            reject("a terrain layer's displacement is ", layer.displacement,
                   "; it must be finite and not negative");
        }
        if (layer.displacement > 0.0F && !layer.color_map) {
            reject(
                "a terrain layer with displacement needs a colour map, whose alpha is its height");
        }
    }
    if (!std::isfinite(desc.displacement_distance) || desc.displacement_distance <= 0.0F) {
        reject("the terrain's displacement distance is ", desc.displacement_distance,
               "; it must be finite and above zero");
    }
    if (!(desc.height_blend >= 0.0F && desc.height_blend <= 1.0F)) {
        reject("the terrain's height blend is ", desc.height_blend, ", not from 0 to 1");
    }
    if (desc.tile_size < 4 || desc.tile_size > 128 ||
        !std::has_single_bit(static_cast<unsigned>(desc.tile_size))) {
        reject("the terrain's tile size is ", desc.tile_size, ", not a power of two from 4 to 128");
    }
    const glm::ivec2 size = desc.blend_map_size.value_or(glm::ivec2(2));
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > mingl::max_image_size) {
        reject("a blend map cannot have ", size.x, " x ", size.y, " texels");
    }
}

std::shared_ptr<DynamicPixels> blank(glm::ivec2 size, mingl::PixelFormat format) {
    return std::make_shared<DynamicPixels>(
        DynamicPixels{size, format, xcore::Bytes(byte_size(format, size))});
}

std::byte to_byte(float share) {
    return static_cast<std::byte>(std::lrint(std::clamp(share, 0.0F, 1.0F) * 255.0F));
}

float to_share(std::byte stored) {
    return static_cast<float>(stored) / 255.0F;
}

std::span<std::byte> texel_of(DynamicPixels& map, glm::ivec2 texel, std::size_t bytes) {
    return {&map.bytes[(static_cast<std::size_t>(texel.y) * map.size.x + texel.x) * bytes], bytes};
}

template <typename Visit>
void for_each_texel(const xcore::GridRect& area, const Visit& visit) {
    for (int y = area.lower.y; y < area.upper.y; ++y) {
        for (int x = area.lower.x; x < area.upper.x; ++x) {
            visit(glm::ivec2(x, y));
        }
    }
}

/// Between the world and a map whose corner texels lie on the field's corners.
class MapGrid {
public:
    MapGrid(const xcore::HeightField& field, glm::ivec2 size) : size_(size) {
        const xcore::Aabb bounds = field.bounds();
        lower_ = {bounds.lower.x, bounds.lower.z};
        upper_ = {bounds.upper.x, bounds.upper.z};
        step_ = (upper_ - lower_) / glm::vec2(size - 1);
    }

    [[nodiscard]] glm::vec2 point_of(glm::ivec2 texel) const {
        return glm::min(lower_ + glm::vec2(texel) * step_, upper_);
    }
    [[nodiscard]] glm::ivec2 nearest(glm::vec2 point) const {
        return glm::clamp(glm::round((point - lower_) / step_), glm::vec2(0.0F),
                          glm::vec2(size_ - 1));
    }

private:
    glm::ivec2 size_;
    glm::vec2 lower_{};
    glm::vec2 upper_{};
    glm::vec2 step_{};
};

glm::vec4 extent_of(const xcore::HeightField& field) {
    const xcore::Aabb bounds = field.bounds();
    return {bounds.lower.x, bounds.lower.z, bounds.upper.x, bounds.upper.z};
}

void require_layer(const TerrainData& terrain, std::size_t layer) {
    if (layer >= terrain.desc.layers.size()) {
        reject("there is no layer ", layer, " in a terrain that has ", terrain.desc.layers.size());
    }
}

float rise(float value, float limit, float softness) {
    return glm::smoothstep(-0.5F, 0.5F, (value - limit) / std::max(softness, 1e-6F));
}

}  // namespace

void TerrainData::catch_up() {
    if (field->size() != samples || extent_of(*field) != extent) {
        reject("a terrain's height field was replaced by one of another size or place");
    }
    const glm::dvec2 samples_per_texel = glm::dvec2(samples - 1) / glm::dvec2(normal_map->size - 1);
    for (const xcore::GridRect& edited : field->changes_since(revision)) {
        const xcore::GridRect area = intersection(edited.grown(1), {{0, 0}, samples});
        tree.refresh(*field, area);
        const xcore::GridRect texels =
            xcore::intersection({glm::dvec2(area.lower) / samples_per_texel,
                                 glm::ceil(glm::dvec2(area.upper) / samples_per_texel)},
                                {{0, 0}, normal_map->size});
        for_each_texel(texels, [&](glm::ivec2 texel) {
            const glm::vec3 normal =
                field->smooth_normal(glm::dvec2(texel) * samples_per_texel + 0.5);
            const std::span<std::byte> stored = texel_of(*normal_map, texel, 2);
            // 128 is exactly level.
            stored[0] = to_byte((normal.x * 127.0F + 128.0F) / 255.0F);
            stored[1] = to_byte((normal.z * 127.0F + 128.0F) / 255.0F);
        });
        normal_map->changes.add(texels);
    }
    revision = field->revision();
}

glm::dvec4 TerrainData::place_in(const DynamicPixels& map) const {
    const xcore::Aabb bounds = field->bounds();
    const glm::dvec2 lower(bounds.lower.x, bounds.lower.z);
    const glm::dvec2 size = map.size;
    const glm::dvec2 scale =
        (size - 1.0) / size / (glm::dvec2(bounds.upper.x, bounds.upper.z) - lower);
    return {scale, 0.5 / size - lower * scale};
}

float TerrainData::highest_lift() const {
    return std::ranges::max_element(desc.layers, {}, &TerrainLayer::displacement)->displacement /
           2.0F;
}

xcore::Aabb TerrainData::drawn_bounds() const {
    const xcore::Aabb bounds = field->bounds();
    return {bounds.lower - highest_lift(), bounds.upper + highest_lift()};
}

// A camera without perspective counts as being as far from everything as its picture is high.
float TerrainData::displaced_within(const Camera& camera) const {
    const float unit = camera.projection == Projection::perspective ? 1.0F : camera.height;
    return highest_lift() > 0.0F ? desc.displacement_distance / unit : 0.0F;
}

Terrain::Terrain(std::shared_ptr<xcore::HeightField> field, const TerrainDesc& desc) {
    if (!field) {
        reject("the terrain's height field is null");
    }
    check_desc(desc);
    const glm::ivec2 samples = field->size();
    const glm::ivec2 blend_size =
        desc.blend_map_size.value_or(glm::min(samples, largest_default_blend_map));
    data_ = std::make_shared<TerrainData>(TerrainData{
        std::move(field), desc, TileTree(samples, desc.tile_size),
        blank(blend_size, mingl::PixelFormat::rgba8),
        blank(glm::min(samples, largest_normal_map), mingl::PixelFormat::rg8), samples});
    data_->extent = extent_of(*data_->field);
    data_->desc.layers.resize(std::max<std::size_t>(desc.layers.size(), 1));
    data_->catch_up();
}

xcore::HeightField& Terrain::height_field() const {
    return *data_->field;
}

void Terrain::paint(std::size_t layer, glm::vec2 center, float radius, float amount) {
    require_layer(*data_, layer);
    if (!xcore::is_finite(glm::vec4(center, radius, amount)) || radius < 0.0F || amount < 0.0F) {
        reject("a brush needs a finite centre, and a radius and an amount that are not negative");
    }
    DynamicPixels& map = *data_->blend_map;
    const MapGrid grid(*data_->field, map.size);
    const auto dither =
        static_cast<float>(glm::fract(0.6180339887 * static_cast<double>(map.changes.revision())));
    const xcore::GridRect area{grid.nearest(center - radius), grid.nearest(center + radius) + 1};
    for_each_texel(area, [&](glm::ivec2 texel) {
        const float distance = glm::distance(grid.point_of(texel), center);
        if (distance >= radius) {
            return;
        }
        // Whole steps, rounded up as often as their fraction says, so that a gentle brush adds up.
        const float steps =
            255.0F * std::min(amount * (1.0F - glm::smoothstep(0.0F, radius, distance)), 1.0F);
        const float change = std::floor(steps + dither) / 255.0F;
        const std::span<std::byte> weights = texel_of(map, texel, 4);
        for (std::size_t above = std::max<std::size_t>(layer, 1); above < max_terrain_layers;
             ++above) {
            weights[above - 1] =
                to_byte(to_share(weights[above - 1]) + (above == layer ? change : -change));
        }
    });
    map.changes.add(area);
}

void Terrain::fill(std::size_t layer, const BlendRule& rule) {
    fill(layer, [&rule](const glm::vec3& position, const glm::vec3& normal) {
        const float slope = std::acos(std::min(normal.y, 1.0F));
        return rise(position.y, rule.lowest, rule.height_softness) *
               rise(rule.highest, position.y, rule.height_softness) *
               rise(slope, rule.min_slope, rule.slope_softness) *
               rise(rule.max_slope, slope, rule.slope_softness);
    });
}

void Terrain::fill(
    std::size_t layer,
    const std::function<float(const glm::vec3& position, const glm::vec3& normal)>& weight) {
    require_layer(*data_, layer);
    if (layer == 0 || !weight) {
        reject("filling needs a function, and a layer other than the base, which is everywhere");
    }
    const xcore::HeightField& field = *data_->field;
    DynamicPixels& map = *data_->blend_map;
    const MapGrid grid(field, map.size);
    const MapGrid samples(field, field.size());
    DynamicPixels filled{map.size, map.format, map.bytes};
    for_each_texel({{0, 0}, map.size}, [&](glm::ivec2 texel) {
        const glm::vec2 point = grid.point_of(texel);
        const glm::ivec2 sample = samples.nearest(point);
        const float height = field.height_at(point).value_or(field.position(sample).y);
        const float share = weight({point.x, height, point.y}, field.smooth_normal(sample));
        if (!std::isfinite(share)) {
            reject("the weight at (", point.x, ", ", point.y, ") is ", share);
        }
        texel_of(filled, texel, 4)[layer - 1] = to_byte(share);
    });
    map.bytes = std::move(filled.bytes);
    map.changes.add({{0, 0}, map.size});
}

std::optional<glm::vec4> Terrain::weights_at(glm::vec2 point) const {
    if (!data_->field->height_at(point)) {
        return std::nullopt;
    }
    DynamicPixels& map = *data_->blend_map;
    const std::span<std::byte> weights =
        texel_of(map, MapGrid(*data_->field, map.size).nearest(point), 4);
    return glm::vec4(to_share(weights[0]), to_share(weights[1]), to_share(weights[2]),
                     to_share(weights[3]));
}

mingl::Image Terrain::blend_map() const {
    const DynamicPixels& map = *data_->blend_map;
    return {map.size, map.format, map.bytes};
}

// Not by `mingl::resized`, which would take the fourth weight for an opacity.
void Terrain::set_blend_map(const mingl::Image& image) {
    if (!image || image.is_cube()) {
        reject("a blend map must be a flat image");
    }
    DynamicPixels& map = *data_->blend_map;
    const mingl::Image source = convert(image, map.format);
    map.changes.add({{0, 0}, map.size});
    if (source.size() == map.size) {
        std::ranges::copy(source.pixels(), map.bytes.begin());
        return;
    }
    for_each_texel({{0, 0}, map.size}, [&](glm::ivec2 texel) {
        const glm::vec4 weights = sample_map(source, glm::vec2(texel) / glm::vec2(map.size - 1));
        for (int channel = 0; channel < 4; ++channel) {
            texel_of(map, texel, 4)[channel] = to_byte(weights[channel]);
        }
    });
}

std::vector<TerrainTile> Terrain::tiles(const Camera& camera, glm::ivec2 picture_size,
                                        float lod_error) const {
    if (!std::isfinite(lod_error) || lod_error < 0.0F) {
        reject("the LOD error is ", lod_error, " pixels");
    }
    const glm::vec2 size = glm::max(picture_size, 1);
    const xcore::Frustum frustum = camera.frustum(size.x / size.y);
    data_->catch_up();
    TileChoice choice;
    choice.choose(data_->tree, {.allowed = {camera, picture_size.y, lod_error}});
    std::vector<TerrainTile> tiles;
    for (const ChosenTile& tile : choice.in_view(data_->tree, frustum)) {
        tiles.push_back({data_->tree[tile.id].bounds, tile.id.level});
    }
    return tiles;
}

}  // namespace xgfx
