#pragma once

#include <xworld/components/terrain.hpp>
#include <xworld/world.hpp>

#include <xcore/geometry/height_field.hpp>
#include <xgame/change_tracker.hpp>

#include <map>

namespace xworld::detail {

/// Keeps a height field in world space for each `Terrain`.
class Terrains {
public:
    explicit Terrains(World& world) : world_(world), tracker_(world.objects) {}

    /// Appends the objects whose field or layers have changed.
    void update(std::vector<Object>& changed);
    [[nodiscard]] std::shared_ptr<xcore::HeightField> field_of(Object object) const;

private:
    struct Ground {
        xcore::Asset<xcore::HeightField> asset{};
        std::uint64_t revision = 0;
        Transform place{};
        std::shared_ptr<xcore::HeightField> field{};
    };

    World& world_;
    xgame::ChangeTracker<Terrain> tracker_;
    std::map<Object, Ground> grounds_;
};

}  // namespace xworld::detail
