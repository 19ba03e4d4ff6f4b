// Materials that are more than a driver's fragment shaders can hold.

#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

mingl::Window window_with(const mingl::DeviceOptions& limits) {
    return mingl::Window({.size = {128, 128}, .headless = true, .device = limits});
}

TextureSlot plain_map(std::uint32_t texel) {
    return {test::image_of({1, 1}, {texel}, mingl::PixelFormat::rgba8)};
}

// It has all six maps, and a function that multiplies its colour by `function_maps` white ones.
MaterialDesc with_every_map(int function_maps) {
    MaterialDesc material{.color_map = plain_map(0xFF0000FF),
                          .emissive = {0, 0, 1},
                          .emissive_map = plain_map(0x000000FF),
                          .shading = Shading::blinn_phong,
                          .name = "Ornate",
                          .metallic_roughness_map = plain_map(0xFFFFFFFF),
                          .occlusion_map = plain_map(0xFFFFFFFF),
                          .normal_map = plain_map(0x8080FFFF),
                          .baked_light_map = plain_map(0x000000FF)};
    std::string& source = material.surface_function.source;
    source = "void edit_surface(Fragment fragment, inout Surface surface) {\n";
    for (int map = 0; map < function_maps; ++map) {
        source += xcore::concat("surface.color *= texture(u_map", map, ", fragment.uv0);\n");
        material.surface_function.maps.push_back(plain_map(0xFFFFFFFF));
    }
    source += "}\n";
    return material;
}

// With every texture that the renderer itself may add to a surface, and half of white's light.
void light_fully(Studio& studio) {
    const mingl::Image black_cube({{1, 1}, mingl::PixelFormat::rgba8, 1, true}, xcore::Bytes(24));
    studio.scene.set_environment({.sun = {{0, 0, -1}, glm::vec3(1.0F), 0.5F},
                                  .ambient = {glm::vec3(0.0F), glm::vec3(0.0F)},
                                  .sky = Sky{.cube_map = black_cube}});
    studio.scene.add_light({.intensity = 0.0F});
    studio.scene.set_lightmap(std::make_shared<Lightmap>(
        LightmapOptions{.size = {8, 8}, .origin = {-4, -4}, .ambient = glm::vec3(1.0F)}));
    studio.scene.update(0.0F);
}

}  // namespace

TEST_CASE("Any twelve maps fit into 16 samplers, beside all of the renderer's own", "[shaders]") {
    Studio studio(window_with({.max_fragment_textures = 16}));
    light_fully(studio);
    studio.add_card(with_every_map(6));
    const test::LogCapture log;
    CHECK_NEAR(studio.color_at(0, 0), test::encoded({0.5F, 0, 0}), rounding);
    CHECK(log.text().empty());
}

TEST_CASE("With more maps than samplers, the least important go, with one warning", "[shaders]") {
    Studio studio(window_with({.max_fragment_textures = 16}));
    light_fully(studio);
    studio.add_card(with_every_map(12));
    const test::LogCapture log;
    CHECK_NEAR(studio.color_at(0, 0), test::encoded({0.5F, 0, 0}), rounding);
    static_cast<void>(studio.picture());
    CHECK(std::ranges::count(log.text(), '\n') == 1);
    CHECK_THAT(log.text(), CONTAINS_TEXT("'Ornate'") && CONTAINS_TEXT("occlusion_map") &&
                               !CONTAINS_TEXT("color_map") && !CONTAINS_TEXT("shadows"));
}

TEST_CASE("A driver with few uniforms draws what fits, and even drops a function", "[shaders]") {
    Studio studio(window_with(
        {.tier = mingl::Tier::gl2, .api = mingl::Api::gl, .max_fragment_uniforms = 20}));
    light_fully(studio);
    MaterialDesc material{.color_map = plain_map(0xFF0000FF)};
    material.surface_function.source =
        "void edit_surface(Fragment f, inout Surface s) { s.color = u_parameters[15]; }";
    studio.add_card(material);
    const test::LogCapture log;
    CHECK_NEAR(studio.color_at(0, 0), test::encoded({0.5F, 0, 0}), rounding);
    CHECK_THAT(log.text(), CONTAINS_TEXT("surface function, "));
}

TEST_CASE_METHOD(Studio, "A surface function's discard leaves the pixels beside it whole",
                 "[shaders]") {
    // Every other column goes. Each that stays shows how fast X changes, which needs its neighbour.
    add_card({.shading = Shading::unlit, .surface_function = {.source = R"(
        void edit_surface(Fragment fragment, inout Surface surface) {
            if (fract(fragment.position.x * 8.0) < 0.5) {
                discard;
            }
            surface.color.rgb = vec3(4.0 * dFdx(fragment.position.x));
        })"}});
    const mingl::Image seen = picture();
    CHECK(seen.pixel({64, 64}) == clear);
    CHECK_NEAR(seen.pixel({65, 64}), grey(0.25F), rounding);
}
