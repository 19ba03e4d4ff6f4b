#pragma once

#include <xgame/physics/body.hpp>

namespace xgame {

using Joint = xcore::Handle<struct JointTag>;

enum class JointKind {
    fixed,   ///< The bodies move as one.
    hinge,   ///< The first turns about the axis.
    ball,    ///< It turns freely about the anchor.
    slider,  ///< It moves along the axis.
};

/// Where a joint is on each of its bodies, without their scale. X is the joint's axis.
struct JointFrames {
    xcore::Transform on_first{};
    xcore::Transform on_second{};  ///< It is in the world if there is no second body.
};

/// Drives a joint about or along its axis. With a force and no speed it acts as friction.
struct Motor {
    float speed = 0.0F;  ///< Radians a second, or metres a second for a slider.
    float force = 0.0F;  ///< The most that it uses, in newton-metres or newtons.
};

struct JointOptions {
    JointKind kind = JointKind::hinge;
    /// In the world, as the bodies stand now. By default it is the first one's centre of mass.
    std::optional<glm::vec3> anchor{};
    glm::vec3 axis{0.0F, 1.0F, 0.0F};  ///< In the world too.
    /// The least and greatest `PhysicsWorld::position` of the joint. Angles are within pi of 0.
    std::optional<glm::vec2> limits{};
    /// How far a ball joint's axis may swing to each side, in radians up to 1.5.
    std::optional<float> swing{};
    Motor motor{};
    bool collide = false;  ///< Whether the two bodies still collide with each other.
    /// Takes the place of the anchor and the axis, as when a saved game is loaded.
    std::optional<JointFrames> frames{};
    std::uint64_t id = 0;  ///< As `BodyOptions::id`.
};

void describe(xcore::FieldTable<JointKind>& table);
void describe(xcore::FieldTable<JointFrames>& table);

}  // namespace xgame
