#pragma once

// What the formats that are older than glTF have in common in their materials.

#include "import_job.hpp"
#include "opacity_maps.hpp"

namespace xgfx::importing {

/// A material's maps as a file has them, with an image for each purpose.
struct StatedMaps {
    TextureSlot color{};  ///< This and the next three are loaded as colour, and the rest as data.
    TextureSlot emissive{};
    TextureSlot opacity{};
    TextureSlot baked_light{};
    TextureSlot normal{};  ///< It may turn out to hold heights.
    TextureSlot roughness{};
    TextureSlot metallic{};
    bool roughness_is_gloss = false;
};

/// Merges and packs the maps of one model, each set of images once.
class MaterialMaps {
public:
    explicit MaterialMaps(ImportJob& job) : job_(&job) {}

    /// Gives a material that has its numbers its maps. As in the programs that write these formats,
    /// a map takes its number's place.
    void apply(StatedMaps maps, MaterialDesc& material);

private:
    ImportJob* job_;
    OpacityMaps opacity_maps_;
};

/// What a surface gets if its file says nothing: matt grey, or white under vertex colours.
[[nodiscard]] MaterialDesc plain_material(bool has_vertex_colors);

/// Makes the material blended if `opacity` is between 0 and 1. Exporters disagree on whether 0 is
/// clear or solid, and nobody exports what cannot be seen, so it counts as solid.
void set_opacity(MaterialDesc& material, float opacity);

/// The roughness at which the renderer's highlight has this Phong exponent.
[[nodiscard]] float roughness_of_shininess(float shininess);

/// Converts a transform of UVs that count from the bottom. It turns about the image's centre, then
/// scales, then moves.
[[nodiscard]] glm::mat3 flipped_uv_transform(glm::vec2 scale, glm::vec2 offset, float angle = 0.0F);

}  // namespace xgfx::importing
