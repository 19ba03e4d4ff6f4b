#include "scene/lights.hpp"

#include <xgfx/lightmap.hpp>

#include <xcore/error.hpp>

#include "assets/materials.hpp"

namespace xgfx::detail {
namespace {

void check_environment(const Environment& environment) {
    using xcore::is_finite;
    using xcore::reject;
    const Sun& sun = environment.sun;
    const Sky sky = environment.sky.value_or(Sky());
    const Fog fog = environment.fog.value_or(Fog());
    if (!is_finite(sun.color * sun.intensity + environment.ambient.sky +
                   environment.ambient.ground + sky.zenith + sky.horizon + sky.ground +
                   fog.color) ||
        !is_finite(environment.background)) {
        reject("a colour of the environment is not finite");
    }
    if (!is_finite(glm::normalize(sun.direction))) {
        reject("the sun's direction is zero or not finite");
    }
    if (const float distance = sun.shadow_distance.value_or(1.0F);
        !std::isfinite(distance) || distance <= 0.0F) {
        reject("the shadow distance is ", distance);
    }
    if (sky.cube_map && !sky.cube_map.is_cube()) {
        reject("the sky's image is not a cube map");
    }
    if (!std::isfinite(fog.end - fog.start) || fog.end <= fog.start) {
        reject("the fog starts at ", fog.start, " and ends at ", fog.end);
    }
    if (!std::isfinite(environment.exposure) || environment.exposure < 0.0F) {
        reject("the exposure is ", environment.exposure);
    }
}

}  // namespace

Lights::Lights(Hierarchy& hierarchy) : hierarchy_(&hierarchy) {
    hierarchy.add_listener(*this);
}

Row Lights::add(const LightDesc& light, const Placement& placement) {
    check_light(light);
    const Row row = hierarchy_->add(placement);
    attach(row, light);
    return row;
}

const LightDesc& Lights::lamp(Row row) const {
    const auto found = lamps_.find(row);
    if (found == lamps_.end()) {
        xcore::reject("the node is not a light");
    }
    return found->second;
}

void Lights::set_lamp(Row row, const LightDesc& light) {
    check_light(light);
    static_cast<void>(lamp(row));
    lamps_[row] = light;
}

void Lights::set_environment(const Environment& environment) {
    check_environment(environment);
    environment_ = environment;
}

void Lights::set_hidden_in_fog(Row row, bool hidden) {
    if (hidden) {
        hidden_in_fog_.insert(row);
    } else {
        hidden_in_fog_.erase(row);
        hierarchy_->set_fogged(row, false);
    }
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
    lamps_.erase(row);
    hidden_in_fog_.erase(row);
}

}  // namespace xgfx::detail
