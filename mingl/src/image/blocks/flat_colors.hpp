#pragma once

#include <array>

namespace mingl {

/// For each value of a colour channel, the two endpoints that come closest to it one step along
/// their line. Endpoints are given as the values that they decode to.
struct FlatEndpoints {
    std::array<float, 256> start;
    std::array<float, 256> end;
};

/// For a channel of 5 or 6 `bits`, and a line of 2 or 3 `steps`.
[[nodiscard]] const FlatEndpoints& flat_endpoints(int bits, int steps);

}  // namespace mingl
