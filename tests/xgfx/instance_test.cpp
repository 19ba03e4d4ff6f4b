#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xgfx/test_models.hpp"

using namespace xgfx;

namespace {

// The puppet at (100, 0, 0), half way through its reach: its arm is at (105, 1, 0).
struct Reaching {
    Reaching() {
        scene.animux(hero).play("Reach");
        scene.update(0.5F);
    }

    [[nodiscard]] glm::vec3 place_of(std::string_view name) {
        return scene.world_matrix(scene.part(hero, name)).position();
    }
    [[nodiscard]] glm::vec3 center_of(std::string_view name) {
        return test::box_round(scene.triangles(scene.part(hero, name))).center();
    }
    [[nodiscard]] std::size_t boxes() const { return scene.triangles(hero).size() / 12; }

    Scene scene;
    Node hero = scene.add(Model(test::puppet()), {.position = {100, 0, 0}});
};

}  // namespace

TEST_CASE_METHOD(Reaching,
                 "A hat on a bone and a skin under a moved node get the hierarchy exactly once") {
    CHECK_NEAR(center_of("Body"), glm::vec3(105, 1, 0), 1e-4F);
    CHECK_NEAR(place_of("Arm"), glm::vec3(105, 1, 0), 1e-4F);
    CHECK_NEAR(place_of("Hat"), glm::vec3(105, 3, 0), 1e-4F);
    CHECK_NEAR(center_of("Feather"), glm::vec3(105, 4, 0), 1e-4F);
    CHECK_NEAR(place_of("Spawn"), glm::vec3(105, 0, 2), 1e-4F);
}

TEST_CASE_METHOD(Reaching,
                 "Hiding a part hides what is below it in the model, in that instance alone") {
    const Node twin = scene.add(Model(test::puppet()));
    scene.set_visible(scene.part(hero, "Hat"), false);
    CHECK(boxes() == 1);
    CHECK(scene.triangles(twin).size() == 36);
    scene.set_visible(scene.part(hero, "Hat"), true);
    scene.set_visible(scene.part(hero, "Arm"), false);
    CHECK(boxes() == 1);
    scene.set_visible(scene.part(hero, "Rig"), false);
    CHECK(boxes() == 0);
    CHECK(scene.bounds(hero).empty());
}

TEST_CASE_METHOD(Reaching,
                 "Moving a rigid part, a skinned part or a joint moves what hangs on it") {
    scene.set_position(scene.part(hero, "Hat"), {0, 0, 7});
    scene.set_position(scene.part(hero, "Body"), {0, 0, -1});
    CHECK_NEAR(center_of("Feather"), glm::vec3(105, 2, 7), 1e-4F);
    CHECK_NEAR(center_of("Body"), glm::vec3(105, 1, -1), 1e-4F);

    CHECK_NEAR(scene.transform(scene.part(hero, "Arm")).position, glm::vec3(5, 0, 0), 1e-4F);
    scene.set_position(scene.part(hero, "Arm"), {-3, 0, 0});
    scene.update(0.1F);
    CHECK_NEAR(center_of("Body"), glm::vec3(97, 1, -1), 1e-4F);
    CHECK_NEAR(place_of("Hat"), glm::vec3(97, 1, 7), 1e-4F);
}

TEST_CASE_METHOD(Reaching, "A node below a joint follows it, and goes with the instance") {
    const Node rider = scene.add(Model(test::puppet()), {.parent = scene.part(hero, "Arm")});
    scene.animux(rider).play("Reach");
    scene.update(0.25F);
    CHECK_NEAR(scene.world_matrix(scene.part(rider, "Arm")).position(), glm::vec3(110, 2, 0),
               1e-4F);
    scene.remove(hero);
    scene.update(0.1F);
    CHECK_FALSE(scene.contains(rider));
    CHECK(scene.bounds().empty());
}

TEST_CASE_METHOD(
    Reaching,
    "A rigid part can be dropped and outlives its instance, but a skinned one cannot leave") {
    const Node hat = scene.part(hero, "Hat");
    CHECK_ERROR(scene.set_parent(scene.part(hero, "Body"), {}), invalid_argument, "cannot leave");
    scene.set_parent(hat, {});
    scene.remove(hero);
    scene.update(0.1F);
    CHECK(scene.world_matrix(hat).position() == glm::vec3(0, 2, 0));
    CHECK(scene.triangles(hat).size() == 24);
}

TEST_CASE_METHOD(Reaching, "Asking for a part that is unknown or removed throws") {
    scene.remove(scene.part(hero, "Hat"));
    scene.update(0.1F);
    CHECK_ERROR(scene.part(hero, "Feather"), not_found, "'Feather' has been removed");
    CHECK_ERROR(scene.part(hero, "Bdy"), not_found, "'Body'");
    CHECK_ERROR(scene.animux(scene.part(hero, "Body")), invalid_argument, "not a model's instance");
}

TEST_CASE("An Animux reference stays valid while thousands of others come and go") {
    Scene scene;
    const Model model(test::puppet());
    const Node doomed = scene.add(model);
    const Node kept = scene.add(model);
    const xanim::Animux& animux = scene.animux(kept);
    for (int index = 0; index < 2000; ++index) {
        scene.add(model);
    }
    scene.remove(doomed);
    CHECK(&scene.animux(kept) == &animux);
}

TEST_CASE("A crowd's poses do not depend on the thread count") {
    const Model model(test::puppet());
    const auto places = [&model](unsigned threads) {
        Scene scene({.thread_pool = std::make_shared<xcore::ThreadPool>(threads)});
        std::vector<Node> hats;
        for (int index = 0; index < 600; ++index) {
            const Node instance = scene.add(model);
            scene.animux(instance).play("Reach", {.speed = static_cast<float>(index) / 600.0F});
            hats.push_back(scene.part(instance, "Hat"));
        }
        scene.update(0.5F);
        std::vector<float> result(hats.size());
        std::ranges::transform(hats, result.begin(),
                               [&](Node hat) { return scene.world_matrix(hat).position().x; });
        return result;
    };
    CHECK(places(4) == places(1));
    CHECK(places(4)[300] == Approx(2.5F));
}

TEST_CASE("The bounds of a rotated, scaled, morphed and posed model hold every vertex") {
    test::Random random(3);
    ModelDesc desc = test::puppet();
    for (MeshDesc& mesh : desc.meshes) {
        Tile& tile = mesh.tiles.front();
        tile.morph_targets = {{std::vector(tile.positions.size(), glm::vec3(0, 0, 3))}};
    }
    desc.nodes[2].morph_weights = desc.nodes[3].morph_weights = {-2.0F};
    const Model model(desc);
    for (int trial = 0; trial < 30; ++trial) {
        Scene scene;
        const Node instance = scene.add(model);
        scene.set_transform(instance, test::random_transform(random));
        scene.set_transform(scene.part(instance, "Arm"), test::random_transform(random));
        for (const char* name : {"Body", "Hat", "Feather"}) {
            const xcore::Aabb bounds = scene.bounds(scene.part(instance, name));
            CHECK(xcore::Aabb{bounds.lower - 1e-4F, bounds.upper + 1e-4F}.contains(
                test::box_round(scene.triangles(scene.part(instance, name)))));
        }
    }
}

TEST_CASE_METHOD(Reaching, "A part that is dropped and given back to its parent is where it was") {
    const Node hat = scene.part(hero, "Hat");
    const Node parent = scene.parent(hat);
    CHECK(parent == scene.part(hero, "Arm"));
    scene.set_parent(hat, {});
    scene.set_parent(hat, parent);
    CHECK_NEAR(place_of("Hat"), glm::vec3(105, 3, 0), 1e-4F);
}

TEST_CASE_METHOD(Reaching, "Parts follow an Animux that has replaced the instance's own") {
    xanim::Animux replacement(scene.animux(hero).clips());
    replacement.play(0, {.speed = 0.0F, .time = 0.1F});
    scene.animux(hero) = std::move(replacement);
    scene.update(0.1F);
    CHECK_NEAR(place_of("Hat"), glm::vec3(101, 3, 0), 1e-4F);
}
