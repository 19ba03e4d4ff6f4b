#pragma once

#include "mixing/voice_state.hpp"

#include <array>

// OpenAL's limiter makes up for what it took away: after turning the mix far down, it turns it up
// for seconds. So a heavy overload is foreseen and turned down before it gets there.

namespace xoal::detail {

/// Adds voices up in mono, at a few moments of the next fiftieth of a second.
class MixProbe {
public:
    /// A stream has no samples to look at, and adds nothing.
    void add(const VoiceState& voice);
    [[nodiscard]] float peak() const;

private:
    std::array<float, 32> sums_{};
};

/// The gain before OpenAL's limiter. It falls at once, and comes back gradually.
class Headroom {
public:
    /// A mono sum above this overloads a speaker, from whichever sides its voices come.
    static constexpr float ceiling = 3.0F;

    /// Returns the gain for a block with that peak.
    float advance(float peak, float seconds);

private:
    float gain_ = 1.0F;
};

}  // namespace xoal::detail
