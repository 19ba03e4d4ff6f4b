#pragma once

#include <xgfx/environment.hpp>
#include <xgfx/light.hpp>

#include "scene/hierarchy.hpp"

#include <map>
#include <set>

namespace xgfx {
class Lightmap;
}

namespace xgfx::detail {

/// All that lights a scene: its lamps, its environment, and its lightmap with the fog of war.
/// Whatever is stored here has been checked.
class Lights final : public RowListener {
public:
    explicit Lights(Hierarchy& hierarchy);

    Row add(const LightDesc& light, const Placement& placement);
    /// Makes a row a lamp, with a light that is valid.
    void attach(Row row, const LightDesc& light) { lamps_.emplace(row, light); }
    /// Each throws unless the row is a lamp.
    [[nodiscard]] const LightDesc& lamp(Row row) const;
    void set_lamp(Row row, const LightDesc& light);
    [[nodiscard]] const std::map<Row, LightDesc>& lamps() const { return lamps_; }

    [[nodiscard]] const Environment& environment() const { return environment_; }
    void set_environment(const Environment& environment);

    [[nodiscard]] const std::shared_ptr<Lightmap>& lightmap() const { return lightmap_; }
    void set_lightmap(std::shared_ptr<Lightmap> lightmap) { lightmap_ = std::move(lightmap); }
    void set_hidden_in_fog(Row row, bool hidden);
    /// Brings the lightmap up to date, and hides what is in its fog. The rows must be placed.
    void update_lightmap();

private:
    void on_row_removed(Row row) override;

    Hierarchy* hierarchy_;
    std::map<Row, LightDesc> lamps_;
    Environment environment_;
    std::shared_ptr<Lightmap> lightmap_;
    std::set<Row> hidden_in_fog_;
};

}  // namespace xgfx::detail
