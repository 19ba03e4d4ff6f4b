#pragma once

#include <xgame/collision/collision_world.hpp>

#include <vector>

namespace xgame::detail {

/// Lists the colliders that have been added, removed, moved or put in other layers, each once, with
/// what they were before. The collision world writes to it, and whoever watches that clears it.
class ColliderLog {
public:
    struct Change {
        Collider collider{};
        xcore::Transform transform{};
        xcore::Aabb bounds{};      ///< It is empty for a new collider and for a height field.
        std::uint32_t layers = 0;  ///< It is 0 for a new collider.
        bool has_jumped = false;   ///< It is new or was teleported, so it has no velocity.
    };

    /// Keeps the first record of each collider. `describe` is called only to make that.
    template <typename Describe>
    void note(Collider collider, bool jumps, const Describe& describe) {
        if (is_paused) {
            return;
        }
        if (find(collider) == nullptr) {
            if (collider.index >= places_.size()) {
                places_.resize(collider.index + 1);
            }
            places_[collider.index] = changes_.size();
            changes_.push_back(describe());
        }
        changes_[places_[collider.index]].has_jumped |= jumps;
    }

    /// Returns null if the collider has not changed.
    [[nodiscard]] const Change* find(Collider collider) const {
        const std::size_t place =
            collider.index < places_.size() ? places_[collider.index] : changes_.size();
        return place < changes_.size() && changes_[place].collider == collider ? &changes_[place]
                                                                               : nullptr;
    }
    [[nodiscard]] std::span<const Change> changes() const { return changes_; }
    void clear() { changes_.clear(); }

    bool is_paused = false;  ///< The watcher sets it while it makes changes itself.

private:
    std::vector<Change> changes_;
    std::vector<std::size_t> places_;  // By the collider's index. They may be out of date.
};

}  // namespace xgame::detail
