#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

// The fixed tier's light is exact at this cosine.
const glm::vec3 slanted(std::sqrt(1.0F - 0.75F * 0.75F), -0.75F, 0.0F);
const glm::vec4 shaded = grey(0.2F);
const glm::vec4 sunlit = grey(0.2F + 0.6F * 0.75F);

// Where a thing must be for its shadow to fall on a point of the floor.
glm::vec3 over(const glm::vec3& spot, float height) {
    return spot + slanted * (height / slanted.y);
}

// A floor, seen from above.
struct Yard : Studio {
    Yard() {
        light(slanted, 0.6F, 0.2F);
        set_shadows(true);
        renderer.set_options({.shadow_map_size = 256});
        camera.position = {0, 8, 0};
        camera.rotation = downwards;
    }

    void set_shadows(bool shadows) {
        edit_environment(
            [shadows](Environment& environment) { environment.sun.shadows = shadows; });
    }

    Node floor = scene.add(plane_mesh(glm::vec2(200.0F)), scene.add_material({}));
};

}  // namespace

TEST_CASE_METHOD(Yard, "A shadow falls along the sun's rays, and leaves the ambient light") {
    const Node roof = add_card(flat(red), {over({2, 0, 1}, 4), downwards});
    for (const glm::vec3& way : {glm::vec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        CHECK_NEAR(color_of(glm::vec3(2, 0, 1) + 0.7F * way), shaded, rounding);
        CHECK_NEAR(color_of(glm::vec3(2, 0, 1) + 1.3F * way), sunlit, rounding);
    }
    scene.set_scale(roof, {1, 1, -1});  // Its back is to the sun.
    CHECK_NEAR(color_of({2, 0, 1}), shaded, rounding);
}

TEST_CASE_METHOD(Yard, "What is hidden, blended, in another layer or told not to casts no shadow") {
    const Node roof = add_card({}, {over({2, 0, 0}, 4), downwards});
    scene.set_opacity(roof, 0.3F);
    CHECK_NEAR(color_of({2, 0, 0}), shaded, rounding);
    SECTION("Hidden") {
        scene.set_visible(roof, false);
    }
    SECTION("Blended") {
        scene.set_material(roof, scene.add_material(glass(red)));
    }
    SECTION("In another layer") {
        scene.set_layers(roof, 2);
        view_options.layers = 1;
    }
    SECTION("Told not to") {
        scene.set_casts_shadow(roof, false);
    }
    CHECK_NEAR(color_of({2, 0, 0}), sunlit, rounding);
}

TEST_CASE_METHOD(Yard, "A cut-out leaf casts a leaf's shadow") {
    MaterialDesc leaf{.alpha_mode = AlphaMode::cutout};
    Tile tile = test::card();
    if (GENERATE(true, false)) {
        leaf.color_map = right_half();
    } else {
        tile.colors = {clear, clear, white, white};
    }
    add_card(leaf, {over({2, 0, 0}, 4), downwards}, tile);
    CHECK_NEAR(color_of({1.5F, 0, 0}), sunlit, rounding);
    CHECK_NEAR(color_of({2.5F, 0, 0}), shaded, rounding);
}

TEST_CASE_METHOD(Yard, "A caster out of view still casts") {
    camera.projection = GENERATE(Projection::orthographic, Projection::perspective);
    edit_environment([](Environment& environment) { environment.sun.shadow_distance = 10.0F; });
    add_card({}, {over({0, 0, 0}, 60), downwards});
    CHECK_NEAR(color_of({0, 0, 0}), shaded, rounding);
    CHECK_NEAR(color_of({2, 0, 0}), sunlit, rounding);
    CHECK(renderer.stats().objects_drawn == 1);
}

TEST_CASE_METHOD(Yard, "A character that animates out of its rest box takes its shadow along") {
    const Node hero =
        scene.add(Model(test::puppet()), {.position = over({-10, 0, 0}, 20) - glm::vec3(0, 1, 0)});
    scene.set_visible(scene.part(hero, "Hat"), false);
    CHECK_NEAR(color_of({0, 0, 0}), sunlit, rounding);
    scene.animux(hero).play("Reach", {.mode = xanim::PlayMode::hold});
    scene.update(1.0F);
    CHECK_NEAR(color_of({0, 0, 0}), shaded, rounding);
    CHECK(renderer.stats().objects_drawn == 1);
}

TEST_CASE_METHOD(Yard, "Small things near and large things far have their shadows", "[shaders]") {
    // Without cascades there is one map of the window's size, over a quarter of the distance.
    const bool cascades = caps().is_native(mingl::Feature::render_targets);
    const std::vector distances =
        cascades ? std::vector{2.0F, 3.5F, 6.0F, 10.0F, 18.0F, 30.0F, 55.0F, 90.0F}
                 : std::vector{10.0F, 18.0F, 30.0F};
    scene.set_scale(floor, glm::vec3(5.0F));
    camera = {.position = {0, 0, 0}};
    // Each is seen from as high as it is far, and is as large in the picture as the others.
    const Node roof = add_card({});
    const Node mast = add_card({}, {.position = {300, 200, 0}});
    scene.set_casts_shadow(mast, false);
    for (const float distance : distances) {
        CAPTURE(distance);
        camera.position = {0, distance, distance};
        camera.look_at(glm::vec3(0.0F));
        scene.set_transform(roof,
                            {over({0, 0, 0}, distance), downwards, glm::vec3(distance / 5.0F)});
        CHECK_NEAR(color_of({0, 0, 0}), shaded, rounding);
        CHECK_NEAR(color_of({0.42F * distance, 0, 0}), sunlit, rounding);
    }
    edit_environment([](Environment& environment) { environment.sun.shadow_distance = 20.0F; });
    CHECK_NEAR(color_of({0, 0, 0}), sunlit, rounding);
}

TEST_CASE_METHOD(Yard, "Five kilometres out, a moving camera sees no acne under any sun") {
    const glm::vec3 place(5000, 0, -5000);
    scene.set_position(floor, place);
    test::Random random(3);
    for (const float degrees : {90.0F, 60.0F, 30.0F, 10.0F}) {
        light({std::cos(glm::radians(degrees)), -std::sin(glm::radians(degrees)), 0}, 0.6F, 0.2F);
        for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
            CAPTURE(degrees, projection);
            camera.projection = projection;
            camera.position = place + glm::vec3(0, 6, 8) + random.vector(-3.0F, 3.0F);
            camera.look_at(place);
            set_shadows(false);
            const mingl::Image plain = picture();
            set_shadows(true);
            CHECK(count_differences(plain, picture(), 1) == 0);
        }
    }
}

TEST_CASE_METHOD(Yard, "The sunny side of a ball has no acne") {
    scene.remove(floor);
    scene.add(sphere_mesh({.radius = 3.0F}), scene.add_material({}));
    camera.position = slanted * -10.0F;
    camera.look_at(glm::vec3(0.0F));
    camera.height = 4.0F;
    const mingl::Image shadowed = picture();
    set_shadows(false);
    CHECK(count_differences(shadowed, picture(), 1) == 0);
}

TEST_CASE_METHOD(Yard,
                 "Five kilometres out, the edge of a shadow stands still as the camera moves") {
    const glm::vec3 place(5000, 0, -5000);
    scene.set_position(floor, place);
    add_card({}, {over(place, 20), about_y(25) * downwards});
    camera.projection = GENERATE(Projection::orthographic, Projection::perspective);
    camera.field_of_view = 2.0F * std::atan(0.5F);  // The floor has 16 pixels to the metre.
    camera.position += place;
    const mingl::Image first = picture();
    CHECK_NEAR(first.pixel({64, 64}), shaded, rounding);
    for (int step = 1; step <= 6; ++step) {
        camera.position += glm::vec3(1, 0, 2) / 16.0F;
        const mingl::Image moved = picture();
        float worst = 0.0F;
        for (int index = 0; index < 80 * 80; ++index) {
            const glm::ivec2 pixel = glm::ivec2(index % 80, index / 80) + 24;
            worst = std::max(worst, std::abs(first.pixel(pixel).r -
                                             moved.pixel(pixel - step * glm::ivec2(1, 2)).r));
        }
        CHECK(worst <= rounding);
    }
}

TEST_CASE_METHOD(Yard, "A shadow's edge is filtered") {
    renderer.set_options({.shadow_map_size = 16});
    add_card({}, {over({0, 0, 0}, 20), downwards, glm::vec3(2.0F)});
    const mingl::Image seen = picture();
    int between = 0;
    for (int y = 64; y < 128; ++y) {
        const float value = seen.pixel({64, y}).r;
        between += value > shaded.r + rounding && value < sunlit.r - rounding ? 1 : 0;
    }
    CHECK(between >= 3);
}

TEST_CASE_METHOD(Yard, "A crate that has fallen out of the world changes no orthographic shadow") {
    camera.position = {0, 20, 30};
    camera.rotation = glm::quatLookAt(glm::normalize(-camera.position), glm::vec3(0, 1, 0));
    camera.far_plane = GENERATE(100.0F, 5000.0F);
    add_card(flat(red), {over({2, 0, 1}, 3), downwards});
    const mingl::Image before = picture();
    REQUIRE(glm::distance(color_of({2, 0, 1}), shaded) < rounding);

    const Node crate = scene.add(box_mesh(glm::vec3(1.0F)), scene.add_material({}));
    for (const glm::vec3 place : {glm::vec3(0, -1000, 0), {0, -1000, -1500}}) {
        scene.set_position(crate, place);
        CHECK(count_differences(before, picture(), 2) < 20);
    }
}
