#pragma once

#include <xgfx/model.hpp>

#include <xcore/bytes.hpp>

namespace cooking {

/// A grey ramp of 4 x 4 pixels with all three levels.
[[nodiscard]] inline mingl::Image sample_image() {
    xcore::Bytes pixels(std::size_t{4} * (16 + 4 + 1));
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        pixels[index] = static_cast<std::byte>(index % 4 == 3 ? 255 : 3 * index);
    }
    return {{.size = {4, 4}, .levels = 3}, std::move(pixels)};
}

/// A square that is skinned to two bones and has a morph target, with one level of detail.
[[nodiscard]] inline xgfx::MeshDesc sample_mesh() {
    const xanim::Influence low{{0, 1, 0, 0}, {0.7F, 0.2F, 0.0F, 0.0F}};
    const xanim::Influence high{{1, 0, 0, 0}, {1.0F, 0.0F, 0.0F, 0.0F}};
    const xgfx::Tile square{
        .positions = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0}},
        .indices = {0, 1, 2, 0, 2, 3},
        .normals = std::vector(4, glm::vec3(0, 0, 1)),
        .uv0 = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
        .uv1 = {{1, 1}, {0, 1}, {0, 0}, {1, 0}},
        .colors = std::vector(4, glm::vec4(1.0F, 0.5F, 0.25F, 1.0F)),
        .influences = {low, low, high, high},
        .morph_targets = {{.positions = std::vector(4, glm::vec3(0, 0, 1)), .name = "Bulge"}},
        .material = 0,
        .tangents = std::vector(4, glm::vec4(1, 0, 0, 1)),
        .variant_materials = {1}};
    xgfx::Tile half = square;
    half.indices.resize(3);
    return {.tiles = {square}, .lods = {{.tiles = {half}, .error = 0.5F}}};
}

/// A small model that has something of everything.
[[nodiscard]] inline xgfx::ModelDesc sample_desc() {
    using xanim::Property;
    xgfx::ModelDesc desc;
    desc.nodes = {
        {.name = "Flag", .mesh = 0, .skin = 0, .morph_weights = {0.25F}},
        {.name = "Foot"},
        {.name = "Top", .parent = 1, .transform = {.position = {0, 2, 0}}},
        {.name = "Lamp",
         .parent = 2,
         .extras = {{"lit", true}, {"loot.gold", 7.5}, {"owner", std::string("Åsa")}},
         .light = xgfx::LightDesc{.kind = xgfx::LightKind::spot, .range = 4, .shadows = true}},
        {.name = "Sign", .transform = {.position = {3, 0, 0}}, .mesh = 1, .visible = false}};
    desc.meshes = {sample_mesh(),
                   {.tiles = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}},
                              {.positions = {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}}}},
                    .billboard = xgfx::Billboard::upright}};
    desc.materials = {{.color = {1.0F, 0.5F, 0.25F, 1.0F},
                       .color_map = {.image = sample_image(),
                                     .sampler = {.wrap_u = mingl::Wrap::mirror},
                                     .uv_set = 1},
                       .alpha_mode = xgfx::AlphaMode::cutout,
                       .double_sided = true,
                       .name = "Cloth",
                       .roughness = 0.75F},
                      {.emissive = {0, 1, 0},
                       .emissive_map = {.image = sample_image()},
                       .shading = xgfx::Shading::toon,
                       .name = "Night",
                       .toon_bands = 5}};
    desc.skins = {
        {{.joint = 1}, {.joint = 2, .inverse_bind = to_affine(xcore::Transform{{0, -2, 0}})}}};
    const glm::vec4 quarter_turn(0.0F, 0.0F, std::sqrt(0.5F), std::sqrt(0.5F));
    desc.clips = {
        {.name = "Wave",
         .channels = {{2, Property::rotation, {{0, {0, 0, 0, 1}}, {2, quarter_turn}}},
                      {1, Property::position, {{0, {0, 0, 0, 0}}, {2, {100, 0, 0, 0}}}},
                      {1, Property::scale, {{0, {2, 2, 2, 0}}}},
                      {0, Property::morph_weight, {{0, {0, 0, 0, 0}}, {2, {1, 0, 0, 0}}}}},
         .events = {{"Snap", 1.5F}}}};
    desc.cameras = {{.name = "Eye", .node = 3, .camera = {.field_of_view = 0.5F}}};
    desc.variants = {"night"};
    return desc;
}

}  // namespace cooking
