#include "clips/root_path.hpp"

#include <algorithm>

namespace xanim::detail {
namespace {

Stride stride_to(std::span<const RootPath::Key> keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &RootPath::Key::time);
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? Stride() : keys.back().since(keys.front());
    }
    const RootPath::Key& last = *(next - 1);
    const auto share = static_cast<float>((time - last.time) / (double{next->time} - last.time));
    const RootPath::Key key{0.0F, glm::mix(last.position, next->position, share),
                            glm::mix(last.yaw, next->yaw, share)};
    return key.since(keys.front());
}

// By doubling, so that a step of any length is quick. `times` is a whole number.
Stride repeated(Stride stride, double times) {
    if (times < 0.0) {
        stride = stride.undone();
    }
    Stride total;
    for (auto left = static_cast<std::uint64_t>(std::min(std::abs(times), 1e18)); left > 0;
         left /= 2) {
        total = left % 2 == 1 ? total.then(stride) : total;
        stride = stride.then(stride);
    }
    return total;
}

}  // namespace

glm::dvec3 Stride::move(const glm::dvec3& point) const {
    if (yaw == 0.0) {
        return translation + point;
    }
    const double cosine = std::cos(yaw);
    const double sine = std::sin(yaw);
    return translation + glm::dvec3(cosine * point.x + sine * point.z, point.y,
                                    cosine * point.z - sine * point.x);
}

Stride Stride::then(const Stride& next) const {
    return {move(next.translation), yaw + next.yaw};
}

Stride Stride::undone() const {
    return {Stride{.yaw = -yaw}.move(-translation), -yaw};
}

Stride RootPath::Key::since(const Key& start) const {
    return {Stride{position, yaw}.move(-start.position), yaw};
}

Stride RootPath::between(double from, double to) const {
    const double duration = keys.back().time;
    if (duration == 0.0 || from == to) {
        return {};
    }
    // The clip's very end belongs to the loop that it ends.
    const auto loop_of = [&](double time) {
        return time == duration ? 0.0 : std::floor(time / duration);
    };
    const double from_loop = loop_of(from);
    const double to_loop = loop_of(to);
    return stride_to(keys, from - from_loop * duration)
        .undone()
        .then(repeated(keys.back().since(keys.front()), to_loop - from_loop))
        .then(stride_to(keys, to - to_loop * duration));
}

}  // namespace xanim::detail
