#pragma once

#include <xgame/collision/character_controller.hpp>

// What xworld needs of collision to save it and to let characters rest. None of it is in the API.

namespace xgame::detail {

/// Differs whenever a collider that a resting character could feel has come, changed or gone.
struct Surroundings {
    std::uint64_t last_change = 0;
    std::uint64_t count = 0;
    std::uint64_t field_revisions = 0;

    friend bool operator==(const Surroundings&, const Surroundings&) = default;
};

struct CollisionAccess {
    /// Ends the motion of every collider, and returns the revision at which that happened.
    static std::uint64_t settle(const CollisionWorld& world);
    /// Makes the character's next move heed the motions that came after that revision.
    static void heed_since(CharacterController& character, std::uint64_t revision);
    /// Says where the collider's motion began. With no such place, it has been teleported.
    static void set_motion(CollisionWorld& world, Collider collider,
                           const std::optional<xcore::Transform>& from);
    /// Sets a collider's layers for a moment, without that counting as a change.
    static std::uint32_t swap_layers(CollisionWorld& world, Collider collider,
                                     std::uint32_t layers);
    [[nodiscard]] static Surroundings surroundings(const CollisionWorld& world,
                                                   const glm::dvec3& feet,
                                                   const CharacterOptions& options, float seconds);
};

}  // namespace xgame::detail
