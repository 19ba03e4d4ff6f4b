#include "scene/model_uses.hpp"

#include "access.hpp"
#include "scene/row.hpp"

namespace xgfx::detail {

std::vector<std::uint32_t> ModelUses::acquire_appearances(const ModelData& model) {
    std::vector<Material> materials(model.materials.size() + 1);  // The first is for tiles without.
    std::vector<std::uint32_t> ids(model.parts.size(), none);
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        const PartPlan& part = model.parts[index];
        if (part.mesh < 0) {
            continue;
        }
        Appearance appearance = Appearance::of(share(model.meshes[part.mesh]), {});
        appearance.skinned = part.skin >= 0;
        appearance.morphed = part.morph_joint >= 0;
        for (TileUse& use : appearance.tiles) {
            const int number = model.material_of(use.mesh->tiles()[use.tile]);
            Material& material = materials[number + 1];
            if (!material) {
                material =
                    materials_->add(number < 0 ? MaterialDesc() : model.materials[number], true);
            }
            use.material = material;
        }
        ids[index] = appearances_->acquire(appearance);
    }
    return ids;
}

std::span<const std::uint32_t> ModelUses::acquire(const Model& model) {
    const ModelData& data = Access::data(model);
    auto use = uses_.find(&data);
    if (use == uses_.end()) {
        use = uses_.emplace(&data, Use{model, acquire_appearances(data)}).first;
    }
    ++use->second.users;
    return use->second.appearances;
}

void ModelUses::release(const ModelData& model) {
    Use& use = uses_.at(&model);
    if (--use.users != 0) {
        return;
    }
    for (const std::uint32_t appearance : use.appearances) {
        if (appearance != none) {
            appearances_->release(appearance);
        }
    }
    uses_.erase(&model);
}

std::vector<std::size_t> ModelUses::fit(const ModelData& wearer, const ModelData& outfit, int top) {
    auto& outfits = uses_.at(&wearer).outfits;
    Outfit fresh(outfit, wearer);
    const auto known = outfits.find(&outfit);
    Outfit& fitting = known != outfits.end() ? known->second.outfit : fresh;
    std::vector<std::size_t> parts = fitting.parts_below(top);
    for (const std::size_t part : parts) {
        static_cast<void>(fitting.fit(part));
    }
    if (!parts.empty()) {
        outfits.try_emplace(&outfit, FittedOutfit{std::move(fresh)});
    }
    return parts;
}

std::pair<const PartPlan&, Appearance> ModelUses::put_on(const ModelData& wearer,
                                                         const Model& outfit, std::size_t part) {
    FittedOutfit& fitted = uses_.at(&wearer).outfits.at(&Access::data(outfit));
    const PartPlan& plan = fitted.outfit.fit(part);
    ++fitted.rows;
    Appearance appearance = (*appearances_)[acquire(outfit)[part]];
    appearance.morphed = plan.morph_joint >= 0;
    return {plan, std::move(appearance)};
}

void ModelUses::take_off(const ModelData& wearer, const ModelData& outfit) {
    auto& outfits = uses_.at(&wearer).outfits;
    if (--outfits.at(&outfit).rows == 0) {
        outfits.erase(&outfit);
    }
    release(outfit);
}

}  // namespace xgfx::detail
