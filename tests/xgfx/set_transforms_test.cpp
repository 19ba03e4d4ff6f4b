#include <xgfx/terrain.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xgfx/test_models.hpp"

using namespace xgfx;

namespace {

struct Swarm {
    Swarm() {
        for (int index = 0; index < 600; ++index) {
            nodes.push_back(scene.add(mesh, material));
        }
        scene.update(0.0F);
        shake();
    }

    /// Makes up new transforms that do not mirror.
    void shake() {
        transforms.clear();
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            transforms.push_back(
                {random.vector(-50, 50), random.rotation(), random.vector(0.5F, 2.0F)});
        }
    }

    /// Compares a node with plain glm: its matrix, its box, and that its triangles face outwards.
    void require_at(Node node, const glm::mat4& world, const Mesh& shape) {
        REQUIRE(test::difference(scene.world_matrix(node), world) < 1e-3F);
        const xcore::Aabb box = transform_box(xcore::to_affine(world), shape.bounds());
        REQUIRE(glm::distance(scene.bounds(node).lower, box.lower) < 1e-3F);
        REQUIRE(glm::distance(scene.bounds(node).upper, box.upper) < 1e-3F);
        const auto [a, b, c] = scene.triangles(node).front();
        REQUIRE(glm::dot(glm::cross(b - a, c - a), a - glm::vec3(world[3])) > 0.0F);
    }

    void move_and_compare() {
        scene.set_transforms(nodes, transforms);
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            require_at(nodes[index], test::reference_matrix(transforms[index]), mesh);
        }
    }

    test::Random random{1};
    Scene scene;
    Mesh mesh = box_mesh({1, 2, 3});
    Material material = scene.add_material({});
    std::vector<Node> nodes;
    std::vector<xcore::Transform> transforms;
};

}  // namespace

TEST_CASE("Many nodes go where their transforms say, in any order and on every SIMD target") {
    test::for_each_simd_target([] {
        Swarm swarm;
        // With these three ahead of them, the others do not start on a whole vector of boxes.
        swarm.scene.set_transforms(std::span(swarm.nodes).last(3),
                                   std::span(swarm.transforms).last(3));
        swarm.scene.update(0.0F);
        swarm.move_and_compare();
        swarm.shake();
        swarm.transforms[70].scale.y *= -1.0F;
        for (std::size_t index = 128; index < 192; ++index) {
            swarm.transforms[index].scale.z *= -1.0F;
        }
        swarm.move_and_compare();
        swarm.shake();
        swarm.move_and_compare();
        std::ranges::reverse(swarm.nodes);
        swarm.move_and_compare();
    });
}

TEST_CASE_METHOD(Swarm,
                 "Hidden nodes, children and other meshes among many copies keep their ways") {
    scene.remove(nodes[200]);
    const Mesh large = box_mesh(glm::vec3(9.0F));
    nodes[200] = scene.add(large, material);
    scene.set_visible(nodes[300], false);
    scene.set_parent(nodes[10], nodes[500]);
    for (int frame = 0; frame < 3; ++frame) {
        shake();
        scene.set_transforms(nodes, transforms);
        scene.update(0.0F);
    }
    require_at(nodes[200], test::reference_matrix(transforms[200]), large);
    CHECK(scene.bounds(nodes[300]).empty());
    require_at(nodes[10],
               test::reference_matrix(transforms[500]) * test::reference_matrix(transforms[10]),
               mesh);
}

TEST_CASE("Among many transforms a joint's is held, and the last of a repeated node's counts") {
    Scene scene;
    const Node hero = scene.add(Model(test::puppet()));
    scene.animux(hero).play("Reach");
    const std::array nodes{hero, scene.part(hero, "Arm"), hero};
    const std::array<xcore::Transform, 3> transforms{{{{7, 7, 7}}, {{-3, 0, 0}}, {{100, 0, 0}}}};
    scene.set_transforms(nodes, transforms);
    scene.update(0.5F);
    CHECK_NEAR(scene.world_matrix(scene.part(hero, "Hat")).position(), glm::vec3(97, 3, 0), 1e-4F);
}

TEST_CASE_METHOD(Swarm, "One bad pair among many is refused by its index, and no node moves") {
    nodes.pop_back();
    CHECK_ERROR(scene.set_transforms(nodes, transforms), invalid_argument,
                "600 transforms for 599 nodes");
    const std::size_t index = GENERATE(0, 301, 598);
    const std::string place = xcore::concat("at index ", index, ": ");
    const auto set_with = [&](Node node, const xcore::Transform& transform) {
        nodes[index] = node;
        transforms[index] = transform;
        scene.set_transforms(nodes, std::span(transforms).first(nodes.size()));
    };

    const Node good = nodes[index];
    test::for_each_simd_target([&] {
        for (const xcore::Transform& bad : {xcore::Transform{.position = {NAN, 0, 0}},
                                            {.position = {0, 0, -INFINITY}},
                                            {.rotation = glm::quat(0, 0, 0, 0)},
                                            {.rotation = glm::quat(INFINITY, 0, 0, 0)},
                                            {.scale = {1, NAN, 1}},
                                            {.scale = {1, 1, INFINITY}}}) {
            CHECK_ERROR(set_with(good, bad), invalid_argument, place + "a node's transform");
        }
    });
    const Node gone = scene.add_empty();
    scene.remove(gone);
    CHECK_ERROR(set_with(gone, {}), invalid_handle, place);
    CHECK_ERROR(set_with({}, {}), invalid_handle, "null");

    const Node hero = scene.add(Model(test::puppet()));
    const Node arm = scene.part(hero, "Arm");
    scene.animux(hero) = xanim::Animux(xanim::ClipSet(xanim::Skeleton({{.name = "Other"}})));
    CHECK_ERROR(set_with(arm, {}), invalid_argument, "another skeleton");
    scene.remove(hero);

    const Node ground = scene.add(
        Terrain(std::make_shared<xcore::HeightField>(glm::ivec2(2), std::vector<float>(4))));
    CHECK_ERROR(set_with(ground, {}), invalid_argument, place + "a terrain cannot be moved");
    scene.remove(ground);

    CHECK(scene.bounds().lower == mesh.bounds().lower);
    CHECK(scene.bounds().upper == mesh.bounds().upper);
}

TEST_CASE_METHOD(Swarm, "Moving many nodes again allocates nothing, and so does moving none") {
    const auto frame = [&] {
        scene.set_transforms(nodes, transforms);
        scene.set_transforms({}, {});
        scene.update(0.01F);
    };
    frame();
    CHECK(test::count_allocations(frame) == 0);
}
