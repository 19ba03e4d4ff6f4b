#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::encoded;
using test::Studio;

TEST_CASE_METHOD(
    Studio,
    "A sun of intensity 1 shows a facing white surface as white, and a slanted one by the cosine") {
    add_card({});
    const auto lit_from = [&](glm::vec3 direction) {
        scene.set_environment({.sun = {direction, glm::vec3(1.0F), 1.0F},
                               .ambient = {glm::vec3(0.0F), glm::vec3(0.0F)}});
        return color_at(0, 0);
    };
    CHECK_NEAR(lit_from({0, 0, -1}), glm::vec4(1.0F), rounding);
    CHECK_NEAR(lit_from({0, 0, 1}), glm::vec4(0, 0, 0, 1), rounding);
    // The fixed tier's straight line meets the sRGB curve at a cosine of 3/4 only.
    for (const float cosine :
         {0.75F, window.device().caps().has(mingl::Feature::shaders) ? 0.25F : 0.75F}) {
        CHECK_NEAR(lit_from({std::sqrt(1.0F - cosine * cosine), 0, -cosine}),
                   encoded(glm::vec3(cosine)), rounding);
    }
}

TEST_CASE_METHOD(Studio,
                 "Ambient light is half sky and half ground on a wall, and emission adds to it") {
    scene.set_environment({.sun = {.intensity = 0.0F}, .ambient = {{1, 0, 0}, {0, 0.5F, 0}}});
    add_card({.emissive = {0, 0, 0.3F}});
    CHECK_NEAR(color_at(0, 0), encoded({0.5F, 0.25F, 0.3F}), rounding);
}

TEST_CASE_METHOD(
    Studio, "Material, map, vertex colour and tint multiply, and changes show in the next frame") {
    Tile tile = test::card();
    tile.colors.assign(4, {1, 0.5F, 1, 1});
    const Node node = add_card({.color = {0.5F, 1, 1, 1},
                                .color_map = {test::image_of({1, 1}, {0xFFFFFF00})},
                                .shading = Shading::unlit},
                               {}, tile);
    CHECK_NEAR(color_at(0, 0), encoded({0.5F, 0.5F, 1.0F}), rounding);
    scene.set_tint(node, {1, 1, 0.25F, 1});
    CHECK_NEAR(color_at(0, 0), encoded({0.5F, 0.5F, 0.25F}), rounding);
    scene.set_material_desc(scene.material(node), {.color = red, .shading = Shading::unlit});
    CHECK(color_at(0, 0) == red);
}

TEST_CASE_METHOD(Studio, "A map is upright, and follows its UV set and transform") {
    const mingl::Image image =
        test::image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF});
    Tile tile = test::card();
    tile.uv1.assign(4, {0.25F, 0.75F});
    const glm::mat3 shifted({1, 0, 0}, {0, 1, 0}, {0.5F, 0, 1});
    add_card({.color_map = {image, nearest}, .shading = Shading::unlit}, {}, tile);
    add_card({.color_map = {image, nearest, 1}, .shading = Shading::unlit},
             {.position = {2.5F, 0, 0}}, tile);
    add_card({.color_map = {image, nearest, 0, shifted}, .shading = Shading::unlit},
             {.position = {-2.5F, 0, 0}}, tile);
    add_card({.color = {0, 0, 0, 1},
              .emissive = glm::vec3(1.0F),
              .emissive_map = {image, nearest},
              .specular = 0.0F},
             {.position = {0, 2.5F, 0}}, tile);
    CHECK(color_at(-0.5F, 0.5F) == red);
    CHECK(color_at(-0.5F, -0.5F) == blue);
    CHECK(color_at(3.0F, 0.5F) == blue);
    CHECK(color_at(-3.0F, 0.5F) == green);
    CHECK(color_at(0.5F, 3.0F) == green);
}

TEST_CASE_METHOD(Studio, "A cut-out drops texels below its cutoff and is solid elsewhere") {
    add_card({.color_map = {test::image_of({2, 1}, {0x00FF0060, 0x00FF0070}), nearest},
              .shading = Shading::unlit,
              .alpha_mode = AlphaMode::cutout,
              .alpha_cutoff = 0.4F});
    CHECK(color_at(-0.5F, 0) == clear);
    CHECK(color_at(0.5F, 0) == green);
    scene.set_environment({.background = blue});
    CHECK(std::array{color_at(-0.5F, 0), color_at(0.5F, 0)} == std::array{blue, green});
}

TEST_CASE_METHOD(Studio, "A back face is drawn only if double-sided, and is then lit as a front") {
    const Placement turned{.position = {2.5F, 0, 0},
                           .rotation = glm::angleAxis(glm::radians(180.0F), glm::vec3(0, 1, 0))};
    add_card({});
    const Node back = add_card({}, turned);
    CHECK(color_at(2.5F, 0) == clear);
    scene.set_material(back, scene.add_material({.double_sided = true}));
    CHECK_NEAR(color_at(2.5F, 0), color_at(0, 0), rounding);
}

TEST_CASE_METHOD(
    Studio,
    "Blended surfaces go over opaque ones from back to front, in whatever order they were added") {
    const Node front = add_card(glass(red), {.position = {0, 0, 2}});
    add_card(glass(green), {.position = {0, 0, 1}});
    add_card({.color = blue, .shading = Shading::unlit});
    CHECK_NEAR(color_at(0, 0), blend_of({0.5F, 0.25F, 0.25F}), rounding);
    scene.set_position(front, {0, 0, 0.5F});
    CHECK_NEAR(color_at(0, 0), blend_of({0.25F, 0.5F, 0.25F}), rounding);
}

TEST_CASE_METHOD(Studio, "A viewport confines a view, and two scenes share a renderer") {
    add_card({.color = red, .shading = Shading::unlit});
    Scene other;
    other.set_environment({.background = blue});
    other.add(Mesh({{test::card()}}),
              other.add_material({.color = green, .shading = Shading::unlit}),
              {.position = {0, 3, 0}});
    for (int frame = 0; frame < 2; ++frame) {
        renderer.draw(scene, camera);
        renderer.draw(other, camera, {.viewport = mingl::Rect{{0, 0}, {32, 32}}});
        const mingl::Image both = window.device().read_pixels();
        CHECK(std::array{both.pixel({64, 64}), both.pixel({16, 4}), both.pixel({16, 16}),
                         both.pixel({40, 4})} == std::array{red, green, blue, clear});
    }
}

TEST_CASE_METHOD(Studio, "A minimised window draws nothing and divides by nothing") {
    add_card({});
    window.resize({0, 0});
    REQUIRE(window.next_frame());
    renderer.draw(scene, camera);
    CHECK(renderer.stats().draw_calls == 0);
    CHECK(window.device().stats().draw_calls == 0);
}

TEST_CASE("A renderer that outlives its window throws, and can be destroyed") {
    std::optional<mingl::Window> window = test::headless();
    Renderer renderer(window->device());
    window.reset();
    CHECK_ERROR(renderer.draw(Scene(), {}), invalid_handle, "after its window was destroyed");
}

TEST_CASE_METHOD(Studio, "Distant cut-out foliage keeps its coverage and gets no dark fringe") {
    // Thin green blades on clear black cover a quarter, and average to well under the cutoff.
    test::Random random(1);
    std::vector<std::uint32_t> texels(256 * 256);
    std::ranges::generate(texels, [&] { return random.below(4) == 0 ? 0x00FF00FFU : 0U; });
    add_card({.color_map = {test::image_of({256, 256}, texels), {}},
              .shading = Shading::unlit,
              .alpha_mode = AlphaMode::cutout});
    const mingl::Image seen = picture();
    int covered = 0;
    for (int index = 0; index < 128 * 128; ++index) {
        const glm::vec4 pixel = seen.pixel({index % 128, index / 128});
        covered += pixel.a > 0.0F ? 1 : 0;
        REQUIRE((pixel.a == 0.0F || pixel.g > 0.98F));
    }
    CHECK(covered == Approx(32 * 32 / 4.0).epsilon(0.1));
}
