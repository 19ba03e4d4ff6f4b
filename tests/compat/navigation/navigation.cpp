// Navigation meshes, crowds and their cache.

#include <xgame/navigation/crowd.hpp>
#include <xgame/navigation/go_to.hpp>

#include "compat/check.hpp"

TEST_CASE("A behaviour tree walks a controller round a wall, over a mesh that was stored") {
    xgame::CollisionWorld world;
    world.add(xgame::Shape::box({8, 1, 8}), {{{5, -0.5F, 5}}});
    world.add(xgame::Shape::box({0.2F, 2, 4}), {{{5, 1, 5}}});
    xgame::NavMesh baked(world);
    baked.bake();
    xgame::NavMesh mesh(world, {.cache = xgame::NavCache(baked.options().cache.to_bytes())});
    CHECK(mesh.missing_tiles() == 0);
    CHECK(mesh.find_path({3, 0, 5}, {7, 0, 5}).reaches_goal);
    CHECK_FALSE(mesh.find_path({3, 0, 5}, {70, 0, 5}).reaches_goal);

    struct Guard {
        xgame::CharacterController controller{{3, 0, 5}};
        xgame::NavAgent agent;
        glm::vec3 post{7, 0, 5};
    } guard;
    xgame::Brain<Guard> brain(xgame::go_to<Guard>(&Guard::agent, &Guard::post), 1);
    xgame::Crowd crowd;
    for (int tick = 0; tick < 200 && brain.tick(guard, 0.02F) == xgame::Outcome::running; ++tick) {
        crowd.add(guard.agent, guard.controller);
        crowd.steer(mesh, 0.02F);
        guard.agent.move(guard.controller, world, 0.02F);
    }
    CHECK_CLOSE(guard.controller.position(), guard.post, 0.2F);
}
