#pragma once

#include <xgame/physics/joint.hpp>

namespace xgame {

namespace detail {
struct Simulation;
}

struct PhysicsOptions {
    glm::vec3 gravity{0.0F, -9.81F, 0.0F};
    /// A longer step is cut into equal substeps. Halve it for long chains and heavy loads.
    float max_substep = 1.0F / 60;
    int iterations = 10;  ///< The solver's passes. Joints and slow stacks get three times as many.
    /// A body whose centre leaves this box is lost: it is reported, and sleeps.
    xcore::Aabb bounds{{-1e5F, -1000.0F, -1e5F}, glm::vec3(1e5F)};
};

/// How a character acts on bodies.
struct PushOptions {
    float mass = 80.0F;       ///< Kilograms.
    float strength = 500.0F;  ///< The newtons with which it pushes, or holds its ground.
};

using Sensor = xcore::Handle<struct SensorTag>;

/// A body that has entered or left a sensor.
struct SensorEvent {
    Sensor sensor{};
    Body body{};  ///< It is stale if the body left by being removed.
    bool entered = false;
};

struct PhysicsLine {
    glm::vec3 from{0.0F};
    glm::vec3 to{0.0F};
    glm::vec4 color{1.0F};
};

/// Moves rigid bodies among the colliders of a `CollisionWorld`, where each body is a collider too.
/// Colliders that the game moves push and carry bodies. The same calls give the same bits.
///
/// A null, stale or foreign handle throws. So does a number that is not finite or is beyond
/// `max_collision_extent`, and a negative mass, size, friction or time.
class PhysicsWorld {
public:
    /// Either world may be destroyed first, but no other call may come after the colliders' end.
    explicit PhysicsWorld(CollisionWorld& solids, const PhysicsOptions& options = {});
    PhysicsWorld(PhysicsWorld&&) noexcept;
    PhysicsWorld& operator=(PhysicsWorld&&) noexcept;
    /// Removes the colliders that it made.
    ~PhysicsWorld();

    /// Moves time on, by at most one second. Call it after moving colliders and characters.
    void step(float seconds);
    [[nodiscard]] const PhysicsOptions& options() const;
    /// Changes the options, and wakes all bodies.
    void set_options(const PhysicsOptions& options);

    // Bodies.

    Body add(const Shape& shape, const BodyOptions& options = {});
    /// Makes one body of several parts. Throws if there is none, or if the id is in use.
    Body add(std::span<const BodyPart> parts, const BodyOptions& options = {});
    /// Removes the body with its joints. A step does the same once one of its colliders is gone.
    void remove(Body body);
    [[nodiscard]] bool contains(Body body) const;
    [[nodiscard]] std::size_t size() const;
    /// Returns null if the collider is not part of a body.
    [[nodiscard]] Body body_of(Collider collider) const;
    [[nodiscard]] Collider collider(Body body, std::size_t part = 0) const;
    [[nodiscard]] std::uint64_t user(Body body) const;
    [[nodiscard]] const BodyProperties& properties(Body body) const;
    void set_properties(Body body, const BodyProperties& properties);
    /// Lets the body pass through one collider from now on, which may be another body's.
    void ignore(Body body, Collider collider);

    [[nodiscard]] xcore::Transform transform(Body body) const;
    /// Moves a kinematic body so that it carries and pushes others, and teleports any other body.
    /// The scale stays as it was.
    void set_transform(Body body, const xcore::Transform& transform);
    /// Puts the body elsewhere without pushing anything. It keeps its velocity.
    void teleport(Body body, const xcore::Transform& transform);
    [[nodiscard]] glm::vec3 velocity(Body body) const;
    void set_velocity(Body body, const glm::vec3& velocity);
    [[nodiscard]] glm::vec3 angular_velocity(Body body) const;
    void set_angular_velocity(Body body, const glm::vec3& angular_velocity);

    /// Adds newtons throughout the next step, at a point of the world or the centre of mass.
    void add_force(Body body, const glm::vec3& force, const std::optional<glm::vec3>& at = {});
    void add_torque(Body body, const glm::vec3& torque);
    /// Adds newton-seconds at once.
    void add_impulse(Body body, const glm::vec3& impulse, const std::optional<glm::vec3>& at = {});

    [[nodiscard]] bool is_asleep(Body body) const;
    void wake(Body body);

    /// Makes a collider count as a character in the next step. It pushes bodies as it tries to walk
    /// at `velocity`, gives way to heavy ones, and weighs on those that it stands on.
    void push_with(Collider capsule, const glm::vec3& velocity, const PushOptions& options = {});

    // Joints.

    /// Joins two bodies, or the first to the world if the second is null.
    Joint add_joint(Body first, Body second, const JointOptions& options = {});
    void remove(Joint joint);
    [[nodiscard]] bool contains(Joint joint) const;
    void set_motor(Joint joint, const Motor& motor);
    /// Returns the radians by which the first body has turned about the axis since the joint was
    /// made, or for a slider the metres that it has moved along it.
    [[nodiscard]] float position(Joint joint) const;

    // Sensors, which are the triggers of bodies: shapes that stop nothing and tell what is in them.

    Sensor add_sensor(const Shape& shape, const xcore::Transform& transform,
                      std::uint32_t layers = ~0U);
    void set_transform(Sensor sensor, const xcore::Transform& transform);
    void remove(Sensor sensor);
    /// Returns the bodies that were in it after the last step.
    [[nodiscard]] std::span<const Body> inside(Sensor sensor) const;

    // What happened in the last step. Each span is valid until the next one.

    /// Lists each pair once for each side on which they touch, unless they sleep.
    [[nodiscard]] std::span<const BodyContact> contacts() const;
    [[nodiscard]] std::span<const SensorEvent> sensor_events() const;
    /// Lists the bodies that moved, in the order of their ids.
    [[nodiscard]] std::span<const Body> moved() const;
    /// Lists the bodies that left the bounds. They sleep until they are teleported.
    [[nodiscard]] std::span<const Body> lost() const;

    /// Appends the outlines of bodies and sensors, the joints and the contacts.
    void draw(std::vector<PhysicsLine>& lines) const;

    // Saving. Call `notice_removals`, and keep what the three calls after it return. To load, make
    // the colliders, then a new world with the same bodies and joints, and then set the states.

    /// Wakes the bodies near colliders that have gone and height fields that were edited, as the
    /// next step would.
    void notice_removals();
    [[nodiscard]] const BodyState& state(Body body) const;
    [[nodiscard]] JointFrames frames(Joint joint) const;
    /// Lists what the game has done to colliders since the last step, which the next will feel.
    [[nodiscard]] std::vector<ColliderChange> collider_changes() const;
    void set_state(Body body, const BodyState& state);
    /// Replaces that list. Colliders that are not in the collision world are left out.
    void set_collider_changes(std::span<const ColliderChange> changes);

private:
    [[nodiscard]] detail::Simulation& simulation() const;

    std::unique_ptr<detail::Simulation> simulation_;
};

}  // namespace xgame
