// Meshes, models, materials and the scene. None of it needs a context.

#include <xanim/xanim.hpp>
#include <xcore/thread_pool.hpp>
#include <xgfx/environment.hpp>
#include <xgfx/light.hpp>
#include <xgfx/material.hpp>
#include <xgfx/mesh.hpp>
#include <xgfx/model.hpp>
#include <xgfx/scene.hpp>
#include <xgfx/scene_types.hpp>
#include <xgfx/shapes.hpp>

#include "../check.hpp"
#include "../pictures.hpp"

#include <array>
#include <memory>
#include <string>
#include <utility>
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
                               .parent = -1,
                               .transform = {{5, 0, 0}},
                               .mesh = -1,
                               .skin = -1,
                               .morph_weights = {},
                               .extras = xgfx::Extras{{"lit", true}, {"fuel", 2.5}, {"by", "Pup"}},
                               .visible = true,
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

CASE(a_mesh_keeps_its_tiles_and_levels) {
    const xgfx::MorphTarget bulge{
        .positions = std::vector(4, vec3(0, 0, 1)), .normals = {}, .name = "bulge"};
    const xgfx::Tile strip{.positions = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {2, 2, 0}},
                           .indices = {0, 1, 2, 3, xgfx::strip_end, 0, 1, 2},
                           .normals = std::vector(4, vec3(0, 0, 1)),
                           .uv0 = std::vector(4, glm::vec2(0)),
                           .uv1 = std::vector(4, glm::vec2(1)),
                           .colors = std::vector(4, white),
                           .influences = {},
                           .morph_targets = {bulge},
                           .material = -1,
                           .tangents = std::vector(4, glm::vec4(1, 0, 0, 1)),
                           .topology = xgfx::Topology::strips};
    const xgfx::Mesh mesh({.tiles = {strip}});
    CHECK(mesh.tiles().size() == 1 && mesh.tiles()[0].indices.size() == 9);
    CHECK(mesh.tiles()[0].topology == xgfx::Topology::triangles);
    CHECK(mesh.bounds().upper == vec3(2, 2, 0) && xgfx::Mesh().tiles().empty());
    CHECK(xgfx::Mesh(mesh).identity().lock() == mesh.identity().lock());

    const xgfx::Mesh detailed(
        xgfx::MeshDesc{.tiles = {triangle()},
                       .lods = {xgfx::Lod{.tiles = {triangle(0.5F)}, .error = 0.5F}},
                       .generate_lods = false,
                       .billboard = xgfx::Billboard::off});
    CHECK(detailed.levels() == 2 && detailed.error(1) == 0.5F && detailed.tiles(1).size() == 1);
    CHECK_CLOSE(detailed.tiles()[0].normals.at(0), vec3(0, 0, 1));
    CHECK(xgfx::MeshDesc{}.generate_lods);
    CHECK_THROWS(xgfx::Mesh({.tiles = {{.positions = {vec3(0)}, .indices = {0, 1, 2}}}}));
}

CASE(keyframes_become_morph_targets) {
    const std::array frames{xgfx::MorphTarget{triangle(3).positions}};
    const xgfx::Tile tile = xgfx::with_keyframes(triangle(), frames);
    CHECK_CLOSE(tile.morph_targets.at(0).positions.at(1), vec3(2, 0, 0));
}

CASE(shapes_are_centred_on_the_origin) {
    const auto reaches = [](const xgfx::Mesh& mesh, const vec3& corner) {
        return is_close(mesh.bounds().upper, corner, 0.05F) &&
               is_close(mesh.bounds().lower, -corner, 0.05F);
    };
    CHECK(reaches(xgfx::plane_mesh(), {0.5F, 0, 0.5F}) && reaches(xgfx::box_mesh(), vec3(0.5F)));
    CHECK(reaches(xgfx::sphere_mesh(), vec3(0.5F)) && reaches(xgfx::cylinder_mesh(), vec3(0.5F)));
    CHECK(reaches(xgfx::cube_sphere_mesh(), vec3(0.5F)));
    CHECK(reaches(xgfx::capsule_mesh(), {0.5F, 1, 0.5F}));

    const xgfx::SphereOptions sphere{.radius = 2, .segments = 8, .rings = 4};
    const xgfx::CubeSphereOptions cube_sphere{.radius = 2, .divisions = 2};
    const xgfx::CylinderOptions cylinder{.radius = 2, .height = 6, .segments = 8};
    const xgfx::CapsuleOptions capsule{.radius = 2, .height = 6, .segments = 8, .rings = 2};
    CHECK(reaches(xgfx::plane_mesh({2, 4}), {1, 0, 2}));
    CHECK(reaches(xgfx::box_mesh({2, 4, 6}), {1, 2, 3}));
    CHECK(reaches(xgfx::sphere_mesh(sphere), vec3(2)));
    CHECK(reaches(xgfx::cube_sphere_mesh(cube_sphere), vec3(2)));
    CHECK(reaches(xgfx::cylinder_mesh(cylinder), {2, 3, 2}));
    CHECK(reaches(xgfx::capsule_mesh(capsule), {2, 3, 2}));
}

CASE(a_model_finds_its_nodes) {
    xgfx::Model model;
    CHECK(model.nodes().empty() && model.bounds().empty());
    model = figure();
    CHECK(xgfx::Model(model).nodes().size() == 3 && model.meshes().size() == 1);
    CHECK(model.materials()[0].name == "cloth" && model.clips()[0].name() == "rise");
    CHECK(model.find("body") == 2U && !model.find("tail") && model.index_of("hips") == 1);
    CHECK(model.joint_of(1) == model.clips().skeleton().find("hips") && !model.joint_of(0));
    CHECK_CLOSE(model.rest_matrix(0).position(), vec3(5, 0, 0));
    CHECK_CLOSE(model.bounds().upper, vec3(1, 1, 0));
    CHECK(std::get<double>(model.nodes()[0].extras.at("fuel")) == 2.5);
    CHECK(std::get<std::string>(model.nodes()[0].extras.at("by")) == "Pup");
    CHECK_FAILS(not_found, model.index_of("tail"));
}

CASE(nodes_are_placed_relative_to_their_parents) {
    xgfx::Scene scene;
    const xgfx::Node cart = scene.add_empty();
    const xgfx::Node wheel = scene.add_empty(xgfx::Placement{
        .position = {0, 0, 1}, .rotation = turn_about_y(1), .scale = vec3(3), .parent = cart});
    xgfx::Scene moved(std::move(scene));
    scene = std::move(moved);
    CHECK(scene.parent(wheel) == cart && !scene.parent(cart));
    CHECK(scene.children(cart) == std::vector{wheel} && scene.transform(wheel).scale == vec3(3));

    scene.set_position(cart, {10, 0, 0});
    scene.set_rotation(cart, turn_about_y(pi / 2));
    scene.set_scale(cart, vec3(2));
    CHECK_CLOSE(scene.world_matrix(wheel).position(), vec3(12, 0, 0));
    scene.set_transform(cart, {{0, 5, 0}});
    CHECK_CLOSE(scene.world_matrix(wheel).position(), vec3(0, 5, 1));
    CHECK_THROWS(scene.set_parent(cart, wheel));
    scene.set_parent(wheel, {});
    CHECK_CLOSE(scene.world_matrix(wheel).position(), vec3(0, 0, 1));

    scene.set_parent(wheel, cart);
    scene.remove(cart);
    CHECK(!scene.contains(wheel));
    CHECK_FAILS(invalid_handle, scene.transform(wheel));
}

CASE(an_instance_plays_clips_and_carries_things) {
    xgfx::Scene scene(xgfx::SceneOptions{.thread_pool = std::make_shared<xcore::ThreadPool>(1)});
    const xgfx::Node hero = scene.add(figure(), {.position = {10, 0, 0}});
    const xgfx::Node sword = scene.add_empty({.parent = scene.joint(hero, "hips")});
    CHECK(scene.part(hero, "body") == scene.part(hero, 2));
    CHECK(scene.light(scene.part(hero, "lamp")).range == 3.0F);
    CHECK(scene.material_desc(scene.material(scene.part(hero, "body"))).color == green);

    scene.animux(hero).play("rise");
    scene.update(0.25F);
    CHECK_CLOSE(scene.world_matrix(sword).position(), vec3(10, 1, 0));
    const xgfx::AnimationFocus focus{
        .camera = {.position = {10, 0, 9}}, .max_aspect = 2, .distance = 50, .max_interval = 4};
    scene.update(0.25F, focus);
    const xgfx::Triangle posed = scene.triangles(hero).at(0);
    CHECK_CLOSE(posed[0] + posed[1] + posed[2], vec3(31, 7, 0), 0.01F);
}

CASE(an_instance_wears_the_meshes_of_another_model) {
    xgfx::Scene scene;
    const xgfx::Node hero = scene.add(figure());
    const xgfx::Node coat = scene.wear(hero, figure());
    scene.wear(hero, figure(), "body");
    CHECK(scene.triangles(hero).size() == 3);
    scene.remove(coat);
    CHECK(scene.triangles(hero).size() == 2);
}

CASE(a_ray_finds_what_is_visible_and_in_its_layers) {
    xgfx::Scene scene;
    const xgfx::Node hero = scene.add(figure());
    const xgfx::Node wall =
        scene.add(xgfx::box_mesh(vec3(4)), scene.add_material({}), {{0, 0, -5}});
    CHECK_CLOSE(scene.bounds(wall).lower, vec3(-2, -2, -7));
    CHECK_CLOSE(scene.bounds().upper, vec3(2, 2, 0));

    const xcore::Ray ray{{0.25F, 0.25F, 4}, {0, 0, -2}};
    const xgfx::SceneHit expected{.node = scene.part(hero, "body"),
                                  .instance = hero,
                                  .tile = 0,
                                  .distance = 2,
                                  .position = {0.25F, 0.25F, 0},
                                  .normal = {0, 0, 1}};
    const xgfx::SceneHit hit = scene.raycast(ray).value();
    CHECK(hit.node == expected.node && hit.instance == hero && hit.tile == expected.tile);
    CHECK_CLOSE(hit.distance, expected.distance);
    CHECK_CLOSE(hit.position, expected.position);
    CHECK_CLOSE(hit.normal, expected.normal);

    const xgfx::RaycastOptions past_the_hero{
        .max_distance = 9, .layers = xgfx::all_layers, .ignore = hero};
    CHECK(scene.raycast(ray, past_the_hero).value().node == wall && !scene.raycast(ray, {1}));
    const xgfx::Layers scenery = 2;
    scene.set_layers(wall, scenery);
    CHECK(scene.raycast(ray, {.layers = scenery}).value().node == wall);
    scene.set_visible(hero, false);
    CHECK(!scene.visible(hero) && scene.visible(expected.node));
    CHECK(scene.raycast(ray).value().node == wall);
}

CASE(tiles_are_restyled_hidden_and_swapped) {
    xgfx::Scene scene;
    const xgfx::Material wood = scene.add_material({.name = "wood"});
    const xgfx::Material iron = scene.add_material({.name = "iron"});
    const xgfx::Node door = scene.add(xgfx::Mesh({.tiles = {triangle(), triangle(2)}}), wood);
    scene.set_tile_material(door, 1, iron);
    CHECK(scene.material(door) == wood && scene.material(door, 1) == iron);
    CHECK_THROWS(scene.remove_material(wood));
    scene.set_material(door, iron);
    scene.remove_material(wood);
    CHECK_FAILS(invalid_handle, scene.material_desc(wood));

    const xgfx::Mesh spares({.tiles = {triangle(3), triangle(4)}});
    const auto covers = [&scene](float x) { return scene.raycast({{x, 0.1F, 1}}).has_value(); };
    scene.set_tile_visible(door, 1, false);
    CHECK(scene.triangles(door).size() == 1 && !covers(1.5F));
    scene.swap_tile(door, 0, spares);
    CHECK(covers(2.5F) && !covers(3.5F));
    scene.swap_tile(door, 0, spares, 1);
    CHECK(covers(3.5F));

    scene.set_tint(door, red);
    scene.set_opacity(door, 0.5F);
    CHECK_CLOSE(scene.tint(door), glm::vec4(1, 0, 0, 0.5F));
}

CASE(a_material_is_kept_as_it_was_described) {
    const xgfx::TextureSlot map{.image = image_of(white),
                                .sampler = {},
                                .uv_set = 1,
                                .uv_transform = glm::mat3(1),
                                .dynamic_image = {},
                                .view_target = {}};
    const xgfx::MaterialDesc desc{.color = red,
                                  .color_map = map,
                                  .emissive = vec3(0.5F),
                                  .emissive_map = map,
                                  .shading = xgfx::Shading::toon,
                                  .alpha_mode = xgfx::AlphaMode::cutout,
                                  .alpha_cutoff = 0.25F,
                                  .double_sided = true,
                                  .name = "everything",
                                  .metallic = 0.75F,
                                  .roughness = 0.5F,
                                  .metallic_roughness_map = map,
                                  .occlusion_map = map,
                                  .occlusion_strength = 0.5F,
                                  .normal_map = map,
                                  .normal_scale = 2.0F,
                                  .baked_light_map = map,
                                  .toon_bands = 3,
                                  .outline = xgfx::Outline{.width = 0.125F, .color = vec3(0)},
                                  .self_overlap = xgfx::SelfOverlap::nearest,
                                  .sort_offset = 1.0F,
                                  .surface_function = {}};
    xgfx::Scene scene;
    const xgfx::Material material = scene.add_material({});
    const xgfx::MaterialDesc plain = scene.material_desc(material);
    CHECK(plain.color == white && plain.shading == xgfx::Shading::lit && !plain.double_sided);
    CHECK(plain.alpha_mode == xgfx::AlphaMode::opaque && plain.metallic == 0.0F);

    scene.set_material_desc(material, desc);
    const xgfx::MaterialDesc kept = scene.material_desc(material);
    CHECK(kept.name == "everything" && kept.normal_map.uv_set == 1 && kept.toon_bands == 3);
    CHECK(kept.outline.width == 0.125F && kept.metallic == 0.75F);
}

CASE(lights_and_the_environment_are_kept_as_they_were_described) {
    xgfx::Scene scene;
    const xgfx::Node lamp = scene.add_light({});
    CHECK(scene.light(lamp).kind == xgfx::LightKind::point);
    scene.set_light(lamp, xgfx::LightDesc{.kind = xgfx::LightKind::spot,
                                          .color = {1, 0, 0},
                                          .intensity = 2,
                                          .range = 5,
                                          .inner_angle = 0.25F,
                                          .outer_angle = 0.5F});
    CHECK(scene.light(lamp).kind == xgfx::LightKind::spot && scene.light(lamp).range == 5.0F);
    CHECK_THROWS(scene.light(scene.add_empty()));

    CHECK(scene.environment().sun.shadows && !scene.environment().tone_curve);
    CHECK(!scene.environment().sky && !scene.environment().fog);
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
    CHECK(scene.environment().sun.intensity == 2.0F &&
          scene.environment().fog.value().end == 20.0F);
}

CASE(a_dynamic_mesh_changes_in_every_node_that_has_it) {
    xgfx::Scene scene;
    const xgfx::Material material = scene.add_material({});
    const xgfx::DynamicMesh flag = scene.add_dynamic_mesh(triangle());
    const xgfx::Node first = scene.add(flag, material);
    const xgfx::Node second = scene.add(flag, material, {{10, 0, 0}});
    scene.set_dynamic_mesh(flag, triangle(3));
    CHECK_CLOSE(scene.bounds(first).upper, vec3(3, 3, 0));
    CHECK_CLOSE(scene.bounds(second).upper, vec3(13, 3, 0));
    CHECK_THROWS(scene.remove_dynamic_mesh(flag));

    const xgfx::DynamicMesh unused = scene.add_dynamic_mesh();
    scene.remove_dynamic_mesh(unused);
    CHECK_FAILS(invalid_handle, scene.add(unused, material));
}
