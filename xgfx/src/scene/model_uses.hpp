#pragma once

#include "assets/outfit.hpp"
#include "scene/appearances.hpp"

#include <unordered_map>

namespace xgfx::detail {

/// What a scene keeps for a model while it has instances of it, or any wear it: its materials, the
/// appearances of its parts, and the outfits that have been fitted to it.
class ModelUses {
public:
    ModelUses(Materials& materials, Appearances& appearances)
        : materials_(&materials), appearances_(&appearances) {}

    /// Counts one more user, and gives the appearance of each part, or `none` without a mesh.
    std::span<const std::uint32_t> acquire(const Model& model);
    void release(const ModelData& model);

    /// Lists the parts of `outfit` at and below its node `top`, or in all of it for -1. Throws if
    /// one does not fit the wearer, which must be in use.
    [[nodiscard]] std::vector<std::size_t> fit(const ModelData& wearer, const ModelData& outfit,
                                               int top);
    /// Counts one more row that wears a part that `fit` gave, and gives its plan and appearance.
    [[nodiscard]] std::pair<const PartPlan&, Appearance> put_on(const ModelData& wearer,
                                                                const Model& outfit,
                                                                std::size_t part);
    void take_off(const ModelData& wearer, const ModelData& outfit);

private:
    struct FittedOutfit {
        Outfit outfit;
        std::size_t rows = 0;
    };
    struct Use {
        Model model;
        std::vector<std::uint32_t> appearances;
        std::size_t users = 0;
        std::map<const ModelData*, FittedOutfit> outfits{};
    };

    [[nodiscard]] std::vector<std::uint32_t> acquire_appearances(const ModelData& model);

    Materials* materials_;
    Appearances* appearances_;
    std::unordered_map<const ModelData*, Use> uses_;
};

}  // namespace xgfx::detail
