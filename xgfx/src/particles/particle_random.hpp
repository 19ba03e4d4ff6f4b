#pragma once

#include <xgfx/emitter.hpp>

namespace xgfx::detail {

/// SplitMix64 (Steele, Lea and Flood, 2014). Each particle has its own stream, named by its place
/// in the order of births, so it is the same whichever others were skipped.
class ParticleRandom {
public:
    explicit ParticleRandom(std::uint64_t seed) : state_(seed) {}

    /// A stream that depends on this one and on `name`.
    [[nodiscard]] ParticleRandom branch(std::uint64_t name) const {
        return ParticleRandom(ParticleRandom(ParticleRandom(state_).next() + name).next());
    }

    /// From 0 to just below 1.
    [[nodiscard]] float share() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
    [[nodiscard]] float in(const RandomRange& range) {
        return range.low + (range.high - range.low) * share();
    }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15U;
        bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9U;
        bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EBU;
        return bits ^ bits >> 31U;
    }

    std::uint64_t state_;
};

}  // namespace xgfx::detail
