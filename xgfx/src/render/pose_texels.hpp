#pragma once

#include "scene/scene_data.hpp"

namespace xgfx::detail {

/// An instance, and where its pose is in `PoseTexels` if it is skinned or morphed.
struct PosedRow {
    Row row = none;
    std::uint32_t palette = 0;  ///< Three texels a bone.
    /// A texel (target, weight) for each that has weight, then an end mark.
    std::uint32_t morphs = 0;
};

/// The palettes and morph weights of one picture. They are worked out straight into the upload:
/// only for what is drawn, and once for all the parts and passes that share a skin.
class PoseTexels {
public:
    void restart(SceneData& scene);
    [[nodiscard]] PosedRow add(SceneData& scene, Row row);

    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }
    /// With whatever follows it.
    [[nodiscard]] std::span<const xcore::Affine> palette(const PosedRow& posed) const;

private:
    [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(texels_.size()); }
    [[nodiscard]] std::uint32_t add_palette(Instance& instance, std::span<const xanim::Bone> skin);

    xcore::CArray<glm::vec4> texels_;
    std::uint64_t stamp_ = 0;
};

}  // namespace xgfx::detail
