#include "support/random_geometry.hpp"
#include "xgfx/render/studio.hpp"

using namespace xgfx;
using test::Studio;

namespace {

std::vector<Node> add_grid(Scene& scene, int count) {
    const Mesh mesh = box_mesh(glm::vec3(0.05F));
    const Material material = scene.add_material({});
    std::vector<Node> nodes(count);
    for (int index = 0; index < count; ++index) {
        nodes[index] =
            scene.add(mesh, material,
                      {.position = glm::vec3(glm::ivec3(index % 50, index / 50, 0)) * 0.1F - 2.5F});
    }
    return nodes;
}

}  // namespace

TEST_CASE_METHOD(Studio, "Nodes that share a mesh and a material are one draw, skinned ones too") {
    const Model puppet(test::puppet());
    add_grid(scene, 2000);
    for (int index = 0; index < 300; ++index) {
        scene.animux(scene.add(puppet, {.scale = glm::vec3(0.1F)}))
            .play("Reach", {.time = static_cast<float>(index) / 300.0F});
    }
    scene.update(0.0F);
    renderer.draw(scene, camera);
    CHECK(renderer.stats().objects_drawn == 2900);
    CHECK(renderer.stats().triangles == 2900 * 12);
    const std::size_t tone_map = is_hdr() ? 1 : 0;  // One draw of one triangle.
    CHECK(window.device().stats().triangles ==
          2900 * 12 + renderer.stats().shadow_triangles + tone_map);
    if (window.device().caps().is_native(mingl::Feature::instancing)) {
        CHECK(renderer.stats().draw_calls == 3);
        const std::size_t casting = caps().is_native(mingl::Feature::multi_draw) ? 2 : 3;
        CHECK(renderer.stats().shadow_draw_calls == casting);
        CHECK(window.device().stats().draw_calls == 3 + casting + tone_map);
    }
}

TEST_CASE_METHOD(Studio,
                 "Moved nodes are culled where they now are, also after they have come to rest") {
    const std::vector<Node> nodes = add_grid(scene, 600);
    const auto drawn_after = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            scene.update(0.01F);
        }
        renderer.draw(scene, camera);
        return renderer.stats().objects_drawn;
    };
    CHECK(drawn_after(1) == 600);
    for (std::size_t index = 0; index < 500; ++index) {
        scene.set_position(nodes[index], {100, 0, 0});
    }
    CHECK(drawn_after(0) == 100);
    CHECK(drawn_after(200) == 100);
    scene.set_position(nodes[0], {3, 3, 0});
    CHECK(drawn_after(1) == 101);
    camera.position.x = 100.0F;
    CHECK(drawn_after(1) == 499);
}

TEST_CASE_METHOD(Studio, "A character that animates out of its rest box stays visible") {
    const Node hero = scene.add(Model(test::puppet()), {.position = {-10, -1, 0}});
    CHECK(color_at(0, 0).a == 0.0F);
    CHECK(renderer.stats().objects_drawn == 0);
    scene.animux(hero).play("Reach", {.mode = xanim::PlayMode::hold});
    scene.update(1.0F);
    CHECK(color_at(0, 0).a == 1.0F);
    CHECK(color_at(0, 2).a == 1.0F);
}

TEST_CASE_METHOD(Studio,
                 "Mirrored and unevenly scaled instances look like their triangles drawn plainly") {
    test::Random random(GENERATE(1, 2));
    Tile ball = sphere_mesh({.radius = 0.6F, .segments = 6, .rings = 4}).tiles().front();
    ball.normals.clear();
    const Mesh mesh({{ball}});
    const Material material = scene.add_material({});
    const Node group =
        scene.add_empty({.rotation = random.rotation(), .scale = {1.3F, -0.8F, 1.0F}});
    for (int index = 0; index < 60; ++index) {
        const xcore::Transform place = test::random_transform(random);
        scene.add(mesh, material, {place.position, place.rotation, place.scale, group});
    }
    // Their bounds differ, and so would the texels of their shadow maps.
    Scene plain = test::frozen(scene.triangles(group));
    for (Scene* each : {&scene, &plain}) {
        each->set_environment({.sun = {.shadows = false}, .background = glm::vec4(0.0F)});
    }
    const test::Comparison result = test::compare(picture(), picture_of(plain));
    CHECK(result.covered > 3000);
    CHECK(result.overlap > 0.998);
    CHECK(result.mean_error < 0.5);
}

TEST_CASE_METHOD(Studio, "A mirrored node without a parent shows its outside") {
    const Mesh mesh = box_mesh();
    const Material material = scene.add_material({});
    scene.add(mesh, material);
    scene.add(mesh, material, {.position = {2, 0, 0}, .scale = {-1, 1, 1}});
    scene.add(Mesh({{test::card()}}), scene.add_material({.color = {1, 0, 0, 1}}),
              {.position = {2, 0, 0}});
    CHECK(color_at(2, 0) == color_at(0, 0));
}

TEST_CASE_METHOD(Studio,
                 "Five kilometres from the origin a small thing looks as it does at the origin") {
    const Node ball = scene.add(sphere_mesh({.radius = 0.01F}), scene.add_material({}));
    camera = {.position = {0, 0, 0.03125F}, .near_plane = 0.001F};
    const mingl::Image at_origin = picture();
    scene.set_position(ball, {5000, 0, 5000});
    camera.position += glm::vec3(5000, 0, 5000);
    CHECK(test::compare(at_origin, picture()).overlap > 0.999);
}

TEST_CASE_METHOD(Studio, "Still nodes are not sent again, and a steady frame allocates nothing") {
    const std::vector<Node> nodes = add_grid(scene, 2000);
    scene.animux(scene.add(Model(test::puppet()), {.scale = glm::vec3(0.1F)})).play("Reach");
    scene.add(box_mesh(), scene.add_material({.alpha_mode = AlphaMode::blended}));
    const auto frame = [&] {
        scene.set_position(nodes[7], {1, 1, 1});
        scene.update(0.01F);
        renderer.draw(scene, camera);
    };
    for (int warming = 0; warming < 5; ++warming) {
        frame();
    }
    const std::uint64_t sent = window.device().stats().uploaded_bytes;
    CHECK(test::count_allocations(frame) == 0);
    CHECK(window.device().stats().uploaded_bytes - sent < nodes.size() * sizeof(xcore::Affine) / 2);
}

TEST_CASE_METHOD(Studio, "Dropping an asset frees its GPU copies") {
    const auto add_and_draw = [&] {
        const Material material =
            scene.add_material({.color_map = {test::image_of({1, 1}, {0xFFFFFFFF})}});
        const Node node = scene.add(box_mesh(), material);
        renderer.draw(scene, camera);
        const std::size_t with_asset = window.device().stats().objects;
        scene.remove(node);
        scene.remove_material(material);
        renderer.draw(scene, camera);
        return std::pair(with_asset, window.device().stats().objects);
    };
    const auto first = add_and_draw();
    CHECK(first.second + 4 < first.first);
    CHECK(add_and_draw() == first);
}
