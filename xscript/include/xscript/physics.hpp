#pragma once

// Rigid bodies for scripts. A game that includes this links `xengine::xworld_physics`.

#include <xscript/scripts.hpp>

#include <xworld/physics.hpp>

namespace xscript {

/// Gives scripts the table `physics`. Masses, velocities, joints and impacts need nothing here, as
/// they are components and messages. The physics must last for as long as the scripts run.
inline void expose_physics(Scripts& scripts, xworld::Physics& physics) {
    using Point = const std::optional<glm::vec3>&;
    scripts.expose(
        "physics.add_impulse",
        [&physics](xgame::Object object, const glm::vec3& impulse, Point at) {
            physics.add_impulse(object, impulse, at);
        },
        {"object, impulse, at", "Knocks the object's body, if it has one, in newton-seconds."});
    scripts.expose(
        "physics.add_force",
        [&physics](xgame::Object object, const glm::vec3& force, Point at) {
            physics.add_force(object, force, at);
        },
        {"object, force, at", "Pushes the object's body, if it has one, for this tick."});
}

}  // namespace xscript
