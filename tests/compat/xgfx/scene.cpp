// Meshes, models, materials and the scene. None of it needs a context.

#include <xanim/xanim.hpp>
#include <xcore/xcore.hpp>
#include <xgfx/xgfx.hpp>

#include "compat/check.hpp"
#include "compat/pictures.hpp"

#include <array>
#include <memory>
#include <variant>
#include <vector>

using namespace compat;
using glm::vec3;

namespace {

// A right triangle that faces +Z.
xgfx::Tile triangle(float side = 1) {
    return {.positions = {vec3(0), {side, 0, 0}, {0, side, 0}}};
}

// A body that is skinned to one bone, which the clip "rise" lifts by 4 m in a second, and a lamp.
xgfx::Model figure() {
    xgfx::Tile body = triangle();
    body.influences.resize(3);
    body.material = 0;
    const xgfx::ModelNode lamp{.name = "lamp",
                               .transform = {{5, 0, 0}},
                               .extras = {{"fuel", 2.5}},
                               .light = xgfx::LightDesc{.range = 3}};
    const xanim::Channel rise{.joint = 1, .keys = {{0, glm::vec4(0)}, {1, {0, 4, 0, 0}}}};
    return xgfx::Model(
        xgfx::ModelDesc{.nodes = {lamp, {.name = "hips"}, {.name = "body", .mesh = 0, .skin = 0}},
                        .meshes = {{.tiles = {body}}},
                        .materials = {{.color = green, .name = "cloth"}},
                        .skins = {{xanim::Bone{.joint = 1}}},
                        .clips = {{.name = "rise", .channels = {rise}}}});
}

}  // namespace

TEST_CASE("A mesh keeps its tiles and levels") {
    const xgfx::Tile strip{.positions = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {2, 2, 0}},
                           .indices = {0, 1, 2, 3, xgfx::strip_end, 0, 1, 2},
                           .topology = xgfx::Topology::strips};
    const xgfx::Mesh mesh({.tiles = {strip}});
    CHECK((mesh.tiles().size() == 1 && mesh.tiles()[0].indices.size() == 9));
    CHECK(mesh.tiles()[0].topology == xgfx::Topology::triangles);
    CHECK(mesh.bounds().upper == vec3(2, 2, 0));

    const xgfx::Mesh detailed(
        {.tiles = {triangle()}, .lods = {{.tiles = {triangle(0.5F)}, .error = 0.5F}}});
    CHECK((detailed.levels() == 2 && detailed.error(1) == 0.5F && detailed.tiles(1).size() == 1));
    CHECK_CLOSE(detailed.tiles()[0].normals.at(0), vec3(0, 0, 1));
    CHECK_REFUSED(xgfx::Mesh({.tiles = {{.positions = {vec3(0)}, .indices = {0, 1, 2}}}}));
}

TEST_CASE("Keyframes become morph targets") {
    const std::array frames{xgfx::MorphTarget{triangle(3).positions}};
    const xgfx::Tile tile = xgfx::with_keyframes(triangle(), frames);
    CHECK_CLOSE(tile.morph_targets.at(0).positions.at(1), vec3(2, 0, 0));
}

TEST_CASE("Shapes are centred on the origin") {
    const auto reaches = [](const xgfx::Mesh& mesh, const vec3& corner) {
        return is_close(mesh.bounds().upper, corner, 0.05F) &&
               is_close(mesh.bounds().lower, -corner, 0.05F);
    };

    CHECK(reaches(xgfx::plane_mesh({2, 4}), {1, 0, 2}));
    CHECK(reaches(xgfx::box_mesh({2, 4, 6}), {1, 2, 3}));
    CHECK(reaches(xgfx::sphere_mesh({.radius = 2}), vec3(2)));
    CHECK(reaches(xgfx::cube_sphere_mesh({.radius = 2}), vec3(2)));
    CHECK(reaches(xgfx::cylinder_mesh({.radius = 2, .height = 6}), {2, 3, 2}));
    CHECK(reaches(xgfx::capsule_mesh({.radius = 2, .height = 6}), {2, 3, 2}));
}

TEST_CASE("A model has its nodes with their places and extras") {
    const xgfx::Model model = figure();
    REQUIRE(model.nodes().size() == 3);
    CHECK_CLOSE(model.rest_matrix(0).position(), vec3(5, 0, 0));
    CHECK_CLOSE(model.bounds().upper, vec3(1, 1, 0));
    CHECK(std::get<double>(model.nodes()[0].extras.at("fuel")) == 2.5);
}

TEST_CASE("Nodes are placed relative to their parents") {
    xgfx::Scene scene;
    const xgfx::Node cart = scene.add_empty();
    const xgfx::Node wheel = scene.add_empty(xgfx::Placement{
        .position = {0, 0, 1}, .rotation = turn_about_y(1), .scale = vec3(3), .parent = cart});

    scene.set_position(cart, {10, 0, 0});
    scene.set_rotation(cart, turn_about_y(pi / 2));
    scene.set_scale(cart, vec3(2));
    CHECK_CLOSE(scene.world_matrix(wheel).position(), vec3(12, 0, 0));
    scene.set_transform(cart, {{0, 5, 0}});
    CHECK_CLOSE(scene.world_matrix(wheel).position(), vec3(0, 5, 1));
    scene.set_transforms(std::vector{cart}, std::vector<xcore::Transform>{{{0, 6, 0}}});
    CHECK_CLOSE(scene.world_matrix(wheel).position(), vec3(0, 6, 1));
    CHECK_REFUSED(scene.set_transforms(std::vector{cart}, {}));
    CHECK_REFUSED(scene.set_parent(cart, wheel));
    scene.set_parent(wheel, {});
    CHECK_CLOSE(scene.world_matrix(wheel).position(), vec3(0, 0, 1));

    scene.set_parent(wheel, cart);
    scene.remove(cart);
    CHECK_REFUSED(scene.transform(wheel));
}

TEST_CASE("An instance plays clips and carries things") {
    xgfx::Scene scene({.thread_pool = std::make_shared<xcore::ThreadPool>(1)});
    const xgfx::Node hero = scene.add(figure(), {.position = {10, 0, 0}});
    const xgfx::Node sword = scene.add_empty({.parent = scene.joint(hero, "hips")});
    CHECK(scene.light(scene.part(hero, "lamp")).range == 3.0F);
    CHECK(scene.material_desc(scene.material(scene.part(hero, "body"))).color == green);

    scene.animux(hero).play("rise");
    scene.update(0.25F);
    CHECK_CLOSE(scene.world_matrix(sword).position(), vec3(10, 1, 0));
    const xgfx::AnimationFocus focus{
        .camera = {.position = {10, 0, 9}}, .distance = 50, .max_interval = 4};
    scene.update(0.25F, focus);
    const xgfx::Triangle posed = scene.triangles(hero).at(0);
    CHECK_CLOSE(posed[0] + posed[1] + posed[2], vec3(31, 7, 0), 0.01F);
}

TEST_CASE("An instance wears the meshes of another model") {
    xgfx::Scene scene;
    const xgfx::Node hero = scene.add(figure());
    const xgfx::Node coat = scene.wear(hero, figure());
    scene.wear(hero, figure(), "body");
    CHECK(scene.triangles(hero).size() == 3);
    scene.remove(coat);
    CHECK(scene.triangles(hero).size() == 2);
}

TEST_CASE("A ray finds what is visible and in its layers") {
    xgfx::Scene scene;
    const xgfx::Node hero = scene.add(figure());
    const xgfx::Node wall =
        scene.add(xgfx::box_mesh(vec3(4)), scene.add_material({}), {{0, 0, -5}});
    CHECK_CLOSE(scene.bounds(wall).lower, vec3(-2, -2, -7));
    CHECK_CLOSE(scene.bounds().upper, vec3(2, 2, 0));

    const xcore::Ray ray{{0.25F, 0.25F, 4}, {0, 0, -2}};
    const auto hit = scene.raycast(ray).value();
    CHECK((hit.node == scene.part(hero, "body") && hit.instance == hero && hit.tile == 0));
    CHECK_CLOSE(hit.position, vec3(0.25F, 0.25F, 0));
    CHECK_CLOSE(hit.normal, vec3(0, 0, 1));

    CHECK(scene.raycast(ray, {.ignore = hero}).value().node == wall);
    const xgfx::Layers scenery = 2;
    scene.set_layers(wall, scenery);
    CHECK(scene.raycast(ray, {.layers = scenery}).value().node == wall);
    scene.set_visible(hero, false);
    CHECK(scene.raycast(ray).value().node == wall);
}

TEST_CASE("Tiles are restyled, hidden and swapped") {
    xgfx::Scene scene;
    const xgfx::Material wood = scene.add_material({.name = "wood"});
    const xgfx::Material iron = scene.add_material({.name = "iron"});
    const xgfx::Node door = scene.add(xgfx::Mesh({.tiles = {triangle(), triangle(2)}}), wood);
    scene.set_tile_material(door, 1, iron);
    CHECK((scene.material(door) == wood && scene.material(door, 1) == iron));
    scene.set_material(door, iron);
    CHECK(scene.material(door) == iron);

    const xgfx::Mesh spares({.tiles = {triangle(3), triangle(4)}});
    const auto covers = [&scene](float x) { return scene.raycast({{x, 0.1F, 1}}).has_value(); };
    scene.set_tile_visible(door, 1, false);
    CHECK((scene.triangles(door).size() == 1 && !covers(1.5F)));
    scene.swap_tile(door, 0, spares);
    CHECK((covers(2.5F) && !covers(3.5F)));
    scene.swap_tile(door, 0, spares, 1);
    CHECK(covers(3.5F));

    scene.set_tint(door, red);
    scene.set_opacity(door, 0.5F);
    CHECK_CLOSE(scene.tint(door), glm::vec4(1, 0, 0, 0.5F));
}

TEST_CASE("A material is plain matt until its description is changed") {
    const xgfx::TextureSlot map{image_of(white)};
    const xgfx::MaterialDesc desc{.color = red,
                                  .color_map = map,
                                  .emissive = vec3(0.5F),
                                  .emissive_map = map,
                                  .shading = xgfx::Shading::toon,
                                  .alpha_mode = xgfx::AlphaMode::cutout,
                                  .alpha_cutoff = 0.25F,
                                  .double_sided = true,
                                  .metallic = 0.75F,
                                  .roughness = 0.5F,
                                  .metallic_roughness_map = map,
                                  .occlusion_map = map,
                                  .occlusion_strength = 0.5F,
                                  .normal_map = map,
                                  .baked_light_map = map,
                                  .toon_bands = 3,
                                  .outline = {.width = 0.125F},
                                  .self_overlap = xgfx::SelfOverlap::nearest,
                                  .sort_offset = 1.0F};
    xgfx::Scene scene;
    const xgfx::Material material = scene.add_material({});
    const xgfx::MaterialDesc plain = scene.material_desc(material);
    CHECK((plain.color == white && plain.shading == xgfx::Shading::lit && !plain.double_sided));
    CHECK((plain.alpha_mode == xgfx::AlphaMode::opaque && plain.metallic == 0.0F));

    scene.set_material_desc(material, desc);
    const xgfx::MaterialDesc kept = scene.material_desc(material);
    CHECK(kept.toon_bands == 3);
    CHECK((kept.outline.width == 0.125F && kept.metallic == 0.75F));
}

TEST_CASE("Lights and the environment are kept as they were described") {
    xgfx::Scene scene;
    const xgfx::Node lamp = scene.add_light({});
    CHECK(scene.light(lamp).kind == xgfx::LightKind::point);
    scene.set_light(lamp, xgfx::LightDesc{.kind = xgfx::LightKind::spot,
                                          .color = {1, 0, 0},
                                          .intensity = 2,
                                          .range = 5,
                                          .inner_angle = 0.25F,
                                          .outer_angle = 0.5F});
    CHECK((scene.light(lamp).kind == xgfx::LightKind::spot && scene.light(lamp).range == 5.0F));

    CHECK((scene.environment().sun.shadows && !scene.environment().tone_curve));
    CHECK((!scene.environment().sky && !scene.environment().fog));
    scene.set_environment(xgfx::Environment{
        .sun = xgfx::Sun{.direction = {0, -1, 0},
                         .color = vec3(1),
                         .intensity = 2,
                         .shadows = false,
                         .shadow_distance = 40.0F},
        .ambient = xgfx::Ambient{.sky = vec3(0.5F), .ground = vec3(0.25F)},
        .background = blue,
        .sky = xgfx::Sky{.zenith = vec3(1), .horizon = vec3(1), .ground = vec3(0), .cube_map = {}},
        .fog = xgfx::Fog{.color = vec3(1), .start = 10, .end = 20},
        .exposure = 1.5F,
        .tone_curve = true});
    CHECK((scene.environment().sun.intensity == 2.0F &&
           scene.environment().fog.value().end == 20.0F));
}

TEST_CASE("A dynamic mesh changes in every node that has it") {
    xgfx::Scene scene;
    const xgfx::Material material = scene.add_material({});
    const xgfx::DynamicMesh flag = scene.add_dynamic_mesh(triangle());
    const xgfx::Node first = scene.add(flag, material);
    const xgfx::Node second = scene.add(flag, material, {{10, 0, 0}});
    scene.set_dynamic_mesh(flag, triangle(3));
    CHECK_CLOSE(scene.bounds(first).upper, vec3(3, 3, 0));
    CHECK_CLOSE(scene.bounds(second).upper, vec3(13, 3, 0));
}
