#pragma once

#include <xgame/physics/joint.hpp>

#include "mass.hpp"
#include "physics_access.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <utility>

namespace xgame::detail {

struct JointData;

/// Returns the turn about `vector` by its length in radians.
[[nodiscard]] glm::quat turn_by(const glm::vec3& vector);
/// Returns the vector for which `turn_by` leads from one rotation to the other.
[[nodiscard]] glm::vec3 turn_between(const glm::quat& from, const glm::quat& to);

struct PartData {
    Shape shape;
    xcore::Transform local;  ///< Relative to the body, with the body's scale in it.
    Collider collider;
    bool owns_collider = false;
    glm::vec3 middle{0.0F};     ///< The centre of mass, in the shape's own space.
    glm::vec3 half_size{0.0F};  ///< With the scale.
    float inner_radius = 0.0F;  ///< A ball of about this size fits in it.
    float padding = 0.0F;

    // These follow the body.
    xcore::Transform placed;
    glm::vec3 center{0.0F};
    ConvexShape convex;
    xcore::Aabb bounds;
};

struct BodyData {
    /// Works out the parts and the mass. Throws if an argument is bad.
    BodyData(std::span<const BodyPart> its_parts, const BodyOptions& options,
             const Colliders& colliders);

    [[nodiscard]] xcore::Transform transform() const;
    /// Sets the state's place, and brings the parts there.
    void put(const xcore::Transform& transform);
    void place_parts();
    [[nodiscard]] glm::vec3 velocity_at(const glm::vec3& point) const {
        return state.velocity + glm::cross(state.angular_velocity, point - state.center);
    }
    [[nodiscard]] bool sees(Collider collider, std::uint32_t layers) const {
        return (properties.collides_with & layers) != 0 &&
               std::ranges::find(ignored, collider) == ignored.end();
    }
    /// Returns the change of angular velocity that an angular impulse makes.
    [[nodiscard]] glm::vec3 spin_from(const glm::vec3& angular_impulse) const;

    Body handle;
    std::uint64_t id = 0;
    std::uint64_t user = 0;
    bool is_kinematic = false;
    BodyProperties properties;
    BodyState state;
    glm::vec3 scale{1.0F};
    glm::vec3 local_center{0.0F};
    Inertia inertia;
    float inner_radius = FLT_MAX;  ///< The least of its parts.
    std::vector<PartData> parts;
    std::vector<JointData*> joints;
    std::vector<Collider> ignored;
    glm::vec3 last_center{0.0F};  ///< Where a kinematic body was after the last step.
    glm::quat last_rotation = xcore::no_rotation;

    // These mean something only within a step.
    std::uint64_t searched_in = 0;  ///< The number of the substep that last found its contacts.
    std::uint64_t moved_in = 0;     ///< The number of the step that last moved it.
    std::uint32_t place = 0;        ///< Among those that are awake.
    std::uint32_t slot = 0;         ///< In the solver.
    bool is_free = false;           ///< Nothing touches or holds it.
    glm::vec3 travel{0.0F};         ///< The way that it is to go in this substep.
    glm::vec3 nudge{0.0F};          ///< These two take it out of what it overlaps.
    glm::vec3 nudge_turn{0.0F};
    float fraction = 1.0F;  ///< The share of the travel that is clear.
};

struct JointData {
    Joint handle;
    BodyData* first = nullptr;
    BodyData* second = nullptr;  ///< It is null for the world.
    JointOptions options;
    JointFrames frames;
};

void check_properties(const BodyProperties& properties);

}  // namespace xgame::detail
