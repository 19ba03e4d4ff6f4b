#include "common/stage.hpp"
#include "materials/exhibits.hpp"

namespace examples {
namespace {

constexpr const char* lava_source = R"(
void edit_surface(Fragment fragment, inout Surface surface) {
    vec3 place = fragment.position * 9.0;
    place += sin(place.yzx * 1.3 + fragment.time);
    float crack = 1.0 - smoothstep(0.0, 0.3, abs(dot(sin(place), cos(place.zxy))));
    surface.emissive = u_parameters[0].rgb * crack;
})";

// Round dents, as on a golf ball.
mingl::Image dimples() {
    constexpr int side = 128;
    constexpr int cell = 32;
    xcore::Bytes pixels;
    for (int index = 0; index < side * side; ++index) {
        const glm::vec2 offset =
            (glm::vec2(index % cell, index / side % cell) + 0.5F) / (cell / 2.0F) - 1.0F;
        const glm::vec2 slope = glm::length(offset) < 0.85F ? offset * 0.8F : glm::vec2(0.0F);
        const glm::vec4 normal(glm::normalize(glm::vec3(-slope.x, slope.y, 1.0F)), 1.0F);
        for (int channel = 0; channel < 4; ++channel) {
            pixels.push_back(
                static_cast<std::byte>(std::lround(normal[channel] * 127.5F + 127.5F)));
        }
    }
    return {{side, side}, mingl::PixelFormat::rgba8, std::move(pixels)};
}

mingl::Image lattice() {
    constexpr int side = 128;
    xcore::ByteWriter pixels(std::endian::big);
    for (int index = 0; index < side * side; ++index) {
        const glm::vec2 offset = glm::vec2(index % 64, index / side % 64) - 31.5F;
        pixels.write(glm::length(offset) < 25.0F ? 0xFFFFFF00U : 0xFFFFFFFFU);
    }
    return {{side, side}, mingl::PixelFormat::srgba8, pixels.bytes()};
}

std::vector<xgfx::MaterialDesc> front_row() {
    using mingl::srgb;
    return {
        {.color = srgb(0xFFD966), .shading = xgfx::Shading::unlit},
        {.color = srgb(0x4FA3F7),
         .shading = xgfx::Shading::toon,
         .toon_bands = 3,
         .outline = {.width = 0.02F}},
        {.color = srgb(0xF2F2EC), .roughness = 0.35F, .normal_map = {dimples()}},
        {.color = srgb(0x4CAF50),
         .color_map = {lattice()},
         .alpha_mode = xgfx::AlphaMode::cutout,
         .double_sided = true},
        {.color = srgb(0x7FE0E8, 0.4F),
         .alpha_mode = xgfx::AlphaMode::blended,
         .double_sided = true,
         .roughness = 0.2F,
         .self_overlap = xgfx::SelfOverlap::sorted},
        {.color = srgb(0x3A2E2B), .surface_function = {lava_source, {{2.5F, 0.5F, 0.03F, 0.0F}}}}};
}

}  // namespace

xgfx::Scene make_gallery() {
    xgfx::Scene scene;
    scene.set_environment({.sun = {.direction = {0.6F, -0.7F, -0.35F}, .intensity = 0.95F},
                           .sky = xgfx::Sky(),
                           .fog = xgfx::Fog{.start = 13.0F, .end = 36.0F},
                           .tone_curve = true});
    const xgfx::Mesh ball = xgfx::cube_sphere_mesh();
    const auto add = [&](const xgfx::MaterialDesc& material, std::size_t column, float z) {
        const float x = 1.3F * (static_cast<float>(column) - 2.5F);
        scene.add(ball, scene.add_material(material), {.position = {x, 0.5F, z}});
    };
    const std::vector<xgfx::MaterialDesc> others = front_row();
    for (std::size_t column = 0; column < others.size(); ++column) {
        const float roughness = 0.1F + 0.18F * static_cast<float>(column);
        add({.color = mingl::srgb(0xF5C9A8),
             .metallic = 1.0F,
             .roughness = std::min(roughness, 1.0F)},
            column, -2.4F);
        add({.color = mingl::srgb(0xC8322B), .roughness = std::min(roughness, 1.0F)}, column, 0.0F);
        add(others[column], column, 2.4F);
    }
    add_floor(scene, {{-40, 0, -40}, {40, 0, 40}}, 1.0F, 0xC9C5BC, 0xBAB6AD);
    return scene;
}

}  // namespace examples
