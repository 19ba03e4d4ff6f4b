#pragma once

#include <xoal/space.hpp>

#include "openal/efx.hpp"

#include <vector>

namespace xoal::detail {

/// Blends the zones around the listener into the settings of one reverb.
class ReverbZones {
public:
    [[nodiscard]] ReverbZone add(const Reverb& reverb);
    void set(ReverbZone zone, const Reverb& reverb);
    void remove(ReverbZone zone);

    [[nodiscard]] Room room_at(const glm::vec3& point) const;

private:
    struct Zone {
        ReverbZone handle;
        Reverb reverb;
        float size;
    };

    void place(ReverbZone zone, const Reverb& reverb);

    xcore::HandlePool<ReverbZoneTag> handles_;
    std::vector<Zone> zones_;  // The smallest is first.
};

}  // namespace xoal::detail
