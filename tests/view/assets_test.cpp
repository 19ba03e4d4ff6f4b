#include <mingl/image_files.hpp>
#include <xcore/geometry/height_field.hpp>
#include <xgfx/cooked_model.hpp>

#include "support/drawing.hpp"
#include "view/shown_world.hpp"

#include <thread>

using namespace xworld;
using test::is_near;
using test::ShownWorld;

namespace {

xcore::Bytes cooked_box(float size) {
    return xgfx::cook_model(
        xgfx::Model({.nodes = {{.mesh = 0}}, .meshes = {test::box_desc(size)}}));
}

}  // namespace

TEST_CASE_METHOD(ShownWorld,
                 "a model's file is shown, replaced when it changes, and freed when unused") {
    folder.write("crate.xmodel", cooked_box(2.0F));
    const Object crate = objects.spawn(Model{"crate.xmodel"});
    view.wait();
    CHECK(is_near(scene.bounds().upper, glm::vec3(1.0F)));

    const std::weak_ptr<const void> old_mesh =
        world.assets.load<xgfx::Model>("crate.xmodel")->meshes().front().identity();
    folder.write("crate.xmodel", xgfx::cook_model(test::puppet()));
    world.assets.reload();
    frame();
    CHECK(is_near(scene.bounds().upper, glm::vec3(0.5F)));
    // The assets free it on another thread.
    for (int round = 0; round < 10'000 && !old_mesh.expired(); ++round) {
        frame();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    CHECK(old_mesh.expired());

    const std::weak_ptr<const xgfx::Model> model =
        world.assets.load<xgfx::Model>("crate.xmodel").share();
    const long users = model.use_count();
    objects.kill(crate);
    frame();
    CHECK(model.use_count() == users - 1);
    CHECK(model.use_count() == 1);  // The assets keep it for a few seconds.
    CHECK(log.text().empty());
}

TEST_CASE_METHOD(ShownWorld,
                 "a missing model or image gives one warning and a magenta placeholder") {
    const Object ghost = objects.spawn(Model{.asset = "ghost.xmodel", .node = 7, .variant = "red"});
    objects.spawn(Model{"ghost.xmodel"});
    const Object wall = objects.spawn(Primitive{.image = "bricks.png"});
    view.wait();
    frame();
    const xgfx::Node box = scene.part(view.instance(ghost), std::size_t{0});
    CHECK(scene.material_desc(scene.material(box)).color == glm::vec4(1, 0, 1, 1));
    const auto wall_image = [&] {
        return scene.material_desc(scene.material(part_of(wall))).color_map.image;
    };
    CHECK(wall_image().pixel({0, 0}) == glm::vec4(1, 0, 1, 1));
    CHECK(warnings() == 2);

    folder.write("bricks.png", mingl::encode_png(test::image_of({1, 1}, {0x00FF00FF})));
    world.assets.reload();
    frame();
    CHECK(wall_image().pixel({0, 0}) == glm::vec4(0, 1, 0, 1));
}

TEST_CASE_METHOD(ShownWorld,
                 "a model's node is one mesh at the object, in the variant's material") {
    xgfx::MeshDesc mesh = test::box_desc(1.0F, 0);
    mesh.tiles[0].variant_materials = {1};
    view.add_model("kit",
                   xgfx::Model({.nodes = {{.mesh = 0}, {.transform = {{9, 9, 9}}, .mesh = 0}},
                                .meshes = {mesh},
                                .materials = {{.name = "clean"}, {.name = "mossy"}},
                                .variants = {"old"}}));
    const Object first = objects.spawn(Model{"kit", 1});
    const Object second = objects.spawn(Model{"kit", 0});
    const Object aged = objects.spawn(Model{"kit", 1, "old"});
    frame();
    CHECK(is_near(scene.bounds().upper, glm::vec3(0.5F)));
    CHECK(scene.children(part_of(first)).empty());
    CHECK(scene.material(part_of(first)) == scene.material(part_of(second)));
    CHECK(scene.material_desc(scene.material(part_of(aged))).name == "mossy");
    CHECK(log.text().empty());

    objects.get<Model>(first).node = 2;
    objects.get<Model>(aged).variant = "odl";
    frame();
    objects.get<Model>(aged).tint.r = 0.5F;
    frame();
    CHECK(warnings() == 2);
    CHECK(scene.material_desc(scene.material(part_of(aged))).name == "clean");
}

TEST_CASE("arrivals are spread over frames, and a newcomer does not wait behind them") {
    ShownWorld shown({.arrivals_per_frame = 10});
    shown.frame();
    std::vector<Object> crates(35);
    std::ranges::generate(crates, [&] { return shown.objects.spawn(Primitive{}); });
    shown.frame();
    CHECK(shown.view.waiting() == 25);
    const Object bullet = shown.objects.spawn(Primitive{});
    shown.frame();
    CHECK(shown.view.waiting() == 16);
    CHECK(shown.part_of(bullet));
    shown.objects.kill(crates.back());
    shown.view.wait();
    CHECK(shown.view.waiting() == 0);
    CHECK(shown.part_of(crates[33]));
    CHECK(test::error_from([&] { const View view(shown.world, {.arrivals_per_frame = 0}); }).code ==
          xcore::ErrorCode::invalid_argument);
}

TEST_CASE_METHOD(ShownWorld, "a terrain is drawn where it is solid, and follows its object") {
    world.assets.put("hill", xcore::HeightField({2, 2}, {0.0F, 0.0F, 0.0F, 1.0F}));
    const Object land = objects.spawn(
        Transform{},
        Terrain{.heightmap = "hill", .scale = {4, 2, 4}, .layers = {{}, {.lowest = 1.0F}}});
    view.wait();
    CHECK(is_near(scene.bounds().upper, {4, 2, 4}));
    objects.get<Transform>(land).position.y = 10.0F;
    tick();
    frame();
    const auto hit = scene.raycast({{2, 50, 2}, {0, -1, 0}}).value_or(xgfx::SceneHit());
    CHECK(is_near(hit.position, {2, 11, 2}));
    CHECK(view.object_of(hit.node) == land);
    CHECK(log.text().empty());
}
