#include "render/pose_texels.hpp"

#include <algorithm>

namespace xgfx::detail {

void PoseTexels::restart(SceneData& scene) {
    texels_.clear();
    stamp_ = ++scene.draw_stamp;
}

PosedRow PoseTexels::add(SceneData& scene, Row row) {
    const auto [instance, plan] = scene.nodes.links[row];
    PosedRow posed{.row = row};
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a row that deforms has a link.
    if (plan->skin >= 0) {
        posed.palette = add_palette(*instance, plan->bones);
    }
    if (plan->morph_joint >= 0) {
        posed.morphs = end();
        const std::span<const float> weights =
            instance->animux().pose().morph_weights(plan->morph_joint);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0.0F) {
                texels_.push_back(glm::vec4(target, weights[target], 0, 0));
            }
        }
        texels_.push_back(glm::vec4(FLT_MAX, 0, 0, 0));
    }
    return posed;
}

std::span<const xcore::Affine> PoseTexels::palette(const PosedRow& posed) const {
    const std::span<const glm::vec4> rest = texels().subspan(posed.palette);
    return {reinterpret_cast<const xcore::Affine*>(rest.data()), rest.size() / 3};
}

// An instance's places are filled from the front, so the first stale one ends the search.
std::uint32_t PoseTexels::add_palette(Instance& instance, std::span<const xanim::Bone> skin) {
    const auto found = std::ranges::find_if(instance.palettes, [&](const PalettePlace& place) {
        return place.stamp != stamp_ || place.skin == skin.data();
    });
    PalettePlace& place =
        found != instance.palettes.end() ? *found : instance.palettes.emplace_back();
    if (place.stamp != stamp_) {
        texels_.resize((texels_.size() + 2) / 3 * 3);
        place = {skin.data(), stamp_, end()};
        auto* palette = reinterpret_cast<xcore::Affine*>(texels_.extend(3 * skin.size()));
        xanim::make_palette(skin, instance.animux().model_matrices(), {palette, skin.size()});
    }
    return place.texel;
}

}  // namespace xgfx::detail
