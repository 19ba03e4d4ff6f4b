#include "xgfx/lighting/light_studio.hpp"

using namespace xgfx;
using namespace test::paints;

namespace {

// A white floor from above, in a sun that shows it as a half.
struct Floor : test::DarkStudio {
    Floor() {
        look_down();
        light({0, -1, 0}, 0.5F);
    }

    Material plain = scene.add_material(matt);
    Node ground = scene.add(plane_mesh({8, 8}), plain);
    const glm::vec3 bare{0.5F};
};

mingl::Image filled(int size, std::uint32_t color) {
    return test::image_of({size, size}, std::vector(static_cast<std::size_t>(size * size), color));
}

}  // namespace

TEST_CASE_METHOD(Floor, "A decal lies upright in its box, and is lit as its surface is", "[gl3]") {
    const Node decal = scene.add_decal(
        {.size = {4, 1, 2},
         .image = test::image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFF00FF00})},
        {.position = {1, 0, 0}});
    CHECK_NEAR(light_at({-0.7F, 0, -0.8F}), glm::vec3(0.5F, 0, 0), 0.01F);
    CHECK_NEAR(light_at({2.7F, 0, -0.8F}), glm::vec3(0, 0.5F, 0), 0.01F);
    CHECK_NEAR(light_at({-0.7F, 0, 0.8F}), glm::vec3(0, 0, 0.5F), 0.01F);
    CHECK_NEAR(light_at({2.7F, 0, 0.8F}), bare, 0.01F);
    CHECK_NEAR(light_at({-1.1F, 0, -0.8F}), bare, 0.01F);
    light(glm::vec3(std::sqrt(3.0F), -1, 0), 0.5F);
    CHECK_NEAR(light_at({-0.7F, 0, -0.8F}), glm::vec3(0.25F, 0, 0), 0.01F);
    CHECK(test::count_allocations([&] { renderer.draw(scene, camera); }) == 0);
    CHECK(renderer.stats().draw_calls == 1);

    scene.set_position(decal, {1, 0.6F, 0});
    CHECK_NEAR(light_at({-0.7F, 0, -0.8F}), bare / 2.0F, 0.01F);
}

TEST_CASE_METHOD(Floor, "Later decals lie on top, and each keeps to its layers and its angle",
                 "[gl3]") {
    scene.remove(scene.add_empty());
    const Node first = scene.add_decal({.color = red});
    const Node second = scene.add_decal({.color = {0, 0, 0, 0.5F}, .emissive = {0, 1, 0}});
    CHECK_NEAR(light_at({0, 0, 0}), glm::vec3(0.25F, 0.5F, 0), 0.01F);
    scene.remove(first);
    scene.add_decal({.color = blue, .layers = 1U << 31U | 2U});
    CHECK_NEAR(light_at({0, 0, 0}), glm::vec3(0.25F, 0.75F, 0.25F), 0.01F);
    scene.set_layers(ground, 1U << 31U);
    CHECK_NEAR(light_at({0, 0, 0}), glm::vec3(0, 0, 0.5F), 0.01F);
    scene.set_layers(ground, 1);
    scene.set_rotation(second, downwards);
    CHECK_NEAR(light_at({0, 0, 0}), bare, 0.01F);
}

TEST_CASE_METHOD(Floor, "A decal's normal map tilts the surface", "[gl3]") {
    // Tilted by 30 degrees towards the top of the image.
    scene.add_decal({.normal_map = filled(4, 0x80BFEEFF)});
    light({0, -1, std::sqrt(3.0F)}, 0.5F);
    CHECK_NEAR(light_at({0, 0, 0}), bare * std::cos(glm::radians(30.0F)), 0.015F);
}

TEST_CASE_METHOD(Floor, "Decals lie on terrain, and more images than the atlas holds all show",
                 "[gl3]") {
    scene.remove(ground);
    scene.add(
        Terrain(std::make_shared<xcore::HeightField>(glm::ivec2(17), std::vector(17 * 17, 0.0F)),
                {.layers = {{.color_map = filled(4, 0xFFFFFFFF),
                             .color = glm::vec3(1.0F),
                             .displacement = 0.01F}}}));
    camera.position = {4, 20, 4};
    for (std::uint32_t index = 0; index < 20; ++index) {
        const std::vector texels(512, 0xFF0000FF | (index * 12) << 16U);
        scene.add_decal({.image = test::image_of({512, 1}, texels)},
                        {.position = {1 + index % 5, 0, 1 + index / 5}});
    }
    const mingl::Image image = picture();
    for (int index = 0; index < 20; ++index) {
        const float expected =
            0.5F * mingl::srgb_to_linear(static_cast<float>(index) * 12.0F / 255.0F);
        CHECK_NEAR(test::decoded(image.pixel({16 + index % 5 * 16, 16 + index / 5 * 16})),
                   glm::vec3(0.5F, expected, 0), 0.012F);
    }
}

TEST_CASE_METHOD(Floor, "A decal is checked, and the old tiers draw the surface without it") {
    CHECK_ERROR(scene.add_decal({.size = {1, NAN, 1}}), invalid_argument, "size");
    CHECK_ERROR(scene.add_decal({.roughness = 2.0F}), invalid_argument, "roughness");
    const Node decal = scene.add_decal({});
    CHECK_ERROR(scene.set_decal(decal, {.emissive = glm::vec3(INFINITY)}), invalid_argument,
                "not finite");
    scene.set_decal(decal, {.color = black});
    CHECK((light_at({0, 0, 0}).g == 0.0F) == (caps().tier == mingl::Tier::gl3));
}

TEST_CASE_METHOD(Floor, "A decal is sharp again once a crowd of others has gone", "[gl3]") {
    std::vector stripes(256, 0xFFFFFFFF);
    for (std::size_t index = 0; index < stripes.size(); index += 4) {
        stripes[index] = 0x000000FF;
    }
    scene.add_decal({.size = {16, 1, 16}, .image = test::image_of({256, 1}, stripes)});
    const mingl::Image sharp = picture();
    const Node crowd = scene.add_empty();
    for (int index = 0; index < 70; ++index) {
        scene.add_decal({.color = clear, .image = test::image_of({256, 1}, stripes)},
                        {.parent = crowd});
    }
    CHECK(count_differences(sharp, picture(), 20) > 1000);
    scene.remove(crowd);
    CHECK(count_differences(sharp, picture()) == 0);
}
