#include "scene/lights.hpp"

#include <xgfx/lightmap.hpp>

namespace xgfx::detail {

Lights::Lights(Hierarchy& hierarchy)
    : lamps(hierarchy, "light"),
      probes(hierarchy, "probe"),
      decals(hierarchy, "decal"),
      reflection_billboards(hierarchy, "reflection billboard"),
      hierarchy_(&hierarchy) {
    hierarchy.add_listener(*this);
}

void Lights::set_effects(const Effects& effects) {
    check(effects);
    effects_ = effects;
}

void Lights::set_environment(const Environment& environment) {
    check(environment);
    Sky sky = environment.sky.value_or(Sky());
    const mingl::Image image = sky.panorama ? sky.panorama : sky.cube_map;
    if (image.identity().lock() != sky_image_.source.identity().lock()) {
        sky_image_ = image ? SkyImage(image) : SkyImage();
    }
    environment_ = environment;
    drawn_ = environment;
    if (!environment.sky) {
        return;
    }
    sky.cube_map = sky_image_.shown;
    sky.lights_scene = sky.lights_scene.value_or(static_cast<bool>(sky.panorama));
    if (sky.lights_scene == true) {
        const Ambient ambient = image ? sky_image_.ambient : ambient_of_gradient(sky);
        drawn_.ambient = {ambient.sky * sky.intensity, ambient.ground * sky.intensity};
    }
    drawn_.sky = sky;
}

void Lights::set_hidden_in_fog(Row row, bool hidden) {
    if (hidden == (fog_places_[row] != 0)) {
        return;
    }
    if (hidden) {
        hidden_in_fog_.push_back(row);
        fog_places_.edit(row) = static_cast<std::uint32_t>(hidden_in_fog_.size());
        return;
    }
    const std::uint32_t place = fog_places_[row];
    fog_places_.edit(hidden_in_fog_.back()) = place;
    fog_places_.reset(row);
    hidden_in_fog_.swap_remove(place - 1);
    hierarchy_->set_fogged(row, false);
}

void Lights::update_lightmap() {
    if (lightmap_) {
        lightmap_->update();
    }
    const bool has_fog = lightmap_ && lightmap_->options().fog_of_war;
    for (const Row row : hidden_in_fog_) {
        const glm::vec3 position = hierarchy_->position_and_scale(row).position;
        hierarchy_->set_fogged(row, has_fog && !(xcore::is_finite(position) &&
                                                 lightmap_->is_visible({position.x, position.z})));
    }
}

void Lights::on_row_removed(Row row) {
    set_hidden_in_fog(row, false);
}

}  // namespace xgfx::detail
