#pragma once

// Rigid bodies in a world. It belongs to the library `xengine::xworld_physics`.

#include <xworld/components/bodies.hpp>
#include <xworld/world.hpp>

#include <xgame/physics/physics_world.hpp>

namespace xworld {

/// Moves the objects that have a `RigidBody`, in each tick of a world, and lets characters push
/// them. Make it before loading a level or a save, so that its components are known by name.
///
/// A tick throws an `Error` that names the object if a component has a number out of range.
class Physics final : public System {
public:
    /// Throws if an option is out of range. Saves do not keep the options.
    explicit Physics(World& world, const xgame::PhysicsOptions& options = {});
    ~Physics() override;

    /// These act as in `xgame::PhysicsWorld`, on the body that the object is or is a part of. They
    /// do nothing if there is none, so they can be given whatever a ray has hit.
    void add_impulse(Object object, const glm::vec3& impulse,
                     const std::optional<glm::vec3>& at = {});
    void add_force(Object object, const glm::vec3& force, const std::optional<glm::vec3>& at = {});

    /// Returns the body that the object is or is a part of, or null. The handle is another after a
    /// load, and after the object's colliders have changed.
    [[nodiscard]] xgame::Body body_of(Object object);
    /// Gives the bodies themselves, for their contacts, their sleep and their debug lines. What the
    /// game adds there is not saved, and a load removes it.
    [[nodiscard]] xgame::PhysicsWorld& bodies() { return bodies_; }

private:
    struct State;

    void tick(const xgame::Tick& tick) override;
    void before_save() override;
    void after_restore() override;

    xgame::PhysicsWorld bodies_;
    std::unique_ptr<State> state_;
};

}  // namespace xworld
