#include "navigation/yard.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/navigation.hpp>
#include <xworld/physics.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

namespace yard {
namespace {

using xworld::Object;

struct Game {
    Object block(const vec3& middle, const vec3& size) {
        return world.objects.spawn(xcore::Transform{middle}, xworld::Collider{.size = size});
    }
    Object walker(const vec3& feet, const vec3& goal) {
        return world.objects.spawn(xcore::Transform{feet}, xworld::Character{.solid = true},
                                   xworld::NavAgent{.goal = goal});
    }
    /// Builds two rooms, with a gate between them on the border of two tiles.
    Object rooms() {
        block({0, -0.5F, 5}, {14, 1, 9});
        block({0, 1.5F, 2}, {0.3F, 3, 5});
        block({0, 1.5F, 8}, {0.3F, 3, 5});
        return block({0, 1.5F, 5}, {0.2F, 3, 1});
    }
    void run(int ticks) {
        for (; ticks > 0; --ticks) {
            world.tick({tick_seconds});
        }
    }
    bool is_open() { return navigation.mesh().find_path({-3, 0, 5}, {3, 0, 5}).reaches_goal; }

    xworld::World world;
    xworld::Navigation navigation{world};
};

TEST_CASE("An agent walks its character through a gate once that has opened") {
    Game game;
    const Object gate = game.rooms();
    const Object walker = game.walker({-3, 0, 3}, {3, 0, 7});
    const auto& agent = game.world.objects.get<xworld::NavAgent>(walker);
    game.run(120);
    CHECK(agent.status == NavStatus::unreachable);
    game.world.objects.get<xcore::Transform>(gate).position.y += 2.5F;
    game.run(240);
    CHECK(agent.status == NavStatus::arrived);
    CHECK(glm::distance(game.world.world_transform(walker).position, vec3(3, 0, 7)) < 0.15F);
    CHECK(game.navigation.mesh().tiles_baked() == 4);

    game.world.objects.get<xworld::NavAgent>(walker).go_to({-3, 0, 3});
    game.run(30);
    CHECK(test::count_allocations([&] { game.run(1); }) == 0);
    game.world.objects.kill(walker);
    game.run(2);
}

TEST_CASE("The mesh leaves out what moves, and follows obstacles, areas and links") {
    Game game;
    xgame::Objects& objects = game.world.objects;
    const Object gate = game.rooms();
    CHECK_FALSE(game.is_open());
    const Object frame = objects.spawn(xcore::Transform{});
    objects.add(gate, xworld::Parent{frame});
    CHECK_FALSE(game.is_open());
    objects.add(frame, xworld::NavIgnore{});
    CHECK(game.is_open());
    objects.spawn(xcore::Transform{{0, 0, 5}}, xworld::Character{.solid = true});
    CHECK(game.is_open());

    objects.add(frame, xworld::NavObstacle{.offset = {0, 0, 5}});
    CHECK_FALSE(game.is_open());
    const Object link =
        objects.spawn(xcore::Transform{{0, 0, 2}}, xworld::NavLink{{-1, 0, 0}, {1, 0, 0}});
    CHECK(game.is_open());
    objects.kill(link);
    CHECK_FALSE(game.is_open());
    objects.get<xcore::Transform>(frame).position.z = 3;
    CHECK(game.is_open());

    objects.spawn(xcore::Transform{{0, 0, 5}}, xworld::NavArea{.size = vec3(2), .area = 4});
    CHECK(game.navigation.mesh().can_walk_straight({-3, 0, 5}, {3, 0, 5}));
    CHECK_FALSE(game.navigation.mesh().can_walk_straight({-3, 0, 5}, {3, 0, 5}, {.forbidden = 16}));
}

TEST_CASE("A game that is loaded with agents in mid-path goes on bit for bit") {
    Game played;
    const Object gate = played.rooms();
    played.block({4, 0.5F, 8}, {3, 1, 3});
    played.world.objects.spawn(xcore::Transform{}, xworld::NavLink{{2, 0, 8}, {3.2F, 1, 8}});
    const Object jumper = played.walker({-1, 0, 8}, {5, 1, 8});
    for (int index = 0; index < 6; ++index) {
        const vec3 start(index % 2 == 0 ? -3 : 3, 0, 1.2F + 0.8F * static_cast<float>(index));
        played.walker(start, start * vec3(-1.5F, 0, 1));
    }
    played.run(20);
    played.world.objects.kill(gate);

    std::vector<xcore::Bytes> saves;
    for (int count = 0; count < 10; ++count) {
        played.run(53);
        saves.push_back(xworld::save_to_bytes(played.world));
    }
    CHECK(played.world.objects.get<xworld::NavAgent>(jumper).status == NavStatus::arrived);
    for (std::size_t index = 0; index < 7; ++index) {
        Game loaded;
        xworld::load_from_bytes(loaded.world, saves[index]);
        loaded.run(53);
        CHECK((xworld::save_to_bytes(loaded.world) == saves[index + 1]));
    }
    xworld::load_from_bytes(played.world, saves[1]);
    played.run(8 * 53);
    CHECK((xworld::save_to_bytes(played.world) == saves[9]));
}

struct GameWithBodies : Game {
    Object body(const vec3& middle, const vec3& size, const xworld::RigidBody& its_body) {
        return world.objects.spawn(xcore::Transform{middle}, xworld::Collider{.size = size},
                                   its_body);
    }
    /// Builds the rooms with a hinged door in place of the gate, and returns the door.
    Object rooms_with_door() {
        world.objects.kill(rooms());
        const Object door = body({0, 1.05F, 5}, {0.08F, 2, 0.9F}, {.mass = 30});
        world.objects.add(door, xworld::Joint{.anchor = {0, 0, -0.42F}, .motor_force = 5});
        return door;
    }
    NavStatus status(Object object) { return world.objects.get<xworld::NavAgent>(object).status; }

    xworld::Physics physics{world};
};

TEST_CASE("An agent crosses a kinematic floor, and goes round a crate that it cannot push") {
    GameWithBodies game;
    game.body({4, -0.5F, 5}, {8, 1, 8}, {.friction = 0.02F, .kinematic = true});
    const Object crate = game.body({4, 0.8F, 5}, vec3(1), {.mass = 500});
    const Object walker = game.walker({1, 0, 5}, {7, 0, 5});
    game.run(240);
    CHECK(game.status(walker) == NavStatus::arrived);
    CHECK(glm::distance(game.world.world_transform(crate).position, vec3(4, 0.5F, 5)) < 0.01F);

    CHECK_FALSE(game.navigation.mesh().can_walk_straight({1, 0, 5}, {7, 0, 5}));
    game.world.objects.get<xworld::RigidBody>(crate).mass = 20;
    CHECK(game.navigation.mesh().can_walk_straight({1, 0, 5}, {7, 0, 5}));
}

TEST_CASE("Of what belongs to no object, the mesh has the colliders and not the bodies") {
    GameWithBodies game;
    const Object walker = game.walker({1, 0, 5}, {7, 0, 5});
    game.world.solids.add(xgame::Shape::box({8, 1, 8}),
                          {.transform = {{4, -0.5F, 5}}, .user = game.world.objects.id_of(walker)});
    game.physics.bodies().add(xgame::Shape::box(vec3(1)), {.transform = {{4, 0.5F, 5}}});
    game.run(1);
    CHECK(game.navigation.mesh().can_walk_straight({1, 0, 5}, {7, 0, 5}));
}

TEST_CASE("Agents push through a door and crates, and go on bit for bit after a load") {
    GameWithBodies played;
    const Object door = played.rooms_with_door();
    played.body({-1.5F, 0.6F, 5.2F}, vec3(0.6F), {.mass = 10});
    played.body({2.5F, 1.5F, 4}, vec3(1), {.mass = 300, .angular_velocity = {1, 0, 0}});
    const std::array walkers{played.walker({-3, 0, 5}, {5, 0, 3}),
                             played.walker({-4, 0, 7}, {5, 0, 7})};
    std::vector<xcore::Bytes> saves;
    for (int count = 0; count < 8; ++count) {
        played.run(41);
        saves.push_back(xworld::save_to_bytes(played.world));
    }
    CHECK(std::abs(played.world.objects.get<xworld::Joint>(door).position) > 1.0F);
    CHECK(played.status(walkers[0]) == NavStatus::arrived);
    CHECK(played.status(walkers[1]) == NavStatus::arrived);
    for (std::size_t index = 0; index < 4; ++index) {
        GameWithBodies loaded;
        xworld::load_from_bytes(loaded.world, saves[index]);
        loaded.run(41);
        CHECK((xworld::save_to_bytes(loaded.world) == saves[index + 1]));
    }
}

TEST_CASE("A bad agent is named by the tick, and navigation may outlive its world") {
    auto world = std::make_unique<xworld::World>();
    xworld::Navigation navigation(*world);
    world->objects.spawn(xworld::NavAgent{.speed = NAN});
    CHECK_THAT(test::error_from([&] { world->tick({tick_seconds}); }).message,
               CONTAINS_TEXT("the nav_agent of object 1: speed"));
    world.reset();
    CHECK(test::error_from([&] { std::ignore = navigation.mesh(); }).code);
}

}  // namespace
}  // namespace yard
