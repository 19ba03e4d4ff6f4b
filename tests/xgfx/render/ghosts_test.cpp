#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

const glm::vec4 half_red(1, 0, 0, 0.5F);

// A body whose parts cover each other, from X = -2 to 2.
Node add_body(Scene& scene, const Placement& placement = {}) {
    const Node body = scene.add_empty(placement);
    const Material skin = scene.add_material({.color = green});
    scene.add(box_mesh({4, 2, 1}), skin, {.parent = body});
    scene.add(sphere_mesh({.radius = 0.8F}), skin, {.position = {1, 0, 0.6F}, .parent = body});
    scene.add(Model(test::puppet()), {.position = {-1, -1, 0.7F}, .parent = body});
    return body;
}

struct Courtyard : Studio {
    Node hero = scene.add(box_mesh(), scene.add_material(flat(green)));
    Node wall = add_card(flat(blue), {.position = {0, 0, 3}});
    Node bystander = add_card(flat(blue), {.position = {3, 0, 3}});
    OccluderFader fader{{.opacity = 0.25F, .seconds = 1.0F}};
};

}  // namespace

TEST_CASE_METHOD(
    Studio, "A ghost is one even tint where it is hidden, however many of its parts are there") {
    scene.set_ghost(add_body(scene), half_red);
    add_card(flat(blue), {.position = {0, 0, 3}, .scale = glm::vec3(3.0F)});
    for (const float x : {-1.8F, -1.0F, 0.0F, 1.0F}) {
        CHECK_NEAR(color_at(x, 0), blend_of({0.5F, 0, 0.5F}), rounding);
    }
    CHECK(color_at(2.5F, 0) == blue);
}

TEST_CASE_METHOD(Studio, "Where a ghost is in sight it looks as ever, shadows and all") {
    const Node body = add_body(scene);
    add_card({}, {.position = {0, 0, -2}, .scale = glm::vec3(4.0F)});
    scene.add(box_mesh(), scene.add_material({}), {.position = {-3, 5, 4}});
    const mingl::Image plain = picture();
    scene.set_ghost(body, half_red);
    CHECK(count_differences(plain, picture()) == 0);
    edit_environment([](Environment& environment) { environment.sun.shadows = false; });
    CHECK(count_differences(plain, picture()) > 200);
}

TEST_CASE_METHOD(Studio, "A ghost needs no bias, at any zoom and in either projection") {
    const float size = GENERATE(0.001F, 1.0F, 1000.0F);
    const Node world = scene.add_empty({.scale = glm::vec3(size)});
    const Node hero = add_card(flat(green), {.scale = glm::vec3(2.0F), .parent = world});
    add_card(flat(blue), {.position = {-1, 0, 0.01F}, .parent = world});
    add_card(flat(white), {.position = {1, 0, -0.01F}, .parent = world});
    scene.set_ghost(hero, red);
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        camera = {.position = {0, 0, 10 * size},
                  .projection = projection,
                  .height = 8 * size,
                  .near_plane = size,
                  .far_plane = 100 * size};
        CHECK(color_at(-1, 0) == red);
        CHECK(color_at(1, 0) == green);
    }
    scene.set_ghost(hero, std::nullopt);
    CHECK(color_at(-1, 0) == blue);
}

TEST_CASE_METHOD(Studio, "The ghost of a leaf has the leaf's shape, and the ghost's colour") {
    const AlphaMode mode = GENERATE(AlphaMode::cutout, AlphaMode::blended);
    scene.set_ghost(add_card({.color_map = right_half(0x00FF00FF), .alpha_mode = mode}), half_red);
    add_card(flat(blue), {.position = {0, 0, 1}});
    CHECK(color_at(-0.5F, 0) == blue);
    CHECK_NEAR(color_at(0.5F, 0), blend_of({0.5F, 0, 0.5F}), rounding);
}

TEST_CASE_METHOD(Courtyard, "What hides the subject fades out in the time given, and back in") {
    fader.update(scene, camera, hero, 0.5F);
    CHECK_NEAR(color_at(0, 0), blend_of({0, 0.375F, 0.625F}), rounding);
    fader.update(scene, camera, hero, 0.5F);
    CHECK_NEAR(color_at(0, 0), blend_of({0, 0.75F, 0.25F}), rounding);
    CHECK(color_at(3, 0) == blue);

    scene.set_position(hero, {3, 0, 0});
    fader.update(scene, camera, hero, 1.0F);
    CHECK(color_at(0, 0) == blue);
    CHECK_NEAR(color_at(3, 0), blend_of({0, 0.75F, 0.25F}), rounding);
    fader.update(scene, camera, {}, 1.0F);
    CHECK(color_at(3, 0) == blue);
}

TEST_CASE_METHOD(Courtyard,
                 "A fader spares other layers, and what is behind the subject or the camera") {
    const Node behind = add_card({}, {.position = {0, 0, -3}});
    const Node beyond = add_card({}, {.position = {0, 0, 21}});
    const Node pillar = add_card({}, {.position = {0, 0, 5}});
    scene.set_layers(pillar, 2);
    camera.projection = GENERATE(Projection::orthographic, Projection::perspective);
    OccluderFader picky({.opacity = 0.25F, .layers = 1});
    picky.update(scene, camera, hero, 1.0F);
    CHECK(scene.tint(wall).a == 0.25F);
    for (const Node node : {hero, behind, beyond, pillar}) {
        CHECK(scene.tint(node).a == 1.0F);
    }
    scene.remove(wall);
    CHECK_NOTHROW(picky.update(scene, camera, hero, 1.0F));
}

TEST_CASE_METHOD(Courtyard,
                 "A fader starts from the alpha that the game gave a node, and gives that back") {
    if (GENERATE(false, true)) {
        scene.set_opacity(wall, 0.5F);
    } else {
        scene.set_material(wall, scene.add_material(glass(blue, 1.0F)));
        scene.set_tint(wall, {1, 1, 1, 0.5F});
    }
    const mingl::Image before = picture();
    fader.update(scene, camera, hero, 1.0F);
    CHECK_NEAR(color_at(0, 0), blend_of({0, 0.875F, 0.125F}), rounding);
    fader.update(scene, camera, {}, 1.0F);
    CHECK(scene.tint(wall).a == 0.5F);
    CHECK(count_differences(before, picture()) == 0);
}

TEST_CASE_METHOD(Courtyard, "Bad ghosts, opacities and fades are refused") {
    CHECK_ERROR(scene.set_ghost(hero, glm::vec4(NAN)), invalid_argument, "ghost");
    CHECK_ERROR(scene.set_opacity(hero, 1.5F), invalid_argument, "opacity");
    CHECK_ERROR(OccluderFader({.opacity = NAN}), invalid_argument, "opacity");
    CHECK_ERROR(fader.update(scene, camera, hero, -1.0F), invalid_argument, "time step");
    scene.remove(hero);
    CHECK_ERROR(fader.update(scene, camera, hero, 1.0F), invalid_handle, "node");
    CHECK(color_at(0, 0) == blue);
}
