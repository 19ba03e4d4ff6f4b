#include "navigation/yard.hpp"

#include <xgame/navigation/go_to.hpp>

namespace yard {
namespace {

// Sends that many from each side through a door of 0.9 m, and checks that all arrive in time.
void pass_door(int from_left, int from_right, std::uint64_t seed, float thickness = 0.3F) {
    test::Random random(seed);
    Yard level(7.0F, {{5, 0, 5}, turn(seed == 0 ? 0.0F : random.between(0.0F, 6.3F))});
    level.wall_with_door(0.9F, thickness);
    Walkers walkers(level.world);
    for (const auto& [side, count] : {std::pair(-1.0F, from_left), std::pair(1.0F, from_right)}) {
        for (int index = 0; index < count; ++index) {
            const glm::vec2 place(2 + index / 5, (index + 2) % 5 - 2);
            walkers.add(level.at(side * place.x, 0, place.y),
                        level.at(side * (place.x - 8), 0, place.y));
        }
    }
    const float seconds = walkers.run(60.0F);
    INFO("seed " << seed << ": " << from_left << " and " << from_right << " in " << thickness);
    CHECK(walkers.count(NavStatus::arrived) == from_left + from_right);
    // The walk takes under 3 s, and each may take a second in the door.
    CHECK(seconds < 3.0F + (1.0F + thickness / 2) * static_cast<float>(from_left + from_right));
}

TEST_CASE("Two agents who meet in a door pass each other") {
    pass_door(1, 1, 0);
    pass_door(1, 1, 1, 3.0F);
}

TEST_CASE("Twenty agents get through a door, one way or both") {
    pass_door(20, 0, 0);
    pass_door(10, 10, 1);
}

TEST_CASE("Crowds get through doors at many more angles", "[.][seeded]") {
    for (std::uint64_t seed = 2; seed < 22; ++seed) {
        pass_door(1, 1, seed);
        pass_door(3, 3, seed, 3.0F);
        pass_door(20, 0, seed);
        pass_door(10, 10, seed);
        pass_door(20, 20, seed);
    }
}

TEST_CASE("An agent alone walks at its speed, and stops at its goal") {
    Yard level;
    Walkers walkers(level.world);
    auto& walker = walkers.add(level.at(-3.5F, 0, 0), level.at(3.5F, 0, 0));
    walkers.run(1.0F);
    CHECK(walker.agent.velocity.x == Approx(3.5F));
    CHECK(test::count_allocations([&] { walkers.tick(); }) == 0);
    CHECK(walkers.run(5.0F) == Approx(1.15F).margin(0.15F));
    walkers.run(0.1F);
    for (int tick = 0; tick < 20; ++tick) {
        walkers.tick();
    }
    CHECK(walker.agent.status == NavStatus::arrived);
    CHECK(walker.agent.velocity == vec3(0));
    CHECK(glm::distance(walker.controller.position(), level.at(3.5F, 0, 0)) < 0.1F);
}

TEST_CASE("Agents without controllers cross a circle and never overlap") {
    const Yard level;
    xgame::NavMesh mesh(level.world);
    xgame::Crowd crowd;
    std::array<xgame::NavAgent, 12> agents;
    std::array<vec3, 12> feet{};
    for (std::size_t index = 0; index < 12; ++index) {
        const vec3 out = turn(0.5236F * static_cast<float>(index)) * vec3(3.5F, 0, 0);
        feet[index] = level.frame.position + out;
        agents[index].go_to(level.frame.position - out);
    }
    float nearest = FLT_MAX;
    for (int tick = 0; tick < 6 * 60; ++tick) {
        for (std::size_t index = 0; index < 12; ++index) {
            crowd.add(agents[index], xgame::CrowdBody{feet[index]});
            for (std::size_t other = 0; other < index; ++other) {
                nearest = std::min(nearest, glm::distance(feet[index], feet[other]));
            }
        }
        crowd.steer(mesh, tick_seconds);
        for (std::size_t index = 0; index < 12; ++index) {
            feet[index] += agents[index].velocity * tick_seconds;
        }
    }
    CHECK(nearest > 0.599F);
    CHECK(std::ranges::count(agents, NavStatus::arrived, &xgame::NavAgent::status) == 12);
}

TEST_CASE("One who stands in a door gives way, and one who does not is walked round") {
    Yard level;
    level.wall_with_door(0.9F);
    Walkers walkers(level.world);
    walkers.add(level.at(0, 0, 0), std::nullopt);
    auto& guard = walkers.add(level.at(-2, 0, 0), std::nullopt);
    guard.agent.gives_way = false;
    walkers.add(level.at(-4, 0, 0), level.at(3, 0, 0));
    CHECK(walkers.run(10.0F) < 5.0F);
    CHECK(walkers.count(NavStatus::arrived) == 1);
    CHECK(level_distance(guard.controller.position(), level.at(-2, 0, 0)) < 0.01F);
}

TEST_CASE("One who wants into a dead end lets the one inside come out") {
    Yard level;
    level.wall_with_door(0.9F, 4.0F);
    level.box({1.8F, 0, -1}, {2, 3, 1});
    Walkers walkers(level.world);
    walkers.add(level.at(1, 0, 0), level.at(-4, 0, 3));
    walkers.add(level.at(-1, 0, 0), level.at(1.3F, 0, 0));
    walkers.run(20.0F);
    CHECK(walkers.count(NavStatus::arrived) == 2);
}

TEST_CASE("An agent waits at a door that shuts in its way, and goes on when it opens") {
    Yard level;
    level.wall_with_door(1.0F);
    Walkers walkers(level.world);
    auto& walker = walkers.add(level.at(-4, 0, 3), level.at(3, 0, 0));
    walkers.run(0.3F);
    const xgame::Collider door = level.box({-0.1F, 0, -1}, {0.1F, 2, 1});
    walkers.run(5.0F);
    CHECK(walker.agent.status == NavStatus::unreachable);
    CHECK(level_distance(walker.controller.position(), level.at(-0.4F, 0, 0)) < 0.3F);
    level.world.remove(door);
    for (int tick = 0; tick < 3 * 60; ++tick) {
        walkers.tick();
    }
    CHECK(walker.agent.status == NavStatus::arrived);
}

TEST_CASE("An agent jumps a gap, climbs a ladder and jumps down, and back again") {
    Yard level(2.0F);
    level.box({4, -1, -2}, {8, 0.5F, 2});
    level.box({8, -1, -2}, {12, 4, 2});
    level.box({12, -1, -2}, {16, 2.5F, 2});
    Walkers walkers(level.world);
    walkers.mesh.add_link(
        {.start = level.at(1.5F, 0, 0), .end = level.at(4.5F, 0.5F, 0), .tag = 1});
    walkers.mesh.add_link(
        {level.at(7.6F, 0.5F, 1), level.at(8.5F, 4, 1), xgame::NavMove::climb, true, 0, 2});
    walkers.mesh.add_link({.start = level.at(11.5F, 4, 0), .end = level.at(13, 2.5F, 0), .tag = 3});
    auto& walker = walkers.add(level.at(-1, 0, 0), std::nullopt);
    std::vector<std::uint32_t> tags;
    for (const vec3& goal : {level.at(15, 2.5F, 0), level.at(-1, 0, 0)}) {
        walker.agent.go_to(goal);
        for (int tick = 0; tick < 15 * 60 && walker.agent.status != NavStatus::arrived; ++tick) {
            const bool was_crossing = walker.agent.status == NavStatus::crossing;
            walkers.tick();
            if (!was_crossing && walker.agent.status == NavStatus::crossing) {
                tags.push_back(walker.agent.next_point()->tag);
            }
        }
        CHECK(glm::distance(walker.controller.position(), goal) < 0.15F);
    }
    CHECK(tags == std::vector<std::uint32_t>{1, 2, 3, 3, 2, 1});
}

TEST_CASE("On a custom link an agent waits for the game to take it across") {
    Yard level(2.0F);
    level.box({28, -1, -2}, {32, 0, 2});
    Walkers walkers(level.world);
    walkers.mesh.add_link({level.at(1, 0, 0), level.at(29, 0, 0), xgame::NavMove::custom});
    auto& walker = walkers.add(level.at(-1, 0, 0), level.at(31, 0, 0));
    walkers.run(2.0F);
    REQUIRE(walker.agent.status == NavStatus::crossing);
    CHECK(walker.agent.velocity == vec3(0));
    walker.controller.teleport(walker.agent.next_point()->position);
    walkers.run(2.0F);
    CHECK(walker.agent.status == NavStatus::arrived);
}

TEST_CASE("An agent catches up with a goal that moves, and others may go in mid-path") {
    Yard level(9.0F);
    Walkers walkers(level.world);
    auto& hunter = walkers.add(level.at(-7, 0, 0), std::nullopt);
    walkers.add(level.at(-5, 0, 0), level.at(7, 0, 0));
    hunter.agent.stop_distance = 1.0F;
    vec3 prey = level.at(0, 0, -4);
    for (int tick = 0; tick < 4 * 60 && hunter.agent.status != NavStatus::arrived; ++tick) {
        prey.z += 2.0F * tick_seconds;
        hunter.agent.goal = prey;
        walkers.tick();
        if (tick == 30) {
            level.world.remove(walkers.all.back().collider);
            walkers.all.pop_back();
        }
    }
    CHECK(hunter.agent.status == NavStatus::arrived);
    CHECK(glm::distance(hunter.controller.position(), prey) == Approx(1.0F).margin(0.15F));
}

TEST_CASE("The action go_to succeeds on arrival, fails when cut off, and stops when halted") {
    struct Errand {
        xgame::NavAgent& agent;
        vec3 place;
    };
    Yard level;
    level.box({1, 0, -9}, {1.2F, 3, 9});
    Walkers walkers(level.world);
    Errand errand{walkers.add(level.at(-3, 0, 0), std::nullopt).agent, level.at(0, 0, 3)};
    xgame::Brain<Errand> brain(
        xgame::go_to<Errand>([](Errand& self) -> auto& { return self.agent; }, &Errand::place), 1);
    const auto run = [&](int ticks) {
        auto outcome = xgame::Outcome::running;
        for (; ticks > 0 && outcome == xgame::Outcome::running; --ticks) {
            outcome = brain.tick(errand, tick_seconds);
            walkers.tick();
        }
        return outcome;
    };
    CHECK(run(300) == xgame::Outcome::success);
    CHECK(level_distance(walkers.all[0].controller.position(), errand.place) < 0.15F);
    errand.place = level.at(3, 0, -3);
    CHECK(run(10) == xgame::Outcome::running);
    brain.halt(errand);
    CHECK_FALSE(errand.agent.goal);
    CHECK(run(300) == xgame::Outcome::failure);
}

TEST_CASE("A crowd refuses bad numbers, and bears an agent that is far from the mesh") {
    const Yard level(2.0F);
    xgame::NavMesh mesh(level.world);
    xgame::Crowd crowd;
    xgame::NavAgent agent{.goal = level.at(1, 0, 0), .speed = -1};
    CHECK_THAT(test::error_from([&] { crowd.add(agent, xgame::CrowdBody{}); }).message,
               CONTAINS_TEXT("speed"));
    agent.speed = 1;
    CHECK(test::error_from([&] { crowd.add(agent, xgame::CrowdBody{vec3(NAN)}); }).code);
    CHECK(test::error_from([&] { agent.go_to(vec3(INFINITY)); }).code);
    CHECK(test::error_from([&] { crowd.steer(mesh, -1); }).code);
    crowd.add(agent, xgame::CrowdBody{{0, -1e6F, 0}});
    crowd.steer(mesh, tick_seconds);
    CHECK(agent.status == NavStatus::unreachable);
    CHECK(agent.velocity == vec3(0));
}

}  // namespace
}  // namespace yard
