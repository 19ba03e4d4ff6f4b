#include "yard.hpp"

#include <xanim/animux.hpp>
#include <xgame/physics/ragdoll.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/ragdolls.hpp>
#include <xworld/saves.hpp>

namespace physics_test {
namespace {

// A figure of 1.8 m in centimetres, under a root that scales it, with a finger and an IK target.
xanim::Skeleton figure() {
    std::vector<xanim::Joint> joints{{"root", -1, {.scale = vec3(0.01F)}},
                                     {"hips", 0, {{0, 100, 0}}},
                                     {"spine", 1, {{0, 15, 0}}},
                                     {"chest", 2, {{0, 22, 0}}},
                                     {"head", 3, {{0, 22, 0}}},
                                     {"target", 0, {{20, 0, 60}}}};
    for (const float side : {-1.0F, 1.0F}) {
        const auto chain = [&](int parent,
                               std::initializer_list<std::pair<const char*, vec3>> links) {
            for (const auto& [name, offset] : links) {
                joints.push_back({name, parent, {offset * vec3(side, 1, 1)}});
                parent = static_cast<int>(joints.size()) - 1;
            }
        };
        chain(1, {{"thigh", {10, -5, 0}}, {"shin", {0, -43, 4}}, {"foot", {0, -42, -4}}});
        chain(3, {{"arm", {20, 10, 0}},
                  {"forearm", {28, 0, -3}},
                  {"hand", {26, 0, 3}},
                  {"finger", {8, 0, 0}}});
    }
    return xanim::Skeleton(joints);
}

std::vector<vec3> joints_in_world(xanim::Animux& animux, const xcore::Transform& place) {
    animux.evaluate();
    std::vector<vec3> positions;
    for (const xcore::Affine& matrix : animux.model_matrices()) {
        positions.push_back(transform_point(to_affine(place), matrix.position()));
    }
    // The root and the target are no part of the figure.
    positions[0] = positions[5] = positions[1];
    return positions;
}

float furthest_move(const std::vector<vec3>& from, const std::vector<vec3>& to) {
    float most = 0.0F;
    for (std::size_t joint = 0; joint < from.size(); ++joint) {
        most = glm::max(most, glm::distance(from[joint], to[joint]));
    }
    return most;
}

// Stands in for a view and its scene, in which every object shows one figure at the origin.
struct FigureView {
    FigureView& scene() { return *this; }
    static xgame::Object instance(xgame::Object object) { return object; }
    xanim::Animux& animux(xgame::Object /*node*/) { return shown; }
    static xcore::Affine world_matrix(xgame::Object /*node*/) { return {}; }
    static std::vector<std::array<vec3, 3>> triangles(xgame::Object /*node*/) { return {}; }
    void update(float seconds) { shown.update(seconds); }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            world.tick({tick});
            ragdolls.update(*this, {tick, 1.0F});
        }
    }

    xanim::Animux shown{xanim::ClipSet(figure())};
    xworld::World world;
    xworld::Ragdolls ragdolls{world};
};

}  // namespace

TEST_CASE_METHOD(Yard, "A ragdoll takes over without a pop, falls, sleeps and blends back") {
    solids.add(tiled_floor(20, 1.0F));
    const xanim::Skeleton skeleton = figure();
    xanim::Animux animux{xanim::ClipSet(skeleton)};
    xcore::Transform place{{1, 0, 2}, glm::angleAxis(0.7F, vec3(0, 1, 0)), vec3(1.1F)};
    animux.set_transform(skeleton.index_of("arm"),
                         xcore::Transform{{-20, 10, 0}, glm::angleAxis(1.2F, vec3(0, 0, 1))});
    std::vector<vec3> shown = joints_in_world(animux, place);
    xgame::Ragdoll ragdoll(physics, animux.pose(), place,
                           {.velocity = {GENERATE(1.0F, -2.0F), 0, 1}});
    CHECK(ragdoll.bodies().size() == 12);
    CHECK(ragdoll.body_of(skeleton.index_of("finger")) ==
          ragdoll.body_of(skeleton.index_of("forearm")));
    CHECK(!ragdoll.body_of(skeleton.index_of("target")));
    const auto show = [&](float seconds) {
        physics.step(seconds);
        ragdoll.update(animux, place, seconds);
        const std::vector<vec3> before = std::exchange(shown, joints_in_world(animux, place));
        return furthest_move(before, shown);
    };
    CHECK(show(0.0F) < 1e-4F);
    CHECK(show(tick) < 0.05F);
    for (int step = 0; step < 360; ++step) {
        REQUIRE(show(tick) < 0.2F);
    }
    CHECK(physics.is_asleep(ragdoll.bodies()[0]));
    for (const vec3& joint : shown) {
        CHECK_THAT(joint.y, near(0.35, 0.35));
    }

    ragdoll.recover(0.5F);
    CHECK(solids.size() == 1);
    place.position = ragdoll.position() * vec3(1, 0, 1);
    CHECK(show(tick) < 0.02F);
    for (int step = 0; step < 30; ++step) {
        REQUIRE(show(tick) < 0.25F);
    }
    CHECK(ragdoll.has_recovered());
    xanim::Animux rested{xanim::ClipSet(skeleton)};
    CHECK(furthest_move(shown, joints_in_world(rested, place)) < 1e-5F);
}

TEST_CASE_METHOD(Yard, "A foot that hangs from the root, as in a rig for IK, stays on its leg") {
    solids.add(tiled_floor(20, 1.0F));
    const xanim::Skeleton plain = figure();
    std::vector<xanim::Joint> joints(plain.joints().begin(), plain.joints().end());
    joints.push_back({"boot", 0, {{-10, 10, 0}}});  // That is where the first ankle is.
    const xanim::Skeleton skeleton(joints);
    xanim::Animux animux{xanim::ClipSet(skeleton)};
    xgame::Ragdoll ragdoll(physics, animux.pose(), {}, {.velocity = {3, 2, 1}});
    run(3.0F);
    ragdoll.update(animux, {}, tick);
    const std::vector<vec3> shown = joints_in_world(animux, {});
    CHECK(glm::length(shown.back()) > 0.5F);
    CHECK(glm::distance(shown.back(), shown[skeleton.index_of("foot")]) < 0.01F);
}

TEST_CASE("A monster with the component falls, lies the same after a load, and gets up") {
    FigureView game;
    xgame::Objects& objects = game.world.objects;
    objects.spawn(xcore::Transform{{0, -0.5F, 0}}, xworld::Collider{.size = vec3(20, 1, 20)});
    objects.spawn(xworld::Name{"orc"}, xworld::Character{.solid = true},
                  xworld::Ragdoll{.velocity = {0, 0, 2}});
    const std::vector<vec3> standing = joints_in_world(game.shown, {});
    game.play(150);
    const std::vector<vec3> lying = joints_in_world(game.shown, {});
    CHECK(lying[4].y < 0.4F);
    CHECK_NEAR(game.ragdolls.position(game.world.get("orc")).value_or(vec3(9)), lying[1], 1e-4F);
    const auto hit = game.world.raycast({lying[4] + vec3(0, 5, 0), {0, -1, 0}});
    CHECK_THAT(hit.value_or(xworld::ObjectHit{}).distance, near(5 + lying[4].y, 1e-4));

    FigureView loaded;
    xworld::load_from_bytes(loaded.world, xworld::save_to_bytes(game.world));
    loaded.play(1);
    CHECK(furthest_move(lying, joints_in_world(loaded.shown, {})) < 1e-3F);
    loaded.world.objects.remove<xworld::Ragdoll>(loaded.world.get("orc"));
    loaded.play(32);
    CHECK(furthest_move(standing, joints_in_world(loaded.shown, {})) < 1e-5F);
    CHECK(loaded.world.solids.size() == 2);
}

TEST_CASE_METHOD(Yard, "A ragdoll's limbs go on as they moved, and it can have chosen bones") {
    const xanim::Skeleton skeleton = figure();
    const xanim::Pose now(skeleton);
    xanim::Pose before(skeleton);
    const std::size_t arm = skeleton.index_of("arm");
    before.set_transform(arm, {{-20, 10, 0}, glm::angleAxis(-0.05F, vec3(0, 0, 1))});
    const xgame::Ragdoll ragdoll(
        physics, now, {},
        {.mass = 50, .previous = &before, .seconds = 0.01F, .bones = {{"hips"}, {"arm"}}});
    REQUIRE(ragdoll.bodies().size() == 2);
    CHECK_THAT(physics.angular_velocity(ragdoll.body_of(arm)).z, near(5.0, 0.01));
    CHECK_THAT(
        physics.properties(ragdoll.bodies()[0]).mass + physics.properties(ragdoll.bodies()[1]).mass,
        near(50, 1e-3));
    CHECK_THROWS_AS(xgame::Ragdoll(physics, now, {}, {.bones = {{"hipz"}}}), xcore::Error);
    CHECK_THROWS_AS(xgame::Ragdoll(physics, now, {}, {.bones = {{"hips"}, {"arm", 0.1F, 9}}}),
                    xcore::Error);
    CHECK_THROWS_AS(xgame::Ragdoll(physics, xanim::Pose(xanim::Skeleton()), {}), xcore::Error);
    CHECK(physics.size() == 2);
}

}  // namespace physics_test
