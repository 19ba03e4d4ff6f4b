#include "xgfx/lighting/light_studio.hpp"

using namespace xgfx;
using namespace test::paints;
using test::DarkStudio;

namespace {

// A floor, seen from above.
struct Yard : DarkStudio {
    Yard() {
        look_down();
        scene.add(plane_mesh({40, 40}), plain);
    }

    std::size_t shadow_draws() {
        scene.update(1.0F / 60.0F);
        renderer.draw(scene, camera);
        return renderer.stats().shadow_draw_calls;
    }
    /// A lamp whose post puts the floor 0.2 m along X from `place` in shadow.
    Node add_lamp_and_post(const glm::vec2& place) {
        scene.add(post, plain, {.position = {place.x + 0.1F, 0.25F, place.y}});
        return scene.add_light({.intensity = 0.2F, .range = 0.7F, .shadows = true},
                               {.position = {place.x - 0.1F, 0.3F, place.y}});
    }

    Material plain = scene.add_material(matt);
    Mesh post = box_mesh({0.06F, 0.5F, 0.3F});
};

}  // namespace

TEST_CASE_METHOD(DarkStudio, "No lamp's light gets into a closed room, or out of it", "[gl3]") {
    add_room({4, 3, 4}, matt);
    scene.add(plane_mesh({30, 30}), scene.add_material(matt), {.position = {0, -1.5F, 0}});
    LightDesc lamp{.intensity = 1000.0F, .range = 20.0F, .shadows = true};
    const Node node = scene.add_light(lamp);
    camera = {.position = {0.5F, 0, 0.5F}, .field_of_view = 1.8F};
    camera.look_at({-2, 0, -2});
    for (const LightKind kind : {LightKind::point, LightKind::spot}) {
        lamp.kind = kind;
        scene.set_light(node, lamp);
        for (const glm::vec3 place : {glm::vec3(0, 0, -2.1F),
                                      {-5, 4, -3},
                                      {-1, 6, 0},
                                      {-9, -1.4F, -2.1F},
                                      {2.3F, -1, -1}}) {
            Camera aim{.position = place};
            aim.look_at({0, -1, 0});
            scene.set_transform(node, {place, aim.rotation});
            INFO(test::describe(place));
            CHECK(brightest() == 0.0F);
        }
    }
    lamp.shadows = false;
    scene.set_light(node, lamp);
    CHECK(brightest() == 1.0F);

    scene.set_light(node, {.intensity = 1000.0F, .range = 20.0F, .shadows = true});
    scene.set_position(node, {1, 1, -1.5F});
    camera.position = {6, 3, 6};
    camera.look_at({0, 0, 0});
    CHECK(brightest() == 0.0F);
}

TEST_CASE_METHOD(Yard, "A lamp's shadow falls where similar triangles say, and nowhere else",
                 "[gl3]") {
    camera.position.y = 0.9F;  // Under the roof.
    scene.add(plane_mesh({1, 1}), plain, {.position = {1, 1, -0.5F}});
    LightDesc lamp = GENERATE(
        LightDesc{}, LightDesc{.kind = LightKind::spot, .inner_angle = 0.9F, .outer_angle = 0.95F},
        LightDesc{.kind = LightKind::spot, .inner_angle = 1.3F, .outer_angle = 1.4F});
    lamp.intensity = 8.0F;
    const Node node = scene.add_light(lamp, {.position = {0, 3, 0}, .rotation = downwards});
    const mingl::Image without = picture();
    lamp.shadows = true;
    scene.set_light(node, lamp);
    const mingl::Image with = picture();
    int wrong = 0;
    for_each_pixel(with, [&](glm::ivec2 pixel) {
        const glm::vec2 place = (glm::vec2(pixel) - 63.5F) / 16.0F;
        const glm::vec2 outside = glm::abs(place - glm::vec2(1.5F, -0.75F)) - 0.75F;
        if (const float distance = std::max(outside.x, outside.y); std::abs(distance) > 0.12F) {
            wrong += with.pixel(pixel) != (distance < 0.0F ? black : without.pixel(pixel)) ? 1 : 0;
        }
    });
    CHECK(wrong == 0);
}

TEST_CASE_METHOD(Yard,
                 "Still surroundings cost no draws, and a character costs the faces that he is in",
                 "[gl3]") {
    const Node lamp = scene.add_light({.intensity = 9.0F, .range = 6.0F, .shadows = true},
                                      {.position = {0, 3, 0}});
    scene.add_light({.range = 1.5F, .shadows = true}, {.position = {-3, 1, 3}});
    const Node hero =
        scene.add(Model(test::puppet()), {.position = {0.5F, 0, 0}, .scale = glm::vec3(0.2F)});
    const std::size_t all = shadow_draws();
    CHECK(all >= 10);
    for (int frame = 0; frame < 3; ++frame) {
        camera.position.x += 0.1F;
        scene.set_light(lamp,
                        {.intensity = 8.0F + camera.position.x, .range = 6.0F, .shadows = true});
        scene.set_material_desc(plain, {.emissive = {0, 0, camera.position.x}, .specular = 0.0F});
        CHECK(shadow_draws() == 0);
    }
    CHECK(test::count_allocations([&] { shadow_draws(); }) == 0);

    // Only the face that looks down: the floor, his body, and his hat and feather.
    scene.animux(hero).play("Reach");
    const std::size_t separate = caps().is_native(mingl::Feature::instancing) ? 3 : 4;
    const std::size_t one_face = caps().is_native(mingl::Feature::multi_draw) ? 2 : separate;
    CHECK(shadow_draws() == one_face);
    CHECK(shadow_draws() == one_face);
    CHECK(test::count_allocations([&] { shadow_draws(); }) == 0);
    scene.remove(hero);
    CHECK(shadow_draws() == 1);
    CHECK(shadow_draws() == 0);
}

TEST_CASE_METHOD(Yard, "A kept shadow follows every change to its caster", "[gl3]") {
    scene.add_light({.intensity = 9.0F, .shadows = true}, {.position = {0, 2, 0}});
    Tile roof = plane_mesh({0.5F, 0.5F}).tiles().front();
    const DynamicMesh mesh = scene.add_dynamic_mesh(roof);
    const Material own = scene.add_material(matt);
    const Node node = scene.add(mesh, own, {.position = {1, 1, 0}});
    const auto is_dark = [&] { return light_at({2, 0, 0}).g == 0.0F; };
    const auto check_change = [&](const auto& set) {
        CHECK(is_dark());
        set(true);
        CHECK_FALSE(is_dark());
        set(false);
    };
    check_change([&](bool gone) { scene.set_visible(node, !gone); });
    check_change([&](bool gone) { scene.set_casts_shadow(node, !gone); });
    check_change([&](bool gone) { scene.set_tile_visible(node, 0, !gone); });
    check_change([&](bool gone) { scene.set_position(node, {1, 1, gone ? 0.4F : 0.0F}); });
    check_change([&](bool gone) {
        scene.set_layers(node, 2);
        view_options.layers = gone ? 1 : 3;
    });
    check_change([&](bool gone) {
        scene.set_material_desc(own, {.alpha_mode = AlphaMode::cutout,
                                      .alpha_cutoff = gone ? 2.0F : 0.5F,
                                      .specular = 0.0F});
    });
    check_change([&](bool gone) { scene.set_tint(node, {1, 1, 1, gone ? 0 : 1}); });
    check_change([&](bool gone) {
        scene.set_dynamic_mesh(mesh, gone ? plane_mesh({0.01F, 0.01F}).tiles().front() : roof);
    });
    CHECK(is_dark());
}

TEST_CASE_METHOD(Yard, "Each of 64 lamps in view has its shadow", "[gl3]") {
    const auto place_of = [](int index) { return glm::vec2(index % 8, index / 8) - 3.5F; };
    for (int index = 0; index < 64; ++index) {
        scene.add(post, plain, {.position = {place_of(index).x + 0.1F, 0.25F, place_of(index).y}});
        scene.add_light({.intensity = 0.2F, .range = 0.45F, .shadows = true},
                        {.position = {place_of(index).x, 0.15F, place_of(index).y}});
    }
    const mingl::Image image = picture();
    for (int index = 0; index < 64; ++index) {
        const glm::ivec2 middle = place_of(index) * 16.0F + 64.0F;
        CHECK(image.pixel(middle + glm::ivec2(3, 0)) == black);
        CHECK(image.pixel(middle - glm::ivec2(4, 0)).g > 0.5F);
    }
    CHECK(shadow_draws() == 0);
}

TEST_CASE_METHOD(Yard, "Past the budget a shadow fades out, and later in again", "[gl3]") {
    renderer.set_options({.max_shadowed_lamps = 1});
    camera.position.y = 1.0F;
    add_lamp_and_post({-3, 0});
    add_lamp_and_post({3, 0});
    const auto leak = [&] { return light_at({3.2F, 0, 0}).g; };
    camera.position.x = -0.5F;
    const float whole = leak();
    REQUIRE(whole > 0.1F);
    for (const float side : {1.0F, -1.0F}) {
        float last = leak();
        camera.position.x = side * 0.5F;
        for (int frame = 0; frame < 15; ++frame) {
            scene.update(1.0F / 30.0F);
            const float now = leak();
            CHECK(std::abs(now - std::exchange(last, now)) < 0.12F * whole);
        }
        CHECK(last == (side > 0.0F ? 0.0F : whole));
    }
    CHECK_ERROR(renderer.set_options({.lamp_atlas_size = 64}), invalid_argument, "atlas");
}

TEST_CASE_METHOD(Yard, "A lamp that asks for shadows shines on every tier") {
    scene.add(Mesh({{fine_card()}}), plain, {.position = {0, 0.01F, 0}, .rotation = downwards});
    scene.add_light({.shadows = true}, {.position = {0, 1, 0}});
    CHECK(light_at({0, 0, 0}).g > 0.5F);
}

TEST_CASE_METHOD(DarkStudio,
                 "A shadow that was drawn from afar does not blotch the ground close up", "[gl3]") {
    std::vector<float> heights(129 * 129);
    for (int index = 0; index < std::ssize(heights); ++index) {
        const glm::vec2 waves = glm::sin(glm::vec2(index % 129, index / 129) * 1.3F);
        heights[index] = 0.15F * waves.x * waves.y;
    }
    scene.add(Terrain(std::make_shared<xcore::HeightField>(glm::ivec2(129), heights)));
    scene.add_light({.intensity = 20.0F, .range = 8.0F, .shadows = true},
                    {.position = {64, 4, 64}});
    camera = {.position = {64, 400, 64}, .rotation = downwards};
    static_cast<void>(picture());
    camera.position.y = 12.0F;
    const mingl::Image kept = picture();
    renderer = Renderer(window.device());
    CHECK(count_differences(kept, picture()) == 0);
}

TEST_CASE_METHOD(Yard, "A lamp that reaches far has the shadows of what is near it", "[gl3]") {
    scene.set_light(add_lamp_and_post({0, 0}), {.range = 2000.0F, .shadows = true});
    CHECK(light_at({0.5F, 0, 0}).g == 0.0F);
    CHECK(light_at({-0.5F, 0, 0}).g > 0.5F);
}
