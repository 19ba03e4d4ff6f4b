#pragma once

#include <xcore/geometry/math.hpp>

#include <cstdint>

namespace xcore {

template <typename T>
class FieldTable;

/// Random numbers that are the same on every system, and whose state a save can keep. The algorithm
/// is SplitMix64, which is not fit for secrets.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// Returns 64 random bits.
    [[nodiscard]] std::uint64_t next();
    /// Returns a whole number from 0 to `limit` - 1. Throws unless the limit is positive.
    [[nodiscard]] int below(int limit);
    [[nodiscard]] float between(float least, float most);
    /// Returns true in that share of the calls.
    [[nodiscard]] bool chance(float share) { return between(0.0F, 1.0F) < share; }
    /// Returns a point within `radius` of the origin. All places are equally likely.
    [[nodiscard]] glm::vec2 in_disc(float radius);

private:
    friend void describe(FieldTable<Random>& table);

    std::uint64_t state_;
};

void describe(FieldTable<Random>& table);

}  // namespace xcore
