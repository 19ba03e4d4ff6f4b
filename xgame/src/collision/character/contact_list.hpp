#pragma once

#include <xgame/collision/character_controller.hpp>

#include "collision/world/colliders.hpp"

#include <algorithm>

namespace xgame::detail {

/// Collects what a character touches in one tick, in the controller's own array.
class ContactList {
public:
    explicit ContactList(std::span<CharacterContact> storage) : storage_(storage) {}

    /// Keeps the first contact with each side of a collider. Half of the room is kept for colliders
    /// that are not in the list yet, so that one rough mesh cannot crowd out the others.
    void add(const ColliderImpact& impact) {
        const glm::vec3 normal = impact.contact.normal;
        const bool crowded = 2 * size_ >= storage_.size();
        const auto repeats = [&](const CharacterContact& known) {
            return known.collider == impact.collider &&
                   (crowded || glm::dot(known.normal, normal) > same_side);
        };
        if (size_ < storage_.size() && std::ranges::none_of(storage_.first(size_), repeats)) {
            storage_[size_++] = {impact.collider, impact.contact.point, normal};
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Forgets the contacts of a move that was only tried.
    void truncate(std::size_t size) { size_ = size; }

private:
    static constexpr float same_side = 0.94F;  // The cosine of 20 degrees.

    std::span<CharacterContact> storage_;
    std::size_t size_ = 0;
};

}  // namespace xgame::detail
