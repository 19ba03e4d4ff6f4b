#include "yard.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/levels.hpp>
#include <xworld/physics.hpp>
#include <xworld/saves.hpp>

namespace physics_test {
namespace {

using xcore::Transform;
using xgame::Object;
using xworld::Character;
using xworld::Collider;
using xworld::RigidBody;

constexpr std::string_view cellar = R"({"version": 1, "objects": [
  {"name": "floor", "collider": {"size": [40, 1, 40]}, "transform": {"position": [0, -0.5, 0]}},
  {"name": "hero", "character": true},
  {"name": "crate", "collider": true, "rigid_body": {"mass": 20, "friction": 0.4},
   "transform": {"position": [0, 0.5, 2]}},
  {"name": "door", "collider": {"size": [0.08, 2, 1.2]}, "rigid_body": {"mass": 30},
   "joint": {"anchor": [0, 0, -0.6], "min": 0, "max": {"degrees": 100}, "motor_force": 3},
   "transform": {"position": [2, 1.05, 0]}},
  {"name": "table", "rigid_body": {"mass": 10}, "transform": {"position": [-3, 2, 0], "scale": 2},
   "children": [
     {"name": "top", "collider": {"size": [1, 0.05, 1]}, "transform": {"position": [0, 0.4, 0]}},
     {"name": "left", "collider": {"size": [0.05, 0.4, 1]}, "transform": {"position": [-0.4, 0.2, 0]}},
     {"name": "right", "collider": {"size": [0.05, 0.4, 1]}, "transform": {"position": [0.4, 0.2, 0]}}]},
  {"name": "lift", "collider": {"size": [3, 0.4, 3]}, "transform": {"position": [-3, 0.2, 5]}}
]})";

struct Cellar {
    Cellar() { folder.write("cellar.json", cellar); }

    void load() { xworld::load_level(world, "cellar.json"); }
    void run(float seconds) {
        for (long left = std::lround(seconds / tick); left > 0; --left) {
            world.tick({tick});
        }
    }
    vec3 at(std::string_view name) { return world.world_transform(world.get(name)).position; }
    template <typename Component>
    Component& get(std::string_view name) {
        return world.objects.get<Component>(world.get(name));
    }

    test::TempFolder folder;
    xworld::World world{{.mounts = {folder.path()}}};
    xworld::Physics physics{world};
};

// Does something to the world that depends only on its tick and its random generator.
void meddle(Cellar& game) {
    xworld::World& world = game.world;
    const auto between = [&](float lowest, float highest) {
        return world.random.between(lowest, highest);
    };
    const std::uint64_t now = world.ticks();
    game.get<Transform>("lift").position.y =
        0.2F + std::abs(std::sin(static_cast<float>(now) / 50));
    if (now % 40 == 0) {
        game.get<Character>("hero").velocity = now % 80 == 0 ? vec3(3, 0, 0.3F) : vec3(-2.5F, 0, 2);
    }
    if (now % 9 == 0 && now < 100) {
        const auto shape = static_cast<xworld::ColliderShape>(1 + now / 9 % 5);
        world.objects.spawn(
            xworld::Name{"junk"}, Transform{{between(-3.5F, -2.5F), 2.5F, between(0, 5)}},
            Collider{.shape = shape, .size = vec3(0.4F, 0.6F, 0.4F), .offset = {0.1F, 0, 0}},
            RigidBody{.bounce = 0.3F, .angular_velocity = {between(-9, 9), 0, 3}});
    }
    if (now == 105) {
        world.kill(world.get("junk"));
        game.physics.add_force(world.get("top"), {0, 900, 0}, vec3(-2.5F, 1, 0));
    } else if (now == 120) {
        game.get<Collider>("left").size = vec3(0.05F, 0.2F, 1);
        game.get<RigidBody>("crate").velocity = {0, 4, 1};
        game.get<xworld::Joint>("door").motor_speed = -1;
        game.get<Transform>("junk").position = {0, 3, 2};
    }
}

}  // namespace

TEST_CASE_METHOD(Cellar, "A level's crate is pushed and its door is opened with no code") {
    load();
    get<Character>("hero").solid = GENERATE(false, true);
    get<Character>("hero").velocity = {0, 0, 2};
    run(2.0F);
    CHECK_THAT(at("crate").z, near(4.8, 0.15));
    CHECK_THAT(get<RigidBody>("crate").velocity.z, near(2.0, 0.1));
    CHECK(world.raycast({at("crate") + vec3(0, 5, 0), {0, -1, 0}})
              .value_or(xworld::ObjectHit{})
              .object == world.get("crate"));
    const auto on_hero =
        world.raycast({at("hero") + vec3(0, 5, 0), {0, -1, 0}}).value_or(xworld::ObjectHit{});
    CHECK(on_hero.object == world.get(get<Character>("hero").solid ? "hero" : "floor"));

    get<Transform>("hero").position = {0, 0, 0};
    get<Character>("hero").velocity = {2, 0, 0};
    run(3.0F);
    CHECK(at("hero").x > 5.5F);
    CHECK_THAT(get<xworld::Joint>("door").position, near(glm::radians(100.0), 0.01));
}

TEST_CASE_METHOD(Cellar, "The colliders below a body are its parts, and may change") {
    load();
    run(2.0F);
    CHECK(glm::distance(at("table"), vec3(-3, 0, 0)) < 0.005F);
    CHECK(physics.body_of(world.get("left")) == physics.body_of(world.get("table")));
    CHECK(physics.bodies().is_asleep(physics.body_of(world.get("table"))));
    world.kill(world.get("left"));
    world.kill(world.get("right"));
    run(2.0F);
    CHECK_THAT(at("top").y, near(0.05, 0.002));
    const Object box =
        world.objects.spawn(Collider{}, Transform{{0, 5, 0}}, xworld::Parent{world.get("table")});
    CHECK(physics.body_of(box) == physics.body_of(world.get("table")));
    run(tick);
    CHECK(physics.bodies().body_of(world.collider_of(box)) == physics.body_of(box));
}

TEST_CASE_METHOD(Cellar, "Both objects hear of an impact, and a body hears that it fell out") {
    load();
    physics.bodies().set_options({.bounds = {vec3(-50), vec3(50, 50, 50)}});
    std::vector<std::pair<Object, xworld::Impact>> heard;
    const Object ball = world.objects.spawn(Transform{{9, 5.5F, 9}}, RigidBody{.mass = 3},
                                            Collider{.shape = xworld::ColliderShape::sphere});
    world.objects.on<Collider, xworld::Impact>(
        [&](Object self, Collider& /*own*/, const xworld::Impact& impact) {
            if (self == ball || impact.other == ball) {
                heard.emplace_back(self, impact);
            }
        });
    world.objects.on<RigidBody, xworld::FellOut>(
        [&](Object self, RigidBody& /*body*/, const xworld::FellOut& /*message*/) {
            world.kill(self);
        });
    run(1.5F);
    REQUIRE(heard.size() == 2);
    CHECK((heard[0].first == ball && heard[1].first == world.get("floor")));
    CHECK_THAT(heard[0].second.impulse, near(3 * std::sqrt(2 * g * 5), 0.7));
    CHECK_THAT(heard[1].second.normal.y, near(-1, 1e-5));
    world.objects.get<Transform>(ball).position = {30, -45, 0};
    run(1.2F);
    CHECK(!world.objects.alive(ball));
}

TEST_CASE_METHOD(Cellar, "A character rides a body, and a trigger notices one") {
    load();
    const Object raft = world.objects.spawn(
        Transform{{0, 3, -9}}, Collider{.size = vec3(3, 0.2F, 3)}, RigidBody{.mass = 200},
        xworld::Joint{.kind = xgame::JointKind::slider,
                      .axis = {1, 0, 0},
                      .motor_speed = 2,
                      .motor_force = 1e5F});
    const Object gate = world.objects.spawn(Transform{{5, 2.5F, -9}}, xworld::Trigger{});
    get<Transform>("hero").position = {0, 3.11F, -9};
    run(2.0F);
    CHECK(glm::distance(at("hero"), vec3(4, 3.1F, -9)) < 0.15F);
    CHECK(world.objects.get<xworld::Trigger>(gate).inside == std::vector{raft});
}

TEST_CASE_METHOD(Cellar, "A body hangs below another, and falls when that is killed") {
    const Object hook = world.objects.spawn(Transform{{0, 9, 0}}, Collider{},
                                            RigidBody{.kinematic = true, .velocity = {1, 0, 0}});
    const Object lamp =
        world.objects.spawn(Transform{{0, -2, 0}}, Collider{}, RigidBody{}, xworld::Parent{hook},
                            xworld::Joint{.kind = xgame::JointKind::fixed, .other = hook});
    run(1.0F);
    CHECK(glm::distance(world.world_transform(lamp).position, vec3(1, 7, 0)) < 0.01F);
    const Transform placed = world.world_transform(lamp);
    world.objects.remove<xworld::Parent>(lamp);
    world.set_world_transform(lamp, placed);
    world.kill(hook);
    run(1.0F);
    CHECK(glm::distance(world.world_transform(lamp).position, vec3(2, 7 - g / 2, 0)) < 0.03F);
}

TEST_CASE_METHOD(Cellar, "A bad body names its object, in a file and in a tick") {
    folder.write("bad.json",
                 R"({"version": 1, "objects": [{"name": "gate", "joint": {"max": 90}}]})");
    CHECK_ERROR(xworld::load_level(world, "bad.json"), invalid_argument, "degrees");
    const test::LogCapture log;
    world.objects.spawn(xworld::Name{"ghost"}, RigidBody{});
    run(0.1F);
    CHECK_THAT(log.text(), CONTAINS_TEXT("ghost"));
    CHECK(std::ranges::count(log.text(), '\n') == 1);
    world.objects.add(world.get("ghost"), Collider{});
    get<RigidBody>("ghost").mass = -1;
    CHECK_ERROR(run(tick), invalid_argument, "ghost");
    get<RigidBody>("ghost").mass = 1;
    run(1.0F);
    CHECK_THAT(at("ghost").y, near(-g / 2, 1e-3));
}

TEST_CASE("A game with bodies goes on after a load exactly as one that was never saved") {
    constexpr int end = 150;
    const auto play = [](Cellar& game, std::uint64_t until) {
        while (game.world.ticks() < until) {
            game.world.tick({tick});
            meddle(game);
        }
    };
    Cellar straight;
    straight.load();
    play(straight, end);
    const xcore::Bytes expected = xworld::save_to_bytes(straight.world);

    // Each world plays a stretch, and hands the game on to a new one.
    auto game = std::make_unique<Cellar>();
    game->load();
    for (const int cut : {0, 1, 20, 37, 54, 71, 90, 105, 106, 120, 121}) {
        play(*game, cut);
        const xcore::Bytes bytes = xworld::save_to_bytes(game->world);
        game = std::make_unique<Cellar>();
        xworld::load_from_bytes(game->world, bytes);
        CAPTURE(cut);
        CHECK((xworld::save_to_bytes(game->world) == bytes));
    }
    play(*game, end);
    CHECK((xworld::save_to_bytes(game->world) == expected));

    Cellar often;
    often.load();
    for (int now = 1; now < end; now += 7) {
        play(often, now);
        (void)xworld::save_to_bytes(often.world);
    }
    play(often, end);
    CHECK((xworld::save_to_bytes(often.world) == expected));
}

TEST_CASE_METHOD(Cellar, "A body that the game adds itself leaves room for those of objects") {
    physics.bodies().add(Shape::sphere(0.5F), {.transform = {{9, 0, 0}}});
    world.objects.spawn(Transform{}, Collider{}, RigidBody{});
    run(tick);
    CHECK(physics.bodies().size() == 2);
}

// It was saved after a second. The ball left a height of 20 m sideways at 2 m/s, and the wheel's
// motor makes a radian a second.
TEST_CASE_METHOD(Cellar, "A save with bodies that version 1 wrote still goes on") {
    xworld::load_game(world, "tests/stored/written_physics_1/bodies.save");
    CHECK(physics.bodies().is_asleep(physics.body_of(world.get("crate"))));
    const vec3 start = at("ball");
    run(0.5F);
    CHECK(physics.bodies().is_asleep(physics.body_of(world.get("crate"))));
    CHECK_THAT(at("ball").x - start.x, near(2 * 0.5, 1e-4));
    CHECK_THAT(at("ball").y, near(20 - 9.81 * 1.5 * 1.5 / 2, 1e-3));
    CHECK_THAT(get<xworld::Joint>("wheel").position, near(1.5, 0.03));
}

}  // namespace physics_test
