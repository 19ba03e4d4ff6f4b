#include "adventure/art/art.hpp"

#include <xgfx/shapes.hpp>
#include <xgfx/terrain.hpp>

namespace adventure {
namespace {

using mingl::srgb;

constexpr float sea_size = 512.0F;

// From 0 to 1, with `bumps` across a texture that repeats.
float mottle(glm::vec2 uv, int bumps, std::uint32_t seed) {
    return 0.5F + 0.5F * noise(uv * static_cast<float>(bumps), seed, bumps);
}

struct Stone {
    float shade = 0.0F;   // From 0 to 1.
    float inside = 0.0F;  // How far from the nearest joint, in stones.
};

// Crazy paving: each point belongs to the nearest of the seeds, of which each cell has one.
Stone crazy_paving(glm::vec2 uv, int stones, float disorder) {
    const glm::vec2 point = uv * static_cast<float>(stones);
    Stone stone;
    glm::vec2 nearest(FLT_MAX);
    for (int index = 0; index < 9; ++index) {
        const glm::ivec2 cell = glm::ivec2(point) + glm::ivec2(index % 3, index / 3) - 1;
        const glm::ivec2 wrapped = (cell + stones) % stones;
        const glm::vec2 stray = glm::vec2(scramble(wrapped, 1), scramble(wrapped, 2)) - 0.5F;
        const float distance = glm::distance(point, glm::vec2(cell) + 0.5F + disorder * stray);
        stone.shade = distance < nearest.x ? scramble(wrapped, 3) : stone.shade;
        nearest = {std::min(nearest.x, distance), std::clamp(distance, nearest.x, nearest.y)};
    }
    stone.inside = nearest.y - nearest.x;
    return stone;
}

// Alpha is a height, by which one layer shows through the next.
glm::vec4 between(std::uint32_t dark, std::uint32_t light, float share, float height) {
    return {glm::vec3(glm::mix(srgb(dark), srgb(light), share)), height};
}

glm::vec4 sand(glm::vec2 uv) {
    const float ripples = 0.5F + 0.5F * std::sin(turn * (9.0F * uv.x + 2.0F * mottle(uv, 4, 1)));
    return between(0xE4C080, 0xFCE4A8, 0.3F * ripples + 0.7F * mottle(uv, 64, 2), 0.3F);
}

glm::vec4 grass(glm::vec2 uv) {
    const float patches =
        glm::smoothstep(0.25F, 0.75F, 0.7F * mottle(uv, 4, 3) + 0.3F * mottle(uv, 16, 4));
    const float blades = 0.5F * mottle(uv, 128, 5) + 0.5F * mottle(uv, 48, 6);
    return between(0x3C8044, 0x88B850, 0.65F * patches + 0.35F * blades, blades);
}

glm::vec4 dirt(glm::vec2 uv) {
    const Stone pebble = crazy_paving(uv, 18, 0.9F);
    const float rise = pebble.shade > 0.82F ? glm::smoothstep(0.25F, 0.4F, pebble.inside) : 0.0F;
    const float clods = 0.6F * mottle(uv, 6, 7) + 0.4F * mottle(uv, 40, 8);
    return glm::mix(between(0x806A4C, 0xAC9470, clods, clods), srgb(0xBDB29E), rise);
}

glm::vec4 rock(glm::vec2 uv) {
    const float strata =
        glm::floor(5.0F * (0.7F * mottle(uv, 4, 9) + 0.3F * mottle(uv, 9, 19))) / 4.0F;
    return between(0x686460, 0xB4A898, 0.75F * strata + 0.25F * mottle(uv, 32, 9), strata);
}

glm::vec4 paving(glm::vec2 uv) {
    const Stone slab = crazy_paving(uv, 6, 0.45F);
    const float worn = 0.65F * slab.shade + 0.35F * mottle(uv, 32, 10);
    return glm::mix(between(0x3E4A3A, 0x5A6A44, mottle(uv, 8, 11), 0.0F),
                    between(0x686E74, 0x9CA09C, worn, 0.3F + 0.7F * slab.shade),
                    glm::smoothstep(0.03F, 0.1F, slab.inside));
}

float trodden(const Island& island, glm::vec2 place) {
    const float distance =
        std::min(island.road_distance(place), glm::distance(place, island.home) - 2.4F);
    return 1.0F - glm::smoothstep(0.6F, 1.8F, distance + 0.5F * noise(place / 2.0F, 12));
}

float paved(const Island& island, glm::vec2 place) {
    float distance = glm::length(place) - 4.6F;
    for (const Ruin& ruin : island.ruins) {
        distance = std::min({distance, ruin.distance(place) + 0.8F,
                             glm::distance(place, ruin.at_gate(0.5F)) - 2.6F});
    }
    const float overgrown = glm::smoothstep(0.25F, 0.8F, noise(place / 2.6F, 13));
    return (1.0F - glm::smoothstep(-0.6F, 1.2F, distance)) * (1.0F - 0.8F * overgrown);
}

float above_the_beach(const glm::vec3& position) {
    return glm::smoothstep(0.42F, 0.68F, position.y + 0.08F * noise(flat(position) / 1.5F, 14));
}

// Its channels weigh the layers that island.json lists.
mingl::Image blend_map(const Island& island) {
    xgfx::Terrain terrain(island.ground, {.layers = std::vector<xgfx::TerrainLayer>(5),
                                          .blend_map_size = glm::ivec2(2 * map_size)});
    terrain.fill(1, [](const glm::vec3& at, const glm::vec3&) { return above_the_beach(at); });
    terrain.fill(2,
                 [&](const glm::vec3& at, const glm::vec3&) { return trodden(island, flat(at)); });
    terrain.fill(3, xgfx::BlendRule{.lowest = 0.8F, .min_slope = 0.58F, .height_softness = 0.4F});
    terrain.fill(4, [&](const glm::vec3& at, const glm::vec3&) { return paved(island, flat(at)); });
    return terrain.blend_map();
}

// Clear over the sand, dark over the deep, and with two lines of foam along the shore.
glm::vec4 water(const Island& island, glm::vec2 place) {
    const float depth = -island.ground->height_at(place).value_or(-9.0F);
    const glm::vec4 shallows =
        glm::mix(srgb(0x38D8B8, 0.55F), srgb(0x10A0A8, 0.96F), glm::smoothstep(0.0F, 0.7F, depth));
    const glm::vec4 color = glm::mix(shallows, srgb(0x106084), glm::smoothstep(0.5F, 2.4F, depth));
    const float wave = std::abs(depth - 0.34F - 0.08F * noise(place / 1.5F, 15));
    const float foam = std::max(1.0F - glm::smoothstep(0.06F, 0.15F, depth),
                                0.4F * (1.0F - glm::smoothstep(0.0F, 0.06F, wave)));
    if (foam == 0.0F || depth < -0.3F) {
        return color;
    }
    // A puddle has no surf.
    const glm::ivec2 cell = Island::cell_of(place);
    const float surf =
        glm::smoothstep(0.2F, 0.7F, -island.ground->height_range({cell - 3, cell + 4}).lowest);
    return glm::mix(color, glm::vec4(1.0F, 1.0F, 0.85F, 0.95F), foam * surf);
}

glm::vec4 glitter(glm::vec2 uv) {
    const glm::vec2 swirl = glm::vec2(mottle(uv, 12, 16), mottle(uv, 12, 17)) * 0.05F;
    const float crest =
        1.0F - glm::smoothstep(0.0F, 0.1F, crazy_paving(glm::fract(uv + swirl), 7, 0.9F).inside);
    return {0.7F, 0.95F, 1.0F, 0.18F * crest * glm::smoothstep(0.35F, 0.9F, mottle(uv, 4, 18))};
}

// Lays a texture over `metres` of the sea's plane, about its centre.
glm::mat3 spread_over(float metres) {
    const float scale = sea_size / metres;
    return {{scale, 0, 0}, {0, scale, 0}, {0.5F - scale / 2.0F, 0.5F - scale / 2.0F, 1}};
}

}  // namespace

float grassiness(const Island& island, const glm::vec3& position) {
    return above_the_beach(position) * (1.0F - trodden(island, flat(position))) *
           (1.0F - paved(island, flat(position)));
}

std::array<xgfx::Node, 2> add_landscape(xworld::View& view, const Island& island) {
    static const std::array layers{
        std::pair{"art/sand", paint(128, sand)}, std::pair{"art/grass", paint(256, grass)},
        std::pair{"art/dirt", paint(256, dirt)}, std::pair{"art/rock", paint(128, rock)},
        std::pair{"art/paving", paint(256, paving)}};
    for (const auto& [name, image] : layers) {
        view.add_image(name, image);
    }
    view.add_image("island/blend_map", blend_map(island));

    xgfx::Scene& scene = view.scene();
    const mingl::Image chart = paint(512, [&](glm::vec2 uv) {
        return water(island, (uv - 0.5F) * static_cast<float>(map_size));
    });
    const xgfx::Mesh plane = xgfx::plane_mesh(glm::vec2(sea_size));
    const xgfx::Node sea = scene.add(
        plane, scene.add_material({.color_map = {.image = chart,
                                                 .sampler = {.mipmaps = false,
                                                             .wrap_u = mingl::Wrap::clamp,
                                                             .wrap_v = mingl::Wrap::clamp},
                                                 .uv_transform = spread_over(map_size)},
                                   .alpha_mode = xgfx::AlphaMode::blended,
                                   .sort_offset = -2000.0F}));
    const xgfx::Node crests =
        scene.add(plane,
                  scene.add_material({.color_map = {.image = paint(256, glitter),
                                                    .sampler = {},
                                                    .uv_transform = spread_over(12.0F)},
                                      .shading = xgfx::Shading::unlit,
                                      .alpha_mode = xgfx::AlphaMode::blended,
                                      .sort_offset = -1000.0F}),
                  {.parent = sea});
    scene.set_casts_shadow(sea, false);
    scene.set_layers(sea, unfading_layer);
    return {sea, crests};
}

}  // namespace adventure
