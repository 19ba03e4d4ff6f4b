#pragma once

#include <xgame/detail/collider_watch.hpp>

#include "bake/tile_input.hpp"

namespace xgame::detail {

/// Knows which colliders and volumes a mesh is baked from, and where they have changed.
class LevelGeometry {
public:
    LevelGeometry(const CollisionWorld& world, const NavOptions& options,
                  const BakeSettings& settings)
        : options_(options), settings_(settings), watch_(world) {}

    NavVolumeId add(const NavVolume& volume);
    void remove(NavVolumeId volume);
    void reconsider(Collider collider) {
        if (collider) {
            pending_.push_back(collider);
        }
    }

    /// Catches up with the world, and adds to `changes`. Call it before the functions below.
    void update();

    /// Copies what a tile is baked from.
    [[nodiscard]] TileInput gather(glm::ivec2 place) const;
    /// Returns the tiles in the box that are near a collider, or throws if there are too many.
    [[nodiscard]] std::vector<glm::ivec2> places_in(const xcore::Aabb& box) const;

    std::vector<xcore::Aabb> changes;  ///< Whoever acts on them clears them.

private:
    struct Included {
        Collider collider{};
        xcore::Transform transform{};
        xcore::Aabb bounds{};
        std::uint64_t field_revision = 0;
    };

    struct Volume {
        NavVolume volume{};
        xcore::Aabb bounds{};  // It is empty once the volume has been removed.
    };

    void refresh(Collider collider);
    void follow_edits(Included& included);
    [[nodiscard]] bool is_included(Collider collider) const {
        return collider.index < included_.size() && included_[collider.index].collider == collider;
    }

    const NavOptions& options_;
    const BakeSettings& settings_;
    ColliderWatch watch_;
    std::vector<Collider> pending_;
    std::vector<Included> included_;  // By the collider's index.
    std::vector<Collider> fields_;
    xcore::HandlePool<NavVolumeTag> volume_ids_;
    std::vector<Volume> volumes_;
};

}  // namespace xgame::detail
