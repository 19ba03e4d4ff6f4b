// Hands an island to Bullet's sequential impulse solver, as bodies, manifolds and constraints that
// are filled in afresh from pools. Overlaps are undone by split impulses, which add no speed.

#include "solver.hpp"

#include "bullet_math.hpp"
#include "faces.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <deque>

namespace xgame::detail {
namespace {

using Constraint = btGeneric6DofSpring2Constraint;

// Overlaps up to this many metres are left alone, so that what rests does not tremble.
constexpr float allowed_overlap = 0.0005F;

btRigidBody massless_body() {
    return {0.0F, nullptr, nullptr};
}

// The constraint's axes are 0 to 2 for moving, and 3 to 5 for turning. It counts turns clockwise,
// and its motors drive the second body.
void set_freedom(Constraint& constraint, const JointOptions& options) {
    const auto allow = [&](int axis, const std::optional<glm::vec2>& limits) {
        const glm::vec2 range = limits.value_or(glm::vec2(1.0F, -1.0F));  // Crossed means free.
        constraint.setLimit(axis, axis < 3 ? range.x : -range.y, axis < 3 ? range.y : -range.x);
    };
    const auto drive = [&](int axis, float speed) {
        constraint.enableMotor(axis, options.motor.force > 0.0F);
        constraint.setTargetVelocity(axis, -speed);
        constraint.setMaxMotorForce(axis, options.motor.force);
    };
    for (int axis = 0; axis < 6; ++axis) {
        constraint.setLimit(axis, 0.0F, 0.0F);
        constraint.setParam(BT_CONSTRAINT_STOP_ERP, axis < 3 ? 0.5F : 0.2F, axis);
    }
    if (options.kind == JointKind::fixed) {
        return;
    }
    const int free_axis = options.kind == JointKind::slider ? 0 : 3;
    allow(free_axis, options.limits);
    drive(free_axis, options.motor.speed);
    if (options.kind == JointKind::ball) {
        for (const int axis : {4, 5}) {
            allow(axis, options.swing ? std::optional(glm::vec2(-*options.swing, *options.swing))
                                      : std::nullopt);
            drive(axis, 0.0F);
        }
    }
}

// Returns a joint's frame relative to the centre and axes of inertia, which Bullet works with.
btTransform solver_frame(const BodyData* body, const xcore::Transform& frame) {
    if (body == nullptr) {
        return to_bullet(frame.position, frame.rotation);
    }
    const glm::quat back = glm::conjugate(body->inertia.axes);
    return to_bullet(back * (frame.position - body->local_center), back * frame.rotation);
}

}  // namespace

class Solver::Bullet : public btSequentialImpulseConstraintSolver {
public:
    Bullet() {
        ground_.setWorldTransform(btTransform::getIdentity());
        info_.m_solverMode |=
            SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
        info_.m_leastSquaresResidualThreshold = 1e-10F;
        info_.m_splitImpulsePenetrationThreshold = 0.0F;
        info_.m_warmstartingFactor = 1.0F;
        info_.m_erp2 = 0.4F;
    }

    void solve(const Island& island, const Substep& substep, const glm::vec3& gravity,
               int iterations) {
        substep_ = substep;
        used_bodies_ = 0;
        objects_.clear();
        for (BodyData* body : island.bodies) {
            load_body(*body, gravity);
        }
        load_manifolds(island.manifolds);
        load_joints(island.joints);
        info_.m_timeStep = substep.seconds;
        info_.m_numIterations = iterations;
        const auto count = [](const auto& list) { return static_cast<int>(list.size()); };
        solveGroupCacheFriendlySetup(objects_.data(), count(objects_), manifolds_.data(),
                                     count(manifolds_), constraints_.data(), count(constraints_),
                                     info_, nullptr);
        solveGroupCacheFriendlyIterations(objects_.data(), count(objects_), manifolds_.data(),
                                          count(manifolds_), constraints_.data(),
                                          count(constraints_), info_, nullptr);
        for (BodyData* body : island.bodies) {
            const btSolverBody& solved = m_tmpSolverBodyPool[bodies_[body->slot].getCompanionId()];
            body->nudge = to_glm(solved.m_pushVelocity) * substep.seconds;
            body->nudge_turn = to_glm(solved.m_turnVelocity) * (substep.seconds * 0.5F);
        }
        solveGroupCacheFriendlyFinish(objects_.data(), count(objects_), info_);
        read_back(island);
    }

private:
    btRigidBody& next_body(float mass, const glm::vec3& moments, const Motion& motion,
                           const glm::quat& rotation) {
        if (used_bodies_ == bodies_.size()) {
            bodies_.push_back(massless_body());
        }
        btRigidBody& body = bodies_[used_bodies_];
        body.setWorldArrayIndex(static_cast<int>(used_bodies_++));
        body.setMassProps(mass, to_bullet(moments * mass));
        body.setCollisionFlags(mass > 0.0F ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
        // Bullet's gyroscopic force divides by the inertia, and is nothing without a difference.
        const bool is_even = moments.x == moments.y && moments.x == moments.z;
        body.setFlags(is_even ? 0 : BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY);
        body.setWorldTransform(to_bullet(motion.center, rotation));
        body.updateInertiaTensor();
        body.setLinearVelocity(to_bullet(motion.velocity));
        body.setAngularVelocity(to_bullet(motion.angular_velocity));
        body.clearForces();
        body.setCompanionId(-1);
        if (mass > 0.0F) {
            objects_.push_back(&body);
        }
        return body;
    }

    void load_body(BodyData& body, const glm::vec3& gravity) {
        const BodyState& state = body.state;
        const BodyProperties& properties = body.properties;
        body.slot = static_cast<std::uint32_t>(used_bodies_);
        btRigidBody& loaded = next_body(properties.mass, body.inertia.moments,
                                        {state.center, state.velocity, state.angular_velocity},
                                        state.rotation * body.inertia.axes);
        loaded.applyCentralForce(
            to_bullet(state.force + gravity * (properties.gravity_scale * properties.mass)));
        loaded.applyTorque(to_bullet(state.torque));
    }

    btRigidBody& other_side(const Manifold& manifold) {
        if (manifold.second != nullptr) {
            return bodies_[manifold.second->slot];
        }
        if (manifold.pusher_mass == 0.0F && manifold.motion.is_still()) {
            return ground_;
        }
        return next_body(manifold.pusher_mass, glm::vec3(0.0F), manifold.motion,
                         xcore::no_rotation);
    }

    void load_manifolds(std::span<Manifold* const> manifolds) {
        if (manifold_pool_.size() < manifolds.size()) {
            manifold_pool_.resize(manifolds.size(),
                                  btPersistentManifold(nullptr, nullptr, 0, FLT_MAX, FLT_MAX));
        }
        manifolds_.clear();
        for (Manifold* manifold : manifolds) {
            btPersistentManifold& loaded = manifold_pool_[manifolds_.size()];
            manifolds_.push_back(&loaded);
            const btRigidBody& first = bodies_[manifold->first->slot];
            const btRigidBody& second = other_side(*manifold);
            loaded.setBodies(&first, &second);
            loaded.setNumContacts(manifold->count);
            for (int index = 0; index < manifold->count; ++index) {
                load_point(*manifold, manifold->storage[index], first, second,
                           loaded.getContactPoint(index));
            }
        }
    }

    static void load_point(const Manifold& manifold, const Manifold::Point& point,
                           const btRigidBody& first, const btRigidBody& second,
                           btManifoldPoint& loaded) {
        const btVector3 normal = to_bullet(manifold.normal);
        const btVector3 position = to_bullet(point.position);
        loaded = btManifoldPoint(position, position, normal,
                                 point.distance > 0.0F
                                     ? point.distance
                                     : glm::min(point.distance + allowed_overlap, 0.0F));
        loaded.m_positionWorldOnA = position;
        loaded.m_positionWorldOnB = position;
        loaded.m_combinedFriction = manifold.friction;
        loaded.m_combinedRestitution = point.bounce;
        // One row of friction lies along the slide, so that friction is the same every way.
        btVector3 slide =
            first.getVelocityInLocalPoint(position - first.getCenterOfMassPosition()) -
            second.getVelocityInLocalPoint(position - second.getCenterOfMassPosition());
        slide -= normal * normal.dot(slide);
        if (slide.length2() > 1e-3F) {
            loaded.m_lateralFrictionDir1 = slide.normalized();
            loaded.m_lateralFrictionDir2 = normal.cross(loaded.m_lateralFrictionDir1);
        } else {
            btPlaneSpace1(normal, loaded.m_lateralFrictionDir1, loaded.m_lateralFrictionDir2);
        }
        loaded.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
        loaded.m_appliedImpulse = point.impulse;
    }

    btRigidBody& joint_end(const BodyData* body) {
        if (body == nullptr) {
            return ground_;
        }
        if (!body->is_kinematic) {
            return bodies_[body->slot];
        }
        // It is already where the step ends, so it is taken back to where the substep begins.
        const glm::vec3 way = body->state.center - body->last_center;
        const glm::vec3 turn = turn_between(body->last_rotation, body->state.rotation);
        const float done = substep_.elapsed / substep_.step_seconds;
        return next_body(0.0F, glm::vec3(0.0F),
                         {body->last_center + way * done, way / substep_.step_seconds,
                          turn / substep_.step_seconds},
                         turn_by(turn * done) * body->last_rotation * body->inertia.axes);
    }

    void load_joints(std::span<JointData* const> joints) {
        constraints_.clear();
        for (const JointData* joint : joints) {
            if (constraints_.size() == constraint_pool_.size()) {
                constraint_pool_.emplace_back();
            }
            btRigidBody& second = joint_end(joint->second);
            btRigidBody& first = joint_end(joint->first);
            Constraint& constraint = constraint_pool_[constraints_.size()].emplace(
                second, first, solver_frame(joint->second, joint->frames.on_second),
                solver_frame(joint->first, joint->frames.on_first));
            set_freedom(constraint, joint->options);
            constraints_.push_back(&constraint);
        }
    }

    void read_back(const Island& island) {
        for (BodyData* body : island.bodies) {
            body->state.velocity = to_glm(bodies_[body->slot].getLinearVelocity());
            body->state.angular_velocity = to_glm(bodies_[body->slot].getAngularVelocity());
        }
        for (std::size_t index = 0; index < island.manifolds.size(); ++index) {
            Manifold& manifold = *island.manifolds[index];
            for (int point = 0; point < manifold.count; ++point) {
                manifold.storage[point].impulse = static_cast<float>(
                    manifold_pool_[index].getContactPoint(point).m_appliedImpulse);
            }
        }
    }

    btContactSolverInfo info_;
    Substep substep_;
    btRigidBody ground_ = massless_body();
    std::deque<btRigidBody> bodies_;
    std::size_t used_bodies_ = 0;
    std::vector<btPersistentManifold> manifold_pool_;
    std::deque<std::optional<Constraint>> constraint_pool_;
    std::vector<btCollisionObject*> objects_;
    std::vector<btPersistentManifold*> manifolds_;
    std::vector<btTypedConstraint*> constraints_;
};

Solver::Solver() : bullet_(std::make_unique<Bullet>()) {}
Solver::~Solver() = default;

void Solver::solve(const Island& island, const Substep& substep, const glm::vec3& gravity,
                   int iterations) {
    bullet_->solve(island, substep, gravity, iterations);
}

}  // namespace xgame::detail
