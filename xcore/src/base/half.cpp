#include <xcore/half.hpp>

#include <algorithm>
#include <cmath>

namespace xcore {
namespace {

constexpr int fraction_bits = 10;
constexpr int lowest_exponent = -14;
constexpr unsigned sign_bit = 0x8000;
constexpr unsigned infinity_bits = 0x7C00;
constexpr unsigned nan_bits = 0x7E00;

unsigned magnitude_bits(float magnitude) {
    if (std::isnan(magnitude)) {
        return nan_bits;
    }
    if (magnitude >= 65520.0F) {
        return infinity_bits;
    }
    // Halves with one exponent are evenly spaced, so count the steps. A count that rounds up to
    // the next power of two carries into the exponent, and subnormals need no case of their own.
    const int exponent = std::ilogb(std::max(magnitude, std::ldexp(1.0F, lowest_exponent)));
    const long steps = std::lrint(std::ldexp(magnitude, fraction_bits - exponent));
    return static_cast<unsigned>(((exponent - lowest_exponent) << fraction_bits) + steps);
}

}  // namespace

Half to_half(float value) {
    const unsigned sign = std::signbit(value) ? sign_bit : 0U;
    return {static_cast<std::uint16_t>(sign | magnitude_bits(std::fabs(value)))};
}

float to_float(Half half) {
    const float sign = (half.bits & sign_bit) != 0 ? -1.0F : 1.0F;
    const unsigned magnitude = half.bits & ~sign_bit;
    if (magnitude >= infinity_bits) {
        return magnitude == infinity_bits ? sign * INFINITY : NAN;
    }
    const int binade = std::max(static_cast<int>(magnitude >> fraction_bits) - 1, 0);
    const auto steps = static_cast<float>(static_cast<int>(magnitude) - (binade << fraction_bits));
    return sign * std::ldexp(steps, binade + lowest_exponent - fraction_bits);
}

}  // namespace xcore
