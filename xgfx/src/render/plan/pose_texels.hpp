#pragma once

#include "scene/scene_view.hpp"

namespace xgfx::detail {

/// One copy in a draw, and where its pose is in `PoseTexels` if it is skinned or morphed.
struct Instance {
    Row row = none;
    std::uint32_t material = 0;  ///< See `Draw::material`.
    std::uint32_t palette = 0;   ///< Three texels a bone.
    /// A texel (target, weight) for each that has weight, then an end mark.
    std::uint32_t morphs = 0;
};

/// The palettes and morph weights of one view. They are worked out straight into the upload:
/// only for what is drawn, and once for all the parts and passes that share a skin.
class PoseTexels {
public:
    void clear();
    [[nodiscard]] Instance add(const SceneView& scene, Row row);

    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }
    /// With whatever follows it.
    [[nodiscard]] std::span<const xcore::Affine> palette(const Instance& posed) const;

private:
    struct Palette {
        const xanim::Bone* skin;
        std::uint32_t texel;
        std::uint32_t older;  // The one before it for the same character, or `none`.
    };

    [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(texels_.size()); }
    [[nodiscard]] std::uint32_t add_palette(const PosedPart& part);

    xcore::CArray<glm::vec4> texels_;
    xcore::CArray<Palette> palettes_;
    xcore::CArray<std::uint32_t> newest_palettes_;  // By character.
};

}  // namespace xgfx::detail
