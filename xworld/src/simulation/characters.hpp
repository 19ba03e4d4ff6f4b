#pragma once

#include <xgame/detail/collision_access.hpp>

#include "simulation/hierarchy.hpp"
#include "simulation/solids.hpp"

namespace xworld::detail {

/// Moves each `Character`. All its state is in the component, and a controller is made from that
/// for each step. One whose last step changed nothing rests until something near it changes, which
/// gives the same result as moving it would.
class Characters {
public:
    Characters(World& world, const Hierarchy& hierarchy, Solids& solids)
        : world_(world), hierarchy_(hierarchy), solids_(solids), tracker_(world.objects) {}

    /// Appends the objects whose capsules have changed.
    void update(std::vector<Object>& changed);
    /// Moves all, but on a replica only the local ones. Throws an `Error` that names the object if
    /// one of its numbers is out of range.
    void move(float seconds);
    /// Moves an object that has a `Character`, as a client does to predict it.
    void move_one(Object object, float seconds);
    /// Returns them in the order of their ids, as of the last `update`.
    [[nodiscard]] std::span<const Object> all();

private:
    struct Walker {
        xgame::Collider floor{};
        std::optional<xgame::detail::Surroundings> surroundings{};  // If it was standing still.
        bool is_resting = false;
    };

    void step(Object object, float seconds);
    [[nodiscard]] std::optional<xgame::Collider> floor_of(const Character& character,
                                                          const Walker& walker) const;
    void move_alone(Object object, xgame::CharacterController& controller,
                    const glm::vec3& velocity, float seconds);
    [[nodiscard]] bool keep_results(Object object, const xgame::CharacterController& controller);
    void write_transform(Object object, Transform placed, float seconds);

    World& world_;
    const Hierarchy& hierarchy_;
    Solids& solids_;
    xgame::ChangeTracker<Character> tracker_;
    ByObject<Walker> walkers_;
    std::vector<Object> order_;
    bool is_ordered_ = true;
    float last_seconds_ = 0.0F;
    std::vector<Object> family_;
    std::vector<std::pair<xgame::Collider, std::uint32_t>> hidden_;
};

}  // namespace xworld::detail
