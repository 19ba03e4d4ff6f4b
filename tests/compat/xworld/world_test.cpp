// docs/world.md

#include <xworld/xworld.hpp>

#include "support/catch.hpp"

TEST_CASE("A character walks over a floor and into a trigger") {
    using namespace xworld;
    struct Trap {};

    World world;
    xgame::Objects& objects = world.objects;
    objects.spawn(Transform{{0, -0.5F, 0}}, Primitive{.size = {40, 1, 40}}, Collider{});
    const Object hero = objects.spawn(Name{"hero"}, Transform{}, Character{});
    objects.spawn(Transform{{0, 1, 6}}, Trigger{.size = glm::vec3(2)}, Trap{});
    objects.on<Trap, Entered>(
        [&](Object /*self*/, Trap&, const Entered& message) { world.kill(message.visitor); });

    objects.get<Character>(hero).velocity = {0, 0, 3};
    while (world.find("hero") && world.ticks() < 200) {
        world.tick({1.0F / 60});
    }
    CHECK(world.seconds() == Approx((5 - 0.3) / 3).margin(0.04));
}
