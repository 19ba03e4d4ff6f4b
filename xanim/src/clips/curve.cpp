#include "clips/curve.hpp"

#include <algorithm>

namespace xanim::detail {
namespace {

glm::dvec4 slerp(const glm::dvec4& from, const glm::dvec4& to, double share) {
    const double cosine = glm::dot(from, to);
    const glm::dvec4 target = cosine < 0.0 ? -to : to;
    if (std::abs(cosine) > 0.99999) {
        return glm::mix(from, target, share);
    }
    const double angle = std::acos(std::abs(cosine));
    return from * std::sin((1.0 - share) * angle) + target * std::sin(share * angle);
}

glm::dvec4 hermite(const Key& from, const Key& to, double share) {
    const double span = double{to.time} - from.time;
    const double rest = 1.0 - share;
    const double eased = share * share * (3.0 - 2.0 * share);
    return glm::mix(glm::dvec4(from.value), glm::dvec4(to.value), eased) +
           (glm::dvec4(from.out_tangent) * rest - glm::dvec4(to.in_tangent) * share) *
               (span * share * rest);
}

glm::dvec4 between_keys(const Channel& channel, const Key& from, const Key& to, double time) {
    const double share = (time - from.time) / (double{to.time} - from.time);
    switch (channel.interpolation) {
    case Interpolation::step:
        return from.value;
    case Interpolation::cubic_spline:
        return hermite(from, to, share);
    case Interpolation::linear:
        break;
    }
    if (channel.property == Property::rotation) {
        return slerp(glm::normalize(glm::dvec4(from.value)), glm::normalize(glm::dvec4(to.value)),
                     share);
    }
    return glm::mix(glm::dvec4(from.value), glm::dvec4(to.value), share);
}

glm::dvec4 raw_value(const Channel& channel, double time, Side side) {
    const auto& keys = channel.keys;
    const auto next = std::ranges::partition_point(keys, [&](const Key& key) {
        return side == Side::after ? key.time <= time : key.time < time;
    });
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? keys.front().value : keys.back().value;
    }
    return between_keys(channel, *(next - 1), *next, time);
}

}  // namespace

glm::vec4 evaluate(const Channel& channel, double time, Side side) {
    const glm::dvec4 value = raw_value(channel, time, side);
    if (channel.property != Property::rotation) {
        return channel.property == Property::morph_weight ? glm::vec4(value.x, 0, 0, 0)
                                                          : glm::vec4(value.x, value.y, value.z, 0);
    }
    // A spline between opposite quaternions passes through zero.
    const double length = glm::length(value);
    return length > 1e-20 ? glm::vec4(value / length) : glm::vec4(0, 0, 0, 1);
}

glm::vec4 straight_line(Property property, const glm::vec4& from, const glm::vec4& to,
                        float share) {
    const glm::vec4 value = glm::mix(from, aligned_with(from, property, to), share);
    return property == Property::rotation ? glm::normalize(value) : value;
}

glm::vec4 aligned_with(const glm::vec4& reference, Property property, const glm::vec4& value) {
    return property == Property::rotation && glm::dot(reference, value) < 0.0F ? -value : value;
}

}  // namespace xanim::detail
