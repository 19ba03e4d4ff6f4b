#include "simulation/terrains.hpp"

#include <xcore/fields/fields.hpp>
#include <xcore/log.hpp>

#include "simulation/names.hpp"

namespace xworld::detail {
namespace {

std::shared_ptr<xcore::HeightField> place_field(const xcore::HeightField& source,
                                                const Transform& place) {
    const glm::vec3 corner = source.position({0, 0}) * glm::vec3(1.0F, 0.0F, 1.0F);
    return std::make_shared<xcore::HeightField>(
        source.size(), std::vector(source.heights().begin(), source.heights().end()),
        xcore::HeightFieldOptions{source.cell_size() * glm::vec2(place.scale.x, place.scale.z),
                                  place.scale.y, place.position + corner * place.scale});
}

}  // namespace

// A world has few terrains, so each is asked where it is.
void Terrains::update(std::vector<Object>& changed) {
    tracker_.update([&](Object object, const Terrain* now, const Terrain* before) {
        if (now == nullptr || now->heightmap.empty()) {
            grounds_.erase(object);
        } else if (before == nullptr || now->heightmap != before->heightmap) {
            grounds_[object] = {world_.assets.load<xcore::HeightField>(now->heightmap)};
        }
        changed.push_back(object);
    });
    for (auto& [object, ground] : grounds_) {
        Transform place = world_.world_transform(object);
        place.rotation = xcore::no_rotation;
        place.scale *= world_.objects.get<const Terrain>(object).scale;
        ground.asset.wait();
        if (ground.revision == ground.asset.revision() && xcore::same_fields(place, ground.place)) {
            continue;
        }
        ground = {ground.asset, ground.asset.revision(), place};
        changed.push_back(object);
        try {
            ground.field = place_field(ground.asset.get(), place);
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning, xcore::concat(title_of(world_.objects, object),
                                                               " has no ground: ", error.what()));
        }
    }
}

std::shared_ptr<xcore::HeightField> Terrains::field_of(Object object) const {
    const auto found = grounds_.find(object);
    return found != grounds_.end() ? found->second.field : nullptr;
}

}  // namespace xworld::detail
