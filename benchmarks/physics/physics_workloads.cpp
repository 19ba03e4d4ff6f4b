// A thousand boxes fall into a bowl of triangles. One iteration is the first three seconds, in
// which they fall, crash and pile up. Both sides take 60 steps a second with 10 iterations and two
// rows of friction, and read every transform after each step.

#include <xgame/physics/physics_world.hpp>

#include <xcore/error.hpp>
#include <xcore/random.hpp>

#include "workload.hpp"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <btBulletDynamicsCommon.h>

#include <deque>

namespace bench {
namespace {

constexpr int pile_steps = 180;
constexpr float pile_tick = 1.0F / 60;
constexpr float crate_size = 0.8F;
constexpr float crate_friction = 0.6F;

using Places = std::vector<glm::vec3>;

float bowl_height(float x, float z) {
    return 0.02F * (x * x + z * z) + 0.1F * std::sin(x) * std::cos(z);
}

struct PileScene {
    PileScene() {
        constexpr std::uint32_t side = 41;
        for (std::uint32_t index = 0; index < side * side; ++index) {
            const glm::vec2 place = glm::vec2(glm::uvec2(index % side, index / side)) - 20.0F;
            positions.emplace_back(place.x, bowl_height(place.x, place.y), place.y);
            if (index % side + 1 < side && index / side + 1 < side) {
                indices.insert(indices.end(), {index, index + side, index + side + 1, index,
                                               index + side + 1, index + 1});
            }
        }
        xcore::Random random(1);
        for (int index = 0; index < 1000; ++index) {
            const glm::vec3 cell(glm::ivec3(index % 14, index / 196, index / 14 % 14));
            const glm::vec3 axis(random.between(-1, 1), 1, random.between(-1, 1));
            crates.push_back({cell * 1.4F + glm::vec3(-9.1F, 4.5F, -9.1F),
                              glm::angleAxis(random.between(0, 6), glm::normalize(axis))});
        }
    }

    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<xcore::Transform> crates;
};

Places pile_with_xengine(const PileScene& scene) {
    xgame::CollisionWorld solids;
    solids.add(xgame::TriangleMesh(scene.positions, scene.indices));
    xgame::PhysicsWorld physics(solids);
    std::vector<xgame::Body> bodies;
    bodies.reserve(scene.crates.size());
    for (const xcore::Transform& crate : scene.crates) {
        bodies.push_back(physics.add(xgame::Shape::box(glm::vec3(crate_size)),
                                     {.transform = crate, .friction = crate_friction}));
    }
    Places places(bodies.size());
    for (int step = 0; step < pile_steps; ++step) {
        physics.step(pile_tick);
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            places[index] = physics.transform(bodies[index]).position;
        }
    }
    return places;
}

bool smooth_seams(btManifoldPoint& point, const btCollisionObjectWrapper* crate, int /*part*/,
                  int /*index*/, const btCollisionObjectWrapper* ground, int part, int triangle) {
    btAdjustInternalEdgeContacts(point, ground, crate, part, triangle);
    return true;
}

// It has a tree of quantised boxes, one shared shape, pools that never overflow, and no updates of
// what sleeps. It smooths the mesh's seams as xengine does, but sweeps nothing.
Places pile_with_bullet(PileScene scene) {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = 8192;
    pools.m_defaultMaxCollisionAlgorithmPoolSize = 8192;
    btDefaultCollisionConfiguration configuration(pools);
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btTriangleIndexVertexArray triangles(
        static_cast<int>(scene.indices.size() / 3), reinterpret_cast<int*>(scene.indices.data()),
        12, static_cast<int>(scene.positions.size()), &scene.positions[0].x, 12);
    btBvhTriangleMeshShape mesh(&triangles, true);
    btTriangleInfoMap edges;
    btGenerateInternalEdgeInfo(&mesh, &edges);
    gContactAddedCallback = smooth_seams;
    btBoxShape box(btVector3(crate_size, crate_size, crate_size) / 2);
    btVector3 inertia;
    box.calculateLocalInertia(1, inertia);
    std::deque<btRigidBody> bodies;

    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.setGravity({0, -9.81F, 0});
    world.setForceUpdateAllAabbs(false);
    world.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    btRigidBody& ground = bodies.emplace_back(0.0F, nullptr, &mesh);
    ground.setCollisionFlags(ground.getCollisionFlags() |
                             btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    for (const auto& [position, rotation, scale] : scene.crates) {
        bodies.emplace_back(1.0F, nullptr, &box, inertia)
            .setCenterOfMassTransform(btTransform({rotation.x, rotation.y, rotation.z, rotation.w},
                                                  {position.x, position.y, position.z}));
    }
    for (btRigidBody& body : bodies) {
        body.setFriction(std::sqrt(crate_friction));  // Bullet multiplies the two.
        world.addRigidBody(&body);
    }
    Places places(scene.crates.size());
    for (int step = 0; step < pile_steps; ++step) {
        world.stepSimulation(pile_tick, 0);
        for (std::size_t index = 0; index < places.size(); ++index) {
            const btVector3& origin = bodies[index + 1].getCenterOfMassPosition();
            places[index] = {origin.x(), origin.y(), origin.z()};
        }
    }
    gContactAddedCallback = nullptr;
    return places;
}

// Returns how high the boxes lie above the bowl, on average.
float pile_height(const Places& places) {
    float sum = 0.0F;
    for (const glm::vec3& place : places) {
        sum += glm::max(place.y - bowl_height(place.x, place.z), 0.0F);
    }
    return sum / static_cast<float>(places.size());
}

std::string check_piles() {
    const PileScene scene;
    const Places ours = pile_with_xengine(scene);
    for (const glm::vec3& place : ours) {
        if (place.y < bowl_height(place.x, place.z) + 0.3F) {
            xcore::fail(xcore::ErrorCode::bad_data, "a box has sunk into the ground");
        }
    }
    const float height = pile_height(ours);
    const float theirs = pile_height(pile_with_bullet(scene));
    if (std::abs(height / theirs - 1.0F) > 0.15F) {
        xcore::fail(xcore::ErrorCode::bad_data, "the piles are ", height, " and ", theirs,
                    " m high");
    }
    return xcore::concat("the boxes lie ", height, " m above the ground, and Bullet's ", theirs);
}

}  // namespace

std::vector<Workload> physics_workloads() {
    const auto ours = []() -> Step { return [scene = PileScene()] { pile_with_xengine(scene); }; };
    const auto theirs = []() -> Step { return [scene = PileScene()] { pile_with_bullet(scene); }; };
    return {{"physics/pile", {{"xengine", ours}, {"bullet", theirs}}, check_piles}};
}

}  // namespace bench
