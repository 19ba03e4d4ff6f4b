#pragma once

#include <xoal/voice.hpp>

#include "mixing/fader.hpp"

#include <optional>
#include <vector>

namespace xoal::detail {

struct BusState {
    Bus parent = Bus::master;
    Fader volume{};
    bool paused = false;
    std::optional<Ducking> ducking{};
    Fader ducked{};

    /// These two include the buses above.
    float gain = 1.0F;
    bool is_halted = false;
    /// A voice on it has been heard since the last `Buses::advance`.
    bool sounds = false;
};

/// The tree of buses. A parent comes before its children.
class Buses {
public:
    [[nodiscard]] Bus add(Bus parent);
    /// Throws if there is no such bus.
    BusState& at(Bus bus);
    [[nodiscard]] BusState& operator[](Bus bus) { return buses_[static_cast<std::size_t>(bus)]; }
    /// Says whether `bus` is `group` or is below it.
    [[nodiscard]] bool is_within(Bus bus, Bus group);

    void set_ducking(Bus bus, const std::optional<Ducking>& ducking);
    void advance(float seconds);

private:
    std::vector<BusState> buses_ = std::vector<BusState>(static_cast<std::size_t>(Bus::ui) + 1);
};

}  // namespace xoal::detail
