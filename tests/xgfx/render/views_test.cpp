#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::Studio;

namespace {

MaterialDesc showing(const TextureSlot& slot) {
    return {.color_map = slot, .shading = Shading::unlit};
}

}  // namespace

TEST_CASE_METHOD(
    Studio, "A view target is black at first, and then shows its view upright, with its depth") {
    const ViewTarget target = scene.add_view_target({.size = {64, 32}});
    add_card(flat(red), {.position = {96, 2, 0}});
    add_card(flat(green), {.position = {96, 2, -1}, .scale = glm::vec3(2.0F)});
    add_card(flat(blue), {.position = {0, 3, 1}});
    add_card(showing({.view_target = target}), {.scale = {4, 2, 1}});
    add_card(flat(white), {.position = {0, 3, -1}});
    const mingl::Image first = picture();
    CHECK(std::array{first.pixel({32, 48}), first.pixel({64, 16})} == std::array{black, blue});

    Camera remote = camera;
    remote.position.x = 100.0F;
    scene.set_environment({.background = blue});
    renderer.draw(scene, remote, {.target = target});
    CHECK(std::array{color_at(-2, 1), color_at(-1.25F, 1), color_at(2, 1), color_at(-2, -1)} ==
          std::array{red, green, blue, blue});
    CHECK(renderer.render_target(scene, target).size() == glm::ivec2(64, 32));
}

TEST_CASE_METHOD(Studio, "A view target looks as the window does, and shows itself as black") {
    // Without sRGB textures a target blends in linear light, and the window does not.
    const bool blends_alike =
        caps().support(mingl::Feature::srgb_textures) != mingl::Support::emulated;
    const float alpha = blends_alike ? 0.5F : 1.0F;
    const ViewTarget target = scene.add_view_target({.size = {128, 128}});
    const Node room = scene.add_empty();
    scene.set_environment({.sky = Sky()});
    add_card({}, {.position = {0, 0, -2}, .scale = glm::vec3(3.0F), .parent = room});
    scene.set_ghost(
        scene.add(sphere_mesh({.radius = 1.0F}), scene.add_material({.roughness = 0.5F}),
                  {.position = {1, 2, 0}, .parent = room}),
        glm::vec4(1, 0, 0, alpha));
    add_card(glass(green, alpha), {.position = {-1, 1, 1}, .parent = room});
    scene.add_light({.color = red, .range = 3.0F}, {.position = {-2, -2, -1}, .parent = room});
    const Node screen = add_card(flat(black), {.position = {2, 1, 3}});
    view_options.transparency = GENERATE(Transparency::sorted, Transparency::order_independent);
    const mingl::Image direct = picture();

    scene.set_material(screen, scene.add_material(showing({.view_target = target})));
    renderer.draw(scene, camera, {.target = target, .transparency = view_options.transparency});
    scene.remove(room);
    scene.set_transform(screen, {.scale = glm::vec3(4.0F)});
    CHECK(count_differences(direct, picture(), 2) == 0);
}

TEST_CASE_METHOD(Studio,
                 "A view shows its layers, and one that does not clear goes over the last") {
    scene.set_environment({.sky = Sky{blue, blue, blue}});
    add_card(flat(red), {.position = {0, 0, 5}, .scale = glm::vec3(2.0F)});
    scene.set_layers(add_card(flat(green), {.position = {2, 0, 0}}), 0x8000'0002);
    view_options.layers = 2;
    CHECK(std::array{color_at(0, 0), color_at(1.5F, 0)} == std::array{blue, green});
    CHECK(renderer.stats().objects_drawn == 1);

    renderer.draw(scene, camera, {.layers = 1});
    view_options = {.layers = 0x8000'0000, .clear = false};
    const mingl::Image both = picture();
    CHECK(std::array{both.pixel({64, 64}), both.pixel({88, 64}), both.pixel({4, 4})} ==
          std::array{red, green, blue});
}

TEST_CASE_METHOD(Studio, "A second window gets the same picture from the same renderer") {
    scene.set_environment({.sky = Sky()});
    add_card({}, {.position = {0, 0, -2}, .scale = glm::vec3(3.0F)});
    scene.add(Model(test::puppet()));
    add_card(glass(green), {.position = {-1, 1, 1}});
    mingl::Window other({.size = {128, 128}, .share_with = &window});
    view_options.transparency = Transparency::order_independent;
    const mingl::Image own = picture();
    renderer.draw(scene, camera,
                  {.device = &other.device(), .transparency = view_options.transparency});
    CHECK(count_differences(own, other.device().read_pixels()) == 0);
}

TEST_CASE_METHOD(Studio,
                 "A dynamic mesh may change its size, its arrays and its place in every frame") {
    const DynamicMesh mesh = scene.add_dynamic_mesh();
    const Material material = scene.add_material(flat(white));
    scene.add(mesh, material, {.position = {-2, 0, 0}});
    scene.add(mesh, material, {.position = {100, 0, 0}});
    CHECK(color_at(-2, 0) == clear);
    scene.set_dynamic_mesh(mesh, test::card());
    CHECK(color_at(-2, 0) == white);

    Tile tile = fine_card();
    tile.colors.assign(tile.positions.size(), red);
    for (glm::vec3& position : tile.positions) {
        position.x -= 98.0F;
    }
    scene.set_dynamic_mesh(mesh, tile);
    CHECK(std::array{color_at(-2, 0), color_at(2, 0)} == std::array{clear, red});
    tile.colors.assign(tile.positions.size(), green);
    scene.set_dynamic_mesh(mesh, tile);
    CHECK_ERROR(scene.set_dynamic_mesh(mesh, {.positions = {{}, {}}}), invalid_argument,
                "whole triangles");
    CHECK(color_at(2, 0) == green);
    scene.set_dynamic_mesh(mesh, test::card());
    CHECK(color_at(-2, 0) == white);
    scene.set_dynamic_mesh(mesh, {});
    CHECK(color_at(-2, 0) == clear);
}

TEST_CASE_METHOD(
    Studio, "A dynamic image shows each change, to every renderer, and sends no more than that") {
    const DynamicImage image =
        scene.add_dynamic_image(test::image_of({64, 64}, std::vector(4096, 0x0000FFFFU)));
    add_card(showing({.sampler = nearest, .dynamic_image = image}), {.scale = glm::vec3(4.0F)});
    Renderer late(window.device());
    late.draw(scene, camera);
    CHECK(color_at(-3.9F, 3.9F) == blue);

    scene.set_pixels(image, {{0, 0}, {2, 1}},
                     test::image_of({2, 1}, {0xFF0000FF, 0x00FF00FF}).pixels());
    const std::uint64_t sent = window.device().stats().uploaded_bytes;
    CHECK(color_at(-3.95F, 3.95F) == red);
    CHECK(window.device().stats().uploaded_bytes - sent < 4096);
    scene.set_pixels(image, {{63, 62}, {1, 2}},
                     test::image_of({1, 2}, {0xFFFFFFFF, 0x00FF00FF}).pixels());
    const mingl::Image seen = picture();
    CHECK(std::array{seen.pixel({2, 0}), seen.pixel({127, 125}), seen.pixel({127, 127})} ==
          std::array{green, white, green});
    late.draw(scene, camera);
    CHECK(count_differences(seen, window.device().read_pixels()) == 0);
}

TEST_CASE_METHOD(Studio, "An empty mesh or a zero scale draws nothing") {
    const Material material = scene.add_material({.outline = {0.5F}});
    scene.add(Mesh(), material);
    scene.add(Mesh({{Tile()}}), material);
    scene.add(sphere_mesh(), material, {.scale = glm::vec3(0.0F)});
    scene.add(Mesh({.tiles = {test::card()}, .billboard = Billboard::full}),
              scene.add_material(glass(red)), {.scale = glm::vec3(0.0F)});
    camera.projection = GENERATE(Projection::orthographic, Projection::perspective);
    view_options.transparency = Transparency::order_independent;
    const mingl::Image seen = picture();
    CHECK(test::compare(seen, seen).covered == 0);
}

TEST_CASE_METHOD(Studio, "Bad options and views are refused, and the renderer goes on") {
    add_card(flat(red));
    CHECK_ERROR(renderer.set_options({.lod_error = -1.0F}), invalid_argument, "LOD error");
    CHECK_ERROR(Renderer(window.device(), {.shadow_map_size = 8}), invalid_argument, "shadow map");
    CHECK_ERROR(renderer.draw(scene, {.near_plane = 0.0F}), invalid_argument, "camera");
    CHECK_ERROR(renderer.draw(scene, camera, {.viewport = mingl::Rect{.size = {-4, 4}}}),
                invalid_argument, "viewport");
    const ViewTarget target = scene.add_view_target();
    scene.remove_view_target(target);
    CHECK_ERROR(renderer.draw(scene, camera, {.target = target}), invalid_handle, "view target");
    CHECK(color_at(0, 0) == red);

    const Renderer heir = std::move(renderer);
    CHECK_ERROR(picture(), invalid_handle, "moved");
}

TEST_CASE("The tests' own comparisons refuse pictures of different sizes") {
    const mingl::Image wide = test::image_of({2, 1}, {0, 0});
    const mingl::Image tall = test::image_of({1, 2}, {0, 0});
    CHECK_ERROR(test::compare(wide, tall), invalid_argument, "differ in size");
    CHECK_ERROR(count_differences(wide, tall), invalid_argument, "differ in size");
}
