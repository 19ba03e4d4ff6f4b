#include "image/blocks/flat_colors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mingl {
namespace {

FlatEndpoints search(int bits, int steps) {
    // Cards interpolate less exactly than the formula, so close endpoints are safer.
    constexpr float cost_of_distance = 0.01F;
    constexpr int reach = 3;
    const int highest = (1 << bits) - 1;
    const auto expand = [bits](int code) {
        return static_cast<float>(code << (8 - bits) | code >> (2 * bits - 8));
    };
    FlatEndpoints table{};
    for (int value = 0; value < 256; ++value) {
        const int first = std::max((value >> (8 - bits)) - reach, 0);
        const int last = std::min((value >> (8 - bits)) + reach, highest);
        float least = std::numeric_limits<float>::max();
        for (int start = first; start <= last; ++start) {
            for (int end = first; end <= last; ++end) {
                const float distance = expand(end) - expand(start);
                const float decoded = expand(start) + distance / static_cast<float>(steps);
                const float cost = std::abs(decoded - static_cast<float>(value)) +
                                   cost_of_distance * std::abs(distance);
                if (cost < least) {
                    least = cost;
                    table.start[value] = expand(start);
                    table.end[value] = expand(end);
                }
            }
        }
    }
    return table;
}

}  // namespace

const FlatEndpoints& flat_endpoints(int bits, int steps) {
    static const std::array tables{search(5, 2), search(5, 3), search(6, 2), search(6, 3)};
    return tables[2 * (bits - 5) + (steps - 2)];
}

}  // namespace mingl
