#include "terrain/landscape.hpp"

#include <mingl/image_files.hpp>

#include "terrain/island.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace examples {
namespace {

using mingl::srgb;

constexpr int texture_size = 256;

// From 0 to 1, and seamless over a texture.
float grain(glm::vec2 uv, int coarsest) {
    float sum = 0.0F;
    float strength = 0.3F;
    for (int period = coarsest; period < texture_size; period *= 2) {
        sum += strength * noise(uv * static_cast<float>(period), period);
        strength *= 0.75F;
    }
    return std::clamp(0.5F + sum, 0.0F, 1.0F);
}

template <typename ColorAt>
mingl::Image paint(int size, mingl::PixelFormat format, const ColorAt& color_at) {
    xcore::Bytes pixels;
    for (int index = 0; index < size * size; ++index) {
        const glm::ivec2 texel(index % size, index / size);
        const glm::vec4 color =
            glm::clamp(color_at(glm::vec2(texel) / static_cast<float>(size)), 0.0F, 1.0F);
        for (int channel = 0; channel < 4; ++channel) {
            const bool on_curve = channel < 3 && is_srgb(format);
            const float stored = on_curve ? mingl::linear_to_srgb(color[channel]) : color[channel];
            pixels.push_back(static_cast<std::byte>(std::lround(stored * 255.0F)));
        }
    }
    return {{size, size}, format, std::move(pixels)};
}

// Its grain is its height too.
mingl::Image mottled(std::uint32_t dark, std::uint32_t light, int coarsest) {
    return paint(texture_size, mingl::PixelFormat::srgba8, [&](glm::vec2 uv) {
        return glm::mix(srgb(dark, 0.0F), srgb(light, 1.0F), grain(uv, coarsest));
    });
}

// Boulders with creases between them, from 0 to 1. The rock's maps cover `crag_repeat` cells, and
// its displacement is `crag_height` cells.
constexpr float crag_repeat = 19.0F;
constexpr float crag_height = 1.8F;

float crags(glm::vec2 uv) {
    float sum = 0.1F;
    float strength = 0.75F;
    for (int period = 4; period < texture_size / 2; period *= 2) {
        const float shift = 0.37F * static_cast<float>(period);  // So that creases do not line up.
        sum += strength * std::abs(noise(uv * static_cast<float>(period) + shift, period));
        strength *= 0.5F;
    }
    return std::min(sum, 1.0F);
}

mingl::Image crag_colors() {
    return paint(texture_size, mingl::PixelFormat::srgba8, [](glm::vec2 uv) {
        const float height = crags(uv);
        const glm::vec4 color =
            glm::mix(srgb(0x5A5651), srgb(0x9A948A), (grain(uv, 4) + height) / 2);
        return glm::vec4(glm::vec3(color), height);
    });
}

mingl::Image crag_normals() {
    return paint(texture_size, mingl::PixelFormat::rgba8, [](glm::vec2 uv) {
        constexpr float step = 1.0F / texture_size;
        const auto rise = [uv](glm::vec2 way) {
            return (crags(uv + way) - crags(uv - way)) * crag_height;
        };
        const glm::vec3 normal =
            glm::normalize(glm::vec3(-rise({step, 0}), rise({0, step}), 2.0F * step * crag_repeat));
        return glm::vec4(normal * 0.5F + 0.5F, 1.0F);
    });
}

void add_cone(xgfx::Tile& tile, float bottom, float top, float radius, const glm::vec4& color) {
    constexpr int sides = 6;
    const auto rim = [&](int side) {
        const float angle = glm::two_pi<float>() * static_cast<float>(side) / sides + top;
        return glm::vec3(radius * std::sin(angle), bottom, radius * std::cos(angle));
    };
    for (int side = 0; side < sides; ++side) {
        tile.positions.insert(tile.positions.end(), {rim(side), rim(side + 1), {0.0F, top, 0.0F}});
        tile.colors.insert(tile.colors.end(), {color * 0.7F, color * 0.7F, color});
    }
}

xgfx::Mesh fir() {
    xgfx::Tile tile;
    add_cone(tile, -0.6F, 3.0F, 0.25F, srgb(0x6B4A32));
    add_cone(tile, 0.9F, 3.6F, 1.5F, srgb(0x3C7441));
    add_cone(tile, 2.2F, 4.6F, 1.15F, srgb(0x448247));
    add_cone(tile, 3.4F, 5.6F, 0.8F, srgb(0x4F8F4C));
    return xgfx::Mesh({{tile}});
}

// Lit as the ground is, from whichever side it is seen.
xgfx::Mesh tuft() {
    xgfx::Tile tile;
    for (int blade = 0; blade < 5; ++blade) {
        const float angle = 2.4F * static_cast<float>(blade);
        const glm::vec3 out(std::sin(angle), 0.0F, std::cos(angle));
        const glm::vec3 across = glm::vec3(out.z, 0.0F, -out.x) * 0.04F;
        const auto first = static_cast<std::uint32_t>(tile.positions.size());
        tile.positions.insert(tile.positions.end(), {out * 0.08F - across, out * 0.08F + across,
                                                     out * 0.25F + glm::vec3(0, 0.45F, 0)});
        tile.colors.insert(tile.colors.end(), {srgb(0x567F35), srgb(0x567F35), srgb(0x9DBB58)});
        tile.indices.insert(tile.indices.end(),
                            {first, first + 1, first + 2, first, first + 2, first + 1});
    }
    tile.normals.assign(tile.positions.size(), {0, 1, 0});
    return xgfx::Mesh({{tile}});
}

// Clear over the shallows. Its map covers the field, and is clamped beyond.
void add_sea(xgfx::Scene& scene, const xcore::HeightField& field) {
    const xcore::Aabb bounds = field.bounds();
    const mingl::Image colors = paint(512, mingl::PixelFormat::srgba8, [&](glm::vec2 uv) {
        const glm::vec3 place = glm::mix(bounds.lower, bounds.upper, glm::vec3(uv.x, 0, uv.y));
        const float depth =
            field.height_at({place.x, place.z}).value_or(bounds.lower.y) / bounds.lower.y;
        return glm::mix(srgb(0x3FC6C4, 0.45F), srgb(0x1B6491), glm::smoothstep(0.0F, 0.95F, depth));
    });
    constexpr float widths = 21.0F;
    const glm::mat3 in_the_middle({widths, 0, 0}, {0, widths, 0},
                                  {glm::vec2(1.0F - widths) / 2.0F, 1});
    const mingl::Sampler clamped{
        .mipmaps = false, .wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp};
    scene.add(xgfx::plane_mesh(glm::vec2(2.0F * widths * bounds.half_size().x)),
              scene.add_material({.color_map = {colors, clamped, 0, in_the_middle},
                                  .alpha_mode = xgfx::AlphaMode::blended,
                                  .roughness = 0.5F}));
}

}  // namespace

xgfx::Terrain dress(const std::shared_ptr<xcore::HeightField>& field, const GroundFiles& files) {
    const auto load_or = [](const std::string& path, const mingl::Image& generated) {
        return path.empty() ? generated : mingl::load_image(path);
    };
    const float cell = field->cell_size().x;
    xgfx::Terrain terrain(
        field, {.layers = {{.color_map = load_or(files.grass, mottled(0x456E2E, 0x7FA248, 8)),
                            .repeat = 11 * cell},
                           {.color_map = mottled(0x6F6A3A, 0x94924E, 16), .repeat = 9 * cell},
                           {.color_map = mottled(0xC2AE7E, 0xE6D7A8, 32), .repeat = 7 * cell},
                           {.color_map = load_or(files.rock, crag_colors()),
                            .normal_map = load_or(files.rock_normals, crag_normals()),
                            .repeat = crag_repeat * cell,
                            .triplanar = true,
                            .displacement = files.rock.empty() ? crag_height * cell : 0.0F},
                           {.color_map = mottled(0xDDE5F0, 0xFFFFFF, 8), .repeat = 13 * cell}},
                .height_blend = 0.6F,
                .displacement_distance = 60 * cell});

    // Rock takes the steepest part of the land, however gentle that is.
    std::vector<float> slopes;
    for (int index = 0; index < 4096; ++index) {
        const glm::ivec2 sample = glm::ivec2(index % 64, index / 64) * (field->size() - 1) / 63;
        slopes.push_back(std::acos(field->smooth_normal(sample).y));
    }
    std::ranges::sort(slopes);
    const float steep = std::max(slopes[slopes.size() * 88 / 100], 0.05F);
    const float lowest =
        std::max(field->bounds().lower.y, std::min(0.0F, field->bounds().center().y));
    const float rise = field->bounds().upper.y - lowest;
    terrain.fill(1, [cell](const glm::vec3& position, const glm::vec3& /*normal*/) {
        return 0.25F + 0.8F * noise(glm::vec2(position.x, position.z) / (30.0F * cell));
    });
    terrain.fill(2, {.highest = lowest + 0.02F * rise, .height_softness = 0.03F * rise});
    terrain.fill(3, {.min_slope = steep, .slope_softness = 0.6F * steep});
    terrain.fill(4, {.lowest = lowest + 0.8F * rise,
                     .max_slope = 1.45F * steep,
                     .height_softness = 0.15F * rise,
                     .slope_softness = 0.6F * steep});
    return terrain;
}

xgfx::Environment daylight(float size) {
    const xgfx::Sky sky{.ground = xgfx::Sky().horizon};
    return {
        .sun = {.direction = {0.75F, -0.55F, -0.3F}, .intensity = 1.15F, .shadow_distance = size},
        .sky = sky,
        .fog = xgfx::Fog{sky.horizon, 0.7F * size, 5.0F * size},
        .tone_curve = true};
}

std::vector<xgfx::Scatter> add_nature(xgfx::Scene& scene, const xgfx::Terrain& terrain,
                                      const std::shared_ptr<xcore::HeightField>& field) {
    const xcore::Aabb bounds = field->bounds();
    add_sea(scene, *field);

    const auto where_green = [&](float patchiness) {
        return paint(256, mingl::PixelFormat::rgba8, [&](glm::vec2 uv) {
            const glm::vec3 place = glm::mix(bounds.lower, bounds.upper, glm::vec3(uv.x, 0, uv.y));
            const glm::vec4 weights =
                terrain.weights_at({place.x, place.z}).value_or(glm::vec4(1.0F));
            const float bare = std::max({weights.g, weights.b, weights.a});
            return glm::vec4((1.0F - 2.0F * bare) *
                             std::max(1.0F - patchiness * (0.4F + 1.5F * noise(uv * 9.0F)), 0.0F) *
                             (bare < 0.5F ? 1.0F : 0.0F));
        });
    };
    const auto adding = [material = scene.add_material({})](const xgfx::Mesh& mesh, bool casts) {
        return [=](xgfx::Scene& into, const xgfx::Placement& placement) {
            const xgfx::Node plant = into.add(mesh, material, placement);
            into.set_casts_shadow(plant, casts);
            return plant;
        };
    };
    std::vector<xgfx::Scatter> plants;
    plants.emplace_back(scene, field,
                        xgfx::ScatterDesc{.add = adding(fir(), true),
                                          .density = 0.05F,
                                          .density_map = where_green(1.6F),
                                          .full_distance = 500.0F,
                                          .max_distance = 1500.0F});
    plants.emplace_back(scene, field,
                        xgfx::ScatterDesc{.add = adding(tuft(), false),
                                          .density = 2.0F,
                                          .density_map = where_green(0.0F),
                                          .full_distance = 15.0F,
                                          .max_distance = 50.0F,
                                          .seed = 1});
    return plants;
}

}  // namespace examples
