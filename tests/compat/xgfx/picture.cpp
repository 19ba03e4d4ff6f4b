// Sky light, lamp shadows, glass, decals, particles and effects, as the manual shows them.

#include <xgfx/xgfx.hpp>

#include "support/catch.hpp"

TEST_CASE("A scene keeps its decals, probes, emitters and effects as they were given") {
    xgfx::Scene scene;
    const mingl::Image image({2, 1}, mingl::PixelFormat::srgba8, xcore::Bytes(8, std::byte{128}));
    scene.set_environment({.sky = xgfx::Sky{.panorama = image,
                                            .intensity = 2.0F,
                                            .rotation = 1.0F,
                                            .lights_scene = true,
                                            .visible = false}});
    CHECK(scene.environment().sky.value_or(xgfx::Sky()).panorama.size() == image.size());
    CHECK(scene.light(scene.add_light({.shadows = true})).shadows);

    const xgfx::Node decal = scene.add_decal({.size = {2, 1, 2},
                                              .color = glm::vec4(1.0F),
                                              .image = image,
                                              .normal_map = image,
                                              .emissive = {1, 0, 0},
                                              .roughness = 0.2F,
                                              .max_angle = 1.0F,
                                              .layers = 3});
    scene.set_decal(decal, scene.decal(decal));
    CHECK(scene.decal(decal).layers == 3);
    const xgfx::Node probe = scene.add_probe(
        {.size = {12, 4, 8}, .eye = {1, 0, 0}, .fade = 1.0F, .diffuse = false, .layers = 1});
    scene.set_probe(probe, scene.probe(probe));
    CHECK_FALSE(scene.probe(probe).diffuse);

    const xgfx::Node emitter = scene.add_emitter({.rate = 0.0F});
    scene.burst(emitter, 10);
    scene.update(0.1F);
    CHECK(scene.particle_count(emitter) == 10);

    scene.set_effects(xgfx::Effects::cinematic());
    CHECK((scene.effects().bloom && scene.effects().ambient_occlusion &&
           scene.effects().antialiasing));
}

TEST_CASE("A vertex function and a full-screen pass see the names that the manual lists") {
    mingl::Window window({.size = {32, 32}, .headless = true});
    xgfx::Renderer renderer(window.device(), {.lamp_atlas_size = 1024, .max_shadowed_lamps = 8});
    xgfx::Scene scene;
    scene.add(xgfx::box_mesh(),
              scene.add_material({.color = {1, 0, 0, 1},
                                  .shading = xgfx::Shading::unlit,
                                  .surface_function = {.vertex_source = R"(
        void move_vertex(inout Vertex vertex) {
            vertex.position = vertex.local_position * vertex.color.r + vertex.origin * vertex.time;
            vertex.normal = vec3(vertex.uv0 + vertex.uv1, 1.0);
        })",
                                                       .vertex_reach = 10.0F}}),
              {.position = {9, 0, 0}});
    scene.set_effects(
        {.passes = {
             {.source = "vec4 shade_pixel(Pixel pixel) { return scene_color(pixel.uv).grba; }"}}});
    renderer.draw(scene, {.position = {0, 0, 5}});
    CHECK(window.device().read_pixels().pixel({16, 16}) == glm::vec4(0, 1, 0, 1));
}
