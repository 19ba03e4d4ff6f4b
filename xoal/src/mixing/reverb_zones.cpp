#include "mixing/reverb_zones.hpp"

#include "checks.hpp"

#include <algorithm>

namespace xoal::detail {
namespace {

void check_reverb(const Reverb& reverb) {
    require_range("Reverb::decay", reverb.decay, 0.1F, 20.0F);
    require_range("Reverb::volume", reverb.volume, 0.0F, 1.0F);
    require_range("Reverb::damping", reverb.damping, 0.0F, 1.0F);
    require_quantity("Reverb::margin", reverb.margin);
    if (const auto& box = reverb.bounds;
        box && (box->empty() || !xcore::is_finite(box->lower) || !xcore::is_finite(box->upper))) {
        xcore::reject("Reverb::bounds is empty or not finite");
    }
}

float presence_of(const Reverb& reverb, const glm::vec3& point) {
    if (!reverb.bounds || reverb.bounds->contains(point)) {
        return 1.0F;
    }
    const float distance =
        glm::distance(point, glm::clamp(point, reverb.bounds->lower, reverb.bounds->upper));
    return distance < reverb.margin ? 1.0F - distance / reverb.margin : 0.0F;
}

}  // namespace

ReverbZone ReverbZones::add(const Reverb& reverb) {
    check_reverb(reverb);
    const ReverbZone zone = handles_.acquire();
    place(zone, reverb);
    return zone;
}

void ReverbZones::set(ReverbZone zone, const Reverb& reverb) {
    handles_.check(zone, "reverb zone");
    check_reverb(reverb);
    place(zone, reverb);
}

void ReverbZones::remove(ReverbZone zone) {
    handles_.check(zone, "reverb zone");
    handles_.release(zone);
    zones_.erase(std::ranges::find(zones_, zone, &Zone::handle));
}

void ReverbZones::place(ReverbZone zone, const Reverb& reverb) {
    std::erase_if(zones_, [zone](const Zone& other) { return other.handle == zone; });
    const float size = reverb.bounds ? glm::length(reverb.bounds->half_size()) : INFINITY;
    zones_.insert(std::ranges::lower_bound(zones_, size, {}, &Zone::size), {zone, reverb, size});
}

// Each zone takes its share of what the smaller ones have left, as layers of paint do.
Room ReverbZones::room_at(const glm::vec3& point) const {
    Room sum{0.0F, 0.0F, 0.0F};
    float left = 1.0F;
    for (const Zone& zone : zones_) {
        const float share = left * presence_of(zone.reverb, point);
        const float volume = share * zone.reverb.volume;
        left -= share;
        sum = {sum.volume + volume, sum.decay + volume * zone.reverb.decay,
               sum.damping + volume * zone.reverb.damping};
    }
    return sum.volume > 0.0F ? Room{sum.volume, sum.decay / sum.volume, sum.damping / sum.volume}
                             : Room{};
}

}  // namespace xoal::detail
