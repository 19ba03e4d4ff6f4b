#include "render/plan/pose_texels.hpp"

namespace xgfx::detail {

void PoseTexels::clear() {
    texels_.clear();
    palettes_.clear();
    newest_palettes_.clear();
}

Instance PoseTexels::add(const SceneView& scene, Row row) {
    const PosedPart part = scene.characters.posed_part(row);
    Instance posed{.row = row};
    if (part.plan.skin >= 0) {
        posed.palette = add_palette(part);
    }
    if (part.plan.morph_joint >= 0) {
        posed.morphs = end();
        const std::span<const float> weights =
            part.animux.pose().morph_weights(part.plan.morph_joint);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0.0F) {
                texels_.push_back(glm::vec4(target, weights[target], 0, 0));
            }
        }
        texels_.push_back(glm::vec4(FLT_MAX, 0, 0, 0));
    }
    return posed;
}

std::span<const xcore::Affine> PoseTexels::palette(const Instance& posed) const {
    const std::span<const glm::vec4> rest = texels().subspan(posed.palette);
    return {reinterpret_cast<const xcore::Affine*>(rest.data()), rest.size() / 3};
}

std::uint32_t PoseTexels::add_palette(const PosedPart& part) {
    const std::span<const xanim::Bone> skin = part.plan.bones;
    if (part.character >= newest_palettes_.size()) {
        newest_palettes_.resize(part.character + 1, none);
    }
    std::uint32_t& newest = newest_palettes_[part.character];
    for (std::uint32_t index = newest; index != none; index = palettes_[index].older) {
        if (palettes_[index].skin == skin.data()) {
            return palettes_[index].texel;
        }
    }
    texels_.resize((texels_.size() + 2) / 3 * 3);
    palettes_.push_back({skin.data(), end(), newest});
    newest = static_cast<std::uint32_t>(palettes_.size() - 1);
    auto* matrices = reinterpret_cast<xcore::Affine*>(texels_.extend(3 * skin.size()));
    xanim::make_palette(skin, part.animux.model_matrices(), {matrices, skin.size()});
    return palettes_.back().texel;
}

}  // namespace xgfx::detail
