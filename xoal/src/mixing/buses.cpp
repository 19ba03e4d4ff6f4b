#include "mixing/buses.hpp"

#include "checks.hpp"

namespace xoal::detail {

Bus Buses::add(Bus parent) {
    constexpr std::size_t max_buses = 1024;
    at(parent);
    if (buses_.size() == max_buses) {
        xcore::fail(xcore::ErrorCode::too_large, "a mixer has at most ", max_buses, " buses");
    }
    buses_.push_back({.parent = parent});
    return static_cast<Bus>(buses_.size() - 1);
}

BusState& Buses::at(Bus bus) {
    if (static_cast<std::size_t>(bus) >= buses_.size()) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "this mixer has no bus ",
                    static_cast<int>(bus));
    }
    return (*this)[bus];
}

bool Buses::is_within(Bus bus, Bus group) {
    while (bus > group) {
        bus = (*this)[bus].parent;
    }
    return bus == group;
}

void Buses::set_ducking(Bus bus, const std::optional<Ducking>& ducking) {
    BusState& state = at(bus);
    if (ducking) {
        at(ducking->by);
        require_range("Ducking::volume", ducking->volume, 0.0F, 1.0F);
        require_quantity("Ducking::attack", ducking->attack);
        require_quantity("Ducking::release", ducking->release);
        if (is_within(ducking->by, bus) || is_within(bus, ducking->by)) {
            xcore::reject("Ducking::by must not be the ducked bus, or above or below it");
        }
    } else if (state.ducking) {
        state.ducked.fade_to(1.0F, state.ducking->release);
    }
    state.ducking = ducking;
}

void Buses::advance(float seconds) {
    for (std::size_t index = buses_.size() - 1; index > 0; --index) {
        (*this)[buses_[index].parent].sounds |= buses_[index].sounds;
    }
    const BusState above_master;
    for (BusState& bus : buses_) {
        if (const std::optional<Ducking>& ducking = bus.ducking) {
            const bool ducks = (*this)[ducking->by].sounds;
            bus.ducked.fade_to(ducks ? ducking->volume : 1.0F,
                               ducks ? ducking->attack : ducking->release);
        }
        const BusState& parent = &bus == buses_.data() ? above_master : (*this)[bus.parent];
        bus.gain = std::min(parent.gain * bus.volume.advance(seconds) * bus.ducked.advance(seconds),
                            max_quantity);
        bus.is_halted = parent.is_halted || bus.paused;
    }
    for (BusState& bus : buses_) {
        bus.sounds = false;
    }
}

}  // namespace xoal::detail
