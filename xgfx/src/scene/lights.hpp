#pragma once

#include "assets/sky_image.hpp"
#include "scene/attachments.hpp"

namespace xgfx {
class Lightmap;
}

namespace xgfx::detail {

/// All that lights a scene or is projected onto it: lamps, probes and decals, the environment and
/// the effects, and the lightmap with its fog of war. Whatever is stored here has been checked.
class Lights final : public RowListener {
public:
    explicit Lights(Hierarchy& hierarchy);

    Attachments<LightDesc> lamps;
    Attachments<ProbeDesc> probes;
    Attachments<DecalDesc> decals;
    Attachments<ReflectionBillboardDesc> reflection_billboards;

    [[nodiscard]] const Effects& effects() const { return effects_; }
    void set_effects(const Effects& effects);

    [[nodiscard]] const Environment& environment() const { return environment_; }
    void set_environment(const Environment& environment);
    /// The environment as it is drawn. Its sky's image is a cube map, and if the sky lights the
    /// scene, its ambient light stands in for that on devices that cannot do better.
    [[nodiscard]] const Environment& drawn_environment() const { return drawn_; }
    /// It is empty if the sky has no image.
    [[nodiscard]] const SkyImage& sky_image() const { return sky_image_; }

    [[nodiscard]] const std::shared_ptr<Lightmap>& lightmap() const { return lightmap_; }
    void set_lightmap(std::shared_ptr<Lightmap> lightmap) { lightmap_ = std::move(lightmap); }
    void set_hidden_in_fog(Row row, bool hidden);
    /// Brings the lightmap up to date, and hides what is in its fog. The rows must be placed.
    void update_lightmap();

private:
    void on_row_removed(Row row) override;

    Hierarchy* hierarchy_;
    Effects effects_;
    Environment environment_;
    Environment drawn_;
    SkyImage sky_image_;
    std::shared_ptr<Lightmap> lightmap_;
    xcore::CArray<Row> hidden_in_fog_;
    SparseArray<std::uint32_t> fog_places_;  // By row: 1 more than its place in that list, or 0.
};

}  // namespace xgfx::detail
