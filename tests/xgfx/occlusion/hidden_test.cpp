#include "access.hpp"
#include "scene/scene_state.hpp"
#include "xgfx/occlusion/twins.hpp"

using namespace xgfx;

namespace {

Tile facing_square(float half) {
    return {.positions = {{-half, half, 0}, {-half, -half, 0}, {half, -half, 0}, {half, half, 0}},
            .indices = {0, 1, 2, 0, 2, 3}};
}

/// A square of 4 by 4 m at the origin, which faces the camera, and a red box behind it.
struct WallAndBox : test::Twins {
    using Twins::Twins;

    MaterialDesc grey{.color = {0.3F, 0.3F, 0.3F, 1.0F}, .shading = Shading::unlit};
    Material paint = scene.add_material(grey);
    Material red = unlit({1, 0, 0});
    Node wall = scene.add(Mesh({{facing_square(2.0F)}}), paint);
    Node box = scene.add(box_mesh(), red, {.position = {0, 0, -3}});

    /// Lets all that has been moved come to rest.
    void wait() {
        for (int frame = 0; frame < 40; ++frame) {
            scene.update(0.01F);
        }
    }
    void replace_wall(const Mesh& mesh, const Placement& placement = {}) {
        scene.remove(wall);
        wall = scene.add(mesh, paint, placement);
    }
    std::size_t occluded_with(const MaterialDesc& material) {
        scene.set_material_desc(paint, material);
        return occluded();
    }
};

}  // namespace

TEST_CASE_METHOD(WallAndBox, "What is behind a wall is left out, and shows the frame that it may") {
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        camera.projection = projection;
        scene.set_position(box, {0, 0, -3});
        CHECK(occluded() == 1);
        CHECK(culling.stats().triangles == 2);
        scene.set_position(box, {0, 0, -0.48F});
        CHECK(occluded() == 0);
        scene.set_position(box, {2.6F, 0, -3});
        CHECK(occluded() == 0);
    }
    scene.set_position(box, {0, 0, -3});
    view_options.clear = false;
    CHECK(occluded() == 1);
    scene.set_visible(wall, false);
    view_options.clear = true;
    CHECK(occluded() == 0);
}

TEST_CASE_METHOD(WallAndBox, "A wall hides nothing while it can be seen through") {
    const auto changed = [&](const auto& change) {
        MaterialDesc material = grey;
        material.color.a = 0.2F;
        change(material);
        return material;
    };
    for (const AlphaMode mode : {AlphaMode::cutout, AlphaMode::blended, AlphaMode::additive}) {
        CHECK(occluded_with(changed([&](auto& material) { material.alpha_mode = mode; })) == 0);
        CHECK(occluded_with(grey) == 1);
    }
    CHECK(occluded_with(changed([](auto& material) { material.transmission = 0.9F; })) == 0);
    scene.set_material_desc(paint, grey);

    const auto check_while = [&](const std::function<void(bool)>& set) {
        set(true);
        wait();
        CHECK(occluded() == 0);
        set(false);
        wait();
        CHECK(occluded() == 1);
    };
    check_while([&](bool on) { scene.set_opacity(wall, on ? 0.5F : 1.0F); });
    check_while([&](bool on) { scene.set_tile_visible(wall, 0, !on); });
    check_while(
        [&](bool on) { scene.swap_tile(wall, 0, Mesh({{facing_square(on ? 0.1F : 2.0F)}})); });
    view_options.layers = 1;
    check_while([&](bool on) { scene.set_layers(wall, on ? 2 : 1); });
    check_while([&](bool on) {
        detail::Access::data(scene).renderables.set_presence(wall.index, on ? 0.5F : 1.0F);
    });
    check_while([&](bool on) {
        scene.set_lightmap(on ? std::make_shared<Lightmap>(LightmapOptions{
                                    .size = {8, 8}, .origin = {-4, -4}, .fog_of_war = true})
                              : nullptr);
        scene.set_hidden_in_fog(wall, on);
    });
    for (const Node ghost : {wall, box}) {
        check_while([&](bool on) {
            scene.set_ghost(ghost, on ? std::optional(glm::vec4(0, 1, 0, 1)) : std::nullopt);
        });
    }
}

TEST_CASE_METHOD(WallAndBox, "A wall with a function hides things unless that may open or move it",
                 "[shaders]") {
    MaterialDesc material = grey;
    const std::string start = "void edit_surface(Fragment fragment, inout Surface surface) { ";
    material.surface_function = {start + "surface.color.g = 1.0; }"};
    CHECK(occluded_with(material) == 1);
    material.surface_function = {start + "discard; }"};
    CHECK(occluded_with(material) == 0);

    material.surface_function = {
        .vertex_source = "void move_vertex(inout Vertex vertex) { vertex.position.z += 3.0; }",
        .vertex_reach = 3.0F};
    scene.set_position(box, {0, 0, -20});
    CHECK(occluded_with(material) == 0);
    // The box comes through the wall.
    scene.set_position(box, {0, 0, -3});
    scene.set_material_desc(red, material);
    CHECK(occluded_with({.shading = Shading::unlit}) == 0);
    scene.set_material_desc(red, {.shading = Shading::unlit, .outline = {2.8F}});
    CHECK(occluded() == 0);
}

TEST_CASE_METHOD(WallAndBox, "A wall hides things from the sides from which it is drawn") {
    const Mesh square({{facing_square(2.0F)}});
    replace_wall(square, {.scale = {-1, 1, 1}});
    CHECK(occluded() == 1);
    replace_wall(square, {.scale = {1, 1, -1}});
    CHECK(occluded() == 0);
    grey.double_sided = true;
    CHECK(occluded_with(grey) == 1);
    replace_wall(square, {.scale = {1, 0, 1}});
    CHECK(occluded() == 0);
}

TEST_CASE_METHOD(WallAndBox, "A wall hides only what the level of detail that is drawn hides") {
    replace_wall(Mesh({{facing_square(2.0F)}, {{{facing_square(0.1F)}, 2.0F}}}));
    CHECK(occluded() == 1);
    set_lod_error(200.0F);
    CHECK(occluded() == 0);
}

TEST_CASE_METHOD(WallAndBox, "Billboards, dynamic meshes and posed meshes hide nothing") {
    replace_wall(Mesh({.tiles = {facing_square(2.0F)}, .billboard = Billboard::full}));
    CHECK(occluded() == 0);
    scene.remove(wall);
    wall = scene.add(scene.add_dynamic_mesh(facing_square(2.0F)), paint);
    CHECK(occluded() == 0);
    scene.remove(wall);

    // Its triangles are at the origin, but its bone has taken them aside.
    ModelDesc desc = test::puppet();
    desc.nodes[0].transform = {};
    desc.meshes[1] = {};
    const Node puppet = scene.add(Model(desc), {.scale = glm::vec3(3.0F)});
    scene.set_material(puppet, paint);
    scene.animux(puppet).play("Reach", {.speed = 0.0F, .time = 0.1F});
    wait();
    CHECK(occluded() == 0);
}

TEST_CASE_METHOD(WallAndBox, "A wall that the near plane cuts open hides nothing there") {
    replace_wall(box_mesh({4, 4, 0.5F}));
    for (const float z : {0.4F, 0.3F, 0.0F}) {
        camera.position.z = z;
        CHECK(occluded() == (z > 0.35F ? 1 : 0));
    }
    camera.position.z = 6.0F;
    camera.projection = GENERATE(Projection::perspective, Projection::orthographic);
    replace_wall(Mesh({{test::bumpy_sheet()}}), {.position = {0, -2, 0}});
    CHECK(occluded() == 1);
    camera.near_plane = 5.99F;
    CHECK(occluded() == 0);
}

TEST_CASE_METHOD(WallAndBox,
                 "What lies just under a floor is left out, though it reaches the eye") {
    const glm::quat turn = glm::angleAxis(0.6F, glm::vec3(0, 1, 0));
    replace_wall(plane_mesh({60, 60}), {{0, -1, 0}, turn});
    scene.set_transform(box, {.position = {0, -1.1F, 0}, .scale = {20, 0.1F, 20}});
    CHECK(occluded() == 1);
    scene.set_position(box, {0, -1.04F, 0});
    CHECK(occluded() == 0);
}

TEST_CASE("Pieces that abut hide what is behind their seams, but not behind the thinnest gap") {
    WallAndBox twins(4);
    const Mesh sheet({{test::bumpy_sheet()}});
    for (const glm::vec3& place : {glm::vec3(0.0F), glm::vec3(6000, -300, 9000)}) {
        twins.camera.position = place + glm::vec3(0.37F, 0.2F, 6.0F);
        twins.scene.set_position(twins.box, place + glm::vec3(0, 0, -3));
        twins.replace_wall(sheet, {.position = place + glm::vec3(-2, -2, 0)});
        // A pixel is 78 mm wide there.
        for (const float gap : {0.0F, 0.004F, 0.03F}) {
            const Node right = twins.scene.add(sheet, twins.paint,
                                               {.position = place + glm::vec3(2 + gap, -2, 0)});
            CHECK(twins.occluded() == (gap == 0.0F ? 1 : 0));
            twins.scene.remove(right);
        }
    }
}

TEST_CASE_METHOD(WallAndBox, "Hidden particles and blended nodes are left out, but not glass") {
    scene.set_opacity(box, 0.5F);
    const Node sparks = scene.add_emitter({}, {.position = {0, 0, -4}});
    scene.burst(sparks, 10);
    scene.update(0.01F);
    CHECK(occluded() == 2);
    CHECK(culling.stats().draw_calls == 1);
    scene.set_material_desc(red, {.shading = Shading::unlit, .transmission = 1.0F});
    CHECK(occluded() == 1);
}

TEST_CASE_METHOD(WallAndBox, "What is hidden still casts its shadow into view") {
    scene.set_environment({.sun = {.direction = {1, -0.2F, -1}}});
    const MaterialDesc matt{.shading = Shading::blinn_phong};
    const Node screen = scene.add(Mesh({{facing_square(30.0F)}}), scene.add_material(matt),
                                  {.position = {0, 0, -9}});
    scene.set_casts_shadow(screen, false);
    scene.set_casts_shadow(wall, false);
    CHECK(occluded() == 1);
    CHECK(culling.stats().shadow_triangles == plain.stats().shadow_triangles);
    CHECK(culling.stats().shadow_triangles >= 12);
}

TEST_CASE_METHOD(WallAndBox, "A lamp that is hidden draws no shadows until the frame that it shows",
                 "[gl3]") {
    const Material matt = scene.add_material({.shading = Shading::blinn_phong});
    scene.add(box_mesh({3, 3, 0.1F}), matt, {.position = {0, 0, -4.5F}});
    const Node lamp =
        scene.add_light({.range = 1.7F, .shadows = true}, {.position = {0.7F, 0, -3}});
    CHECK(occluded() == 2);
    CHECK(plain.stats().shadow_draw_calls > 0);
    CHECK(culling.stats().shadow_draw_calls == 0);

    scene.set_visible(wall, false);
    CHECK(occluded() == 0);
    CHECK(plain.stats().shadow_draw_calls == 0);
    CHECK(culling.stats().shadow_draw_calls > 0);

    // The lamp is out of sight, but its light is not.
    scene.set_visible(wall, true);
    scene.set_material(wall, matt);
    scene.set_light(lamp, {.range = 3.5F, .shadows = true});
    occluded();
    CHECK(culling.stats().shadow_draw_calls == plain.stats().shadow_draw_calls);
}

TEST_CASE_METHOD(WallAndBox, "A character that runs out from behind a wall has its motion blur",
                 "[gl3]") {
    const Node runner = scene.add(Model(test::puppet()), {.position = {0, -1, -2}});
    scene.set_material(runner, red);
    scene.set_visible(scene.part(runner, "Hat"), false);
    scene.animux(runner).play("Reach");
    scene.update(0.01F);
    CHECK(occluded() == 2);
    scene.set_effects({.motion_blur = MotionBlur{}});
    for (const float seconds : {0.01F, 0.01F, 0.3F}) {
        scene.update(seconds);
        occluded();
    }
    CHECK(culling.stats().objects_occluded == 1);
}

TEST_CASE_METHOD(WallAndBox,
                 "Where it hides little of a large scene, it is tried only now and then") {
    const Mesh crumb = box_mesh(glm::vec3(0.01F));
    std::vector<Node> crumbs;
    crumbs.reserve(600);
    test::Random random(2);
    for (int index = 0; index < 600; ++index) {
        crumbs.push_back(
            scene.add(crumb, red, {.position = random.vector(-0.5F, 0.5F) + glm::vec3(0, 0, 2)}));
    }
    CHECK(occluded() == 0);
    for (const Node node : crumbs) {
        scene.set_position(node, {0, 0, -2});
    }
    CHECK(occluded() == 0);
    for (int frame = 0; frame < 60 && culling.stats().objects_occluded == 0; ++frame) {
        culling.draw(scene, camera);
    }
    CHECK(occluded() == 601);
}
