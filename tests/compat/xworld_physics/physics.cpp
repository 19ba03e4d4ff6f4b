// docs/physics.md

#include <xworld/components/solids.hpp>
#include <xworld/physics.hpp>

#include "compat/check.hpp"

TEST_CASE("A crate in a world falls on to the floor, and says so") {
    xworld::World world;
    xworld::Physics physics(world);
    world.objects.spawn(xworld::Collider{.size = glm::vec3(50, 2, 50)});
    const xgame::Object crate = world.objects.spawn(
        xcore::Transform{.position = {0, 3, 0}}, xworld::Collider{}, xworld::RigidBody{.mass = 20});
    physics.add_impulse(crate, {40, 0, 0});
    float impulse = 0.0F;
    world.objects.on<xworld::RigidBody, xworld::Impact>(
        [&](xgame::Object /*self*/, xworld::RigidBody& /*body*/, const xworld::Impact& impact) {
            impulse += impact.impulse;
        });
    for (int tick = 0; tick < 120; ++tick) {
        world.tick({1.0F / 60});
    }
    CHECK(compat::is_close(world.objects.get<xcore::Transform>(crate).position.y, 1.5F));
    CHECK(impulse > 100.0F);
}

TEST_CASE("A door without a world swings to its limit") {
    xgame::CollisionWorld solids;
    xgame::PhysicsWorld physics(solids);
    const xgame::Body door = physics.add(xgame::Shape::box({1, 2, 0.1F}),
                                         {.transform = {.position = {0.5F, 1.02F, 0}}, .mass = 30});
    const xgame::Joint hinge = physics.add_joint(
        door, {}, {.anchor = glm::vec3(0, 1, 0), .limits = glm::vec2(0, 1.6F), .motor = {4, 100}});
    physics.step(1.0F);
    CHECK(compat::is_close(physics.position(hinge), 1.6F, 0.01F));
    std::vector<xgame::PhysicsLine> lines;
    physics.draw(lines);
    CHECK(!lines.empty());
}
