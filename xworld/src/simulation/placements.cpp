#include "simulation/placements.hpp"

#include <xworld/components/identity.hpp>

#include "simulation/geometry.hpp"
#include "simulation/names.hpp"

namespace xworld::detail {

Placements::Place Placements::below(const std::optional<Place>& parent,
                                    xgame::Object object) const {
    const auto* found = objects_.find<xcore::Transform>(object);
    const xcore::Transform own = found != nullptr ? *found : xcore::Transform();
    if (!parent) {
        return {own, {}, round_};
    }
    if (!parent->sheared && keeps_right_angles(parent->transform.scale, own.rotation)) {
        return {combine(parent->transform, own), {}, round_};
    }
    const xcore::Affine exact =
        parent->sheared.value_or(to_affine(parent->transform)) * to_affine(own);
    return {to_transform(exact), exact, round_};
}

std::optional<Placements::Place> Placements::known(xgame::Object object) const {
    const Place* place = is_still_ ? known_.find(object) : nullptr;
    return place != nullptr && place->round == round_ ? std::optional(*place) : std::nullopt;
}

// It climbs to the top or to a known parent, and applies the transforms on the way back down.
xcore::Transform Placements::of(xgame::Object object) {
    std::optional<Place> place;
    ancestors_.clear();
    for (const auto* parent = objects_.find<Parent>(object);
         parent != nullptr && objects_.alive(parent->object);
         parent = objects_.find<Parent>(parent->object)) {
        place = known(parent->object);
        if (place) {
            break;
        }
        if (ancestors_.size() == objects_.count<Parent>()) {
            xcore::reject("the parents of ", title_of(objects_, object), " form a circle");
        }
        ancestors_.push_back(parent->object);
    }
    for (; !ancestors_.empty(); ancestors_.pop_back()) {
        place = below(place, ancestors_.back());
        if (is_still_) {
            known_[ancestors_.back()] = *place;
        }
    }
    return below(place, object).transform;
}

}  // namespace xworld::detail
