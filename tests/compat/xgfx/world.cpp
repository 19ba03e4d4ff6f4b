// Cameras, terrain and lightmaps. None of it needs a context.

#include <xcore/xcore.hpp>
#include <xgfx/xgfx.hpp>

#include "compat/check.hpp"
#include "compat/pictures.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

using namespace compat;
using glm::vec2;
using glm::vec3;

namespace {

// Level ground at a height of 2 m, from 0 to 16 m along X and Z.
std::shared_ptr<xcore::HeightField> plateau() {
    return std::make_shared<xcore::HeightField>(glm::ivec2(17), std::vector(289, 2.0F));
}

// Follows hard, level and 10 m behind its target.
xgfx::CameraRigOptions stiff_rig() {
    return {.pitch = {0, -0.5F, 0.5F},
            .zoom = {10},
            .target_offset = {0, 1, 0},
            .tracking_lag = 0,
            .turning_lag = 0,
            .zoom_lag = 0,
            .return_lag = 0};
}

}  // namespace

TEST_CASE("A camera looks down its -Z") {
    xgfx::Camera camera{.position = {0, 0, 5}, .field_of_view = pi / 2, .height = 4};
    CHECK_CLOSE(camera.pixel_of({5, 5, 0}, {200, 100}).value(), vec2(150, 0), 0.01F);
    CHECK_CLOSE(camera.ray({100, 50}, {200, 100}).direction, vec3(0, 0, -1));
    CHECK(!camera.pixel_of({0, 0, 9}, {200, 100}));

    camera.projection = xgfx::Projection::orthographic;
    CHECK_CLOSE(camera.pixel_of({0, -2, 0}, {200, 100}).value(), vec2(100, 100), 0.01F);
}

TEST_CASE("Framing shows all of a box") {
    const xcore::Aabb box{vec3(10), vec3(12)};
    const vec2 corner = xgfx::Camera::framing(box).pixel_of(box.upper, {100, 100}).value();
    CHECK(glm::clamp(corner, 0.0F, 100.0F) == corner);
}

TEST_CASE("A rig follows, turns and zooms") {
    xgfx::CameraRig rig(stiff_rig());
    CHECK_CLOSE(rig.update({3, 0, 0}, 1).position, vec3(3, 1, 10));
    rig.turn(pi / 2, 9);
    CHECK_CLOSE(vec2(rig.yaw(), rig.pitch()), vec2(pi / 2, 0.5F));
    rig.set_pitch(0);
    rig.zoom_by(0.5F);
    rig.update(vec3(0), 1);
    CHECK_CLOSE(rig.camera().position, vec3(5, 1, 0));
    CHECK_CLOSE(rig.ground_direction({0, 1}), vec3(-1, 0, 0));

    rig.set_yaw(0);
    rig.set_zoom(8);
    rig.switch_target(2);
    CHECK((rig.update({20, 0, 0}, 1).position.x < 19 && rig.zoom() == 8.0F));
    CHECK_CLOSE(rig.update({20, 0, 0}, 2).position, vec3(20, 1, 8));
}

TEST_CASE("A rig shakes and keeps clear of obstacles") {
    xgfx::CameraRig rig(stiff_rig());
    const vec3 steady = rig.update(vec3(0), 1).position;
    rig.shake({.speed = 10, .magnitude = 0.5F, .damping = 5});
    const float swing = glm::distance(rig.update(vec3(0), 0.03F).position, steady);
    CHECK((swing > 0 && swing <= 0.5F));
    CHECK_CLOSE(rig.update(vec3(0), 60).position, steady);

    const auto wall = [](const xcore::Ray& /*ray*/, float /*radius*/, float distance) {
        return std::min(distance, 4.0F);
    };
    rig.set_obstacles(wall);
    CHECK(rig.update(vec3(0), 1).position.z < 4.5F);
}

TEST_CASE("A rig has presets") {
    xgfx::CameraRig rig;
    rig.set_options(xgfx::CameraRigOptions::isometric());
    rig.turn(1, 1);
    CHECK(rig.update(vec3(0), 1).projection == xgfx::Projection::orthographic);
    CHECK_CLOSE(rig.pitch(), glm::radians(30.0F));
    rig.set_options(xgfx::CameraRigOptions::locked_perspective());
    CHECK_CLOSE(rig.pitch(), glm::radians(50.0F));
    rig.set_options(xgfx::CameraRigOptions::over_the_shoulder());
    rig.turn(0, 9);
    CHECK_CLOSE(rig.pitch(), glm::radians(80.0F));
}

TEST_CASE("What hides the subject fades") {
    xgfx::Scene scene;
    const xgfx::Material material = scene.add_material({});
    const xgfx::Node hero = scene.add(xgfx::box_mesh(), material, {{0, 0, -10}});
    const xgfx::Node wall = scene.add(xgfx::box_mesh({9, 9, 1}), material, {{0, 0, -5}});
    xgfx::OccluderFader fader({.opacity = 0.25F, .seconds = 1});
    fader.update(scene, {}, hero, 2);
    CHECK_CLOSE(scene.tint(wall).a, 0.25F);
    fader.update(scene, {}, {}, 2);
    CHECK_CLOSE(scene.tint(wall).a, 1.0F);
}

TEST_CASE("Heightmaps give their numbers as stored") {
    const test::TempFolder folder;
    const mingl::Image image = image_of(red);
    const xcore::HeightFieldOptions doubled{.height_scale = 2};
    mingl::save_png(image, folder.path() / "map.png");
    CHECK(xgfx::to_height_field(image).heights()[0] == 255.0F);
    CHECK(xgfx::to_height_field(image, doubled).heights()[0] == 510.0F);
    CHECK(xgfx::load_heightmap(folder.path() / "map.png", doubled).heights()[0] == 510.0F);

    xcore::Bytes raw(8, std::byte{0xFF});
    raw[1] = std::byte{0};
    xcore::write_file(folder.path() / "map.raw", raw);
    const xgfx::RawHeightmap layout{
        .size = {2, 2}, .byte_order = std::endian::big, .is_signed = true};
    CHECK(xgfx::load_heightmap(folder.path() / "map.raw").heights()[0] == 255.0F);
    CHECK(xgfx::load_raw_heightmap(folder.path() / "map.raw", layout).heights()[0] == -256.0F);
    CHECK(xgfx::load_raw_heightmap(folder.path() / "map.raw", layout, doubled).heights()[1] ==
          -2.0F);
    CHECK_REFUSED(xgfx::load_raw_heightmap(folder.path() / "map.raw", {.size = {3, 3}}));
}

TEST_CASE("Terrain is painted in layers") {
    const xgfx::TerrainLayer grass{.color_map = image_of(green), .repeat = 2};
    xgfx::Terrain terrain(plateau(), {.layers = {grass, grass, grass},
                                      .height_blend = 0.5F,
                                      .blend_map_size = glm::ivec2(17),
                                      .tile_size = 8});
    const auto has_weights = [&terrain](vec2 point, vec2 expected) {
        return is_close(vec2(terrain.weights_at(point).value()), expected, 0.02F);
    };
    terrain.fill(1, {.lowest = 0, .highest = 9});
    terrain.fill(2, [](const vec3& position, const vec3& normal) {
        return position.x > 8 ? normal.y : 0.0F;
    });
    CHECK((has_weights({2, 2}, {1, 0}) && has_weights({14, 2}, {1, 1})));
    terrain.paint(0, {14, 2}, 3, 1);
    CHECK((has_weights({14, 2}, {0, 0}) && has_weights({14, 14}, {1, 1})));
    CHECK(!terrain.weights_at({-1, 0}));

    terrain.set_blend_map(image_of({0, 1, 0, 0}, {4, 4}, mingl::PixelFormat::rgba8));
    CHECK(has_weights({2, 2}, {0, 1}));
    CHECK_REFUSED(terrain.paint(3, {0, 0}, 1, 1));
}

TEST_CASE("Terrain stays where its field is") {
    const auto field = plateau();
    const xgfx::Terrain terrain(field);
    xgfx::Scene scene;
    const xgfx::Node ground = scene.add(terrain);
    CHECK_CLOSE(scene.raycast({{4, 9, 5}, {0, -1, 0}}).value().position, vec3(4, 2, 5));
    CHECK_REFUSED(scene.set_position(ground, vec3(1)));

    const xgfx::Camera camera = xgfx::Camera::framing(field->bounds());
    CHECK(!terrain.tiles(camera, {64, 64}).empty());
}

TEST_CASE("Plants are scattered on the ground") {
    xgfx::Scene scene;
    const auto add = [](xgfx::Scene& into, const xgfx::Placement& placement) {
        return into.add_empty(placement);
    };
    xgfx::Scatter scatter(scene, plateau(),
                          {.add = add,
                           .density = 0.5F,
                           .density_map = image_of(white),
                           .full_distance = 20,
                           .max_distance = 40});
    scatter.update(scene, {8, 2, 8});
    const std::vector<xgfx::Node> plants = scene.children(scatter.root());
    CHECK((plants.size() > 64 && plants.size() < 256));  // About 128.
    CHECK_CLOSE(scene.world_matrix(plants[0]).position().y, 2.0F);
}

TEST_CASE("A blocker stops light") {
    xgfx::Lightmap map({.size = {8, 4}, .cell_size = 2, .origin = {-1, -1}, .ambient = vec3(0)});
    CHECK((map.world_lower() == vec2(-1) && map.world_upper() == vec2(15, 7)));
    map.set_blockers(map.cells_in({7, -1}, {9, 7}));
    CHECK(!map.line_of_sight({2, 2}, {14, 2}));

    const auto torch = map.add_light({.position = {2, 2}, .radius = 30, .color = {1, 0, 0}});
    map.update();
    CHECK((map.light_at({4, 2}).value().r > 0.1F && map.light_at({12, 2}) == vec3(0)));
    map.set_position(torch, {14, 2});
    map.update();
    CHECK(map.light_at({12, 2}).value().r > 0.1F);
}

TEST_CASE("A lightmap tells which texels changed") {
    xgfx::Lightmap map;
    map.update();
    const std::uint64_t revision = map.revision();
    map.set_ambient(vec3(1));
    map.update();
    CHECK(map.revision() > revision);
    CHECK((!map.changes_since(revision).empty() && map.changes_since(map.revision()).empty()));
    CHECK(map.texels().size() == 4 * xcore::GridRect{{0, 0}, map.options().size}.area());
    CHECK((map.texels()[0] == std::byte{128} && map.texels()[3] == std::byte{255}));
}

TEST_CASE("Viewers lift the fog of war") {
    const auto map = std::make_shared<xgfx::Lightmap>(
        xgfx::LightmapOptions{.size = {32, 4}, .fog_of_war = true});
    const auto scout = map->add_viewer({.position = {2, 2}, .radius = 3});
    map->update();
    map->set_position(scout, {16, 2});
    map->set_remembered({{28, 0}, {32, 4}});
    map->set_remembered({{30, 0}, {32, 4}}, false);

    xgfx::Scene scene;
    const xgfx::Node orc = scene.add(xgfx::box_mesh(), scene.add_material({}), {{2, 0, 2}});
    scene.set_lightmap(map);
    scene.set_hidden_in_fog(orc, true);
    scene.update(0);
    CHECK(scene.bounds().empty());
    CHECK((map->sight_at({16, 2}) == xgfx::Sight::visible && map->is_visible({16, 2})));
    CHECK(map->sight_at({2, 2}) == xgfx::Sight::remembered);
    CHECK(map->sight_at({29, 2}) == xgfx::Sight::remembered);
    CHECK(map->sight_at({31, 2}) == xgfx::Sight::unseen);
    map->remove(scout);
    scene.update(0);
    CHECK(!map->is_visible({16, 2}));
}
