#include "collide/pairs.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include <memory>

namespace bench {
namespace {

btVector3 to_bullet(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

btTransform to_bullet(const xcore::Transform& pose) {
    const glm::quat& turn = pose.rotation;
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), to_bullet(pose.position));
}

// Without margins, which would round the corners and so make other shapes of them.
std::shared_ptr<btConvexShape> to_bullet(const Solid& solid) {
    if (solid.kind == Solid::Kind::capsule) {
        return std::make_shared<btCapsuleShape>(solid.radius, 2.0F * solid.half_size().y);
    }
    std::shared_ptr<btConvexShape> shape;
    if (solid.kind == Solid::Kind::box) {
        shape = std::make_shared<btBoxShape>(to_bullet(solid.half_size()));
    } else {
        shape = std::make_shared<btConvexHullShape>(
            &solid.corners.front().x, static_cast<int>(solid.corners.size()), sizeof(glm::vec3));
    }
    shape->setMargin(0.0F);
    return shape;
}

struct BulletPairs {
    std::vector<std::shared_ptr<btConvexShape>> shapes;
    std::vector<btGjkPairDetector::ClosestPointInput> inputs;
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver epa;
};

}  // namespace

PairSolver bullet_solver(const PairSet& set) {
    const auto state = std::make_shared<BulletPairs>();
    for (const Solid& solid : set.solids) {
        state->shapes.push_back(to_bullet(solid));
    }
    for (const SolidPair& pair : set.pairs) {
        auto& input = state->inputs.emplace_back();
        input.m_transformA = to_bullet(pair.first_pose);
        input.m_transformB = to_bullet(pair.second_pose);
    }
    return [state, &set](std::span<float> distances) {
        for (std::size_t index = 0; index < set.pairs.size(); ++index) {
            const SolidPair& pair = set.pairs[index];
            btGjkPairDetector detector(state->shapes[pair.first].get(),
                                       state->shapes[pair.second].get(), &state->simplex,
                                       &state->epa);
            btPointCollector result;
            detector.getClosestPoints(state->inputs[index], result, nullptr);
            distances[index] = result.m_hasResult ? result.m_distance : 0.0F;
        }
    };
}

}  // namespace bench
