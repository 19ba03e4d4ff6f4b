#pragma once

#include "fbx/fbx_document.hpp"

namespace xgfx::importing::fbx {

/// A stretch of the file's time, in seconds.
struct TimeSpan {
    double start = 0.0;
    double stop = 0.0;
};

/// Moments that are closer together than this many seconds count as one.
inline constexpr double instant = 6e-5;

/// One number over time: an object of the kind "AnimationCurve".
class Curve {
public:
    /// Throws if its keys are out of order, not finite or not as many as their values.
    Curve(const Document& document, const Object& object);

    /// An empty curve has no value, and none of the calls below may be made on it.
    [[nodiscard]] bool empty() const { return keys_.empty(); }
    [[nodiscard]] double at(double time) const;
    /// From the first key to the last.
    [[nodiscard]] TimeSpan keyed_span() const { return {keys_.front().time, keys_.back().time}; }

    [[nodiscard]] bool varies() const { return varies_; }
    /// Whether its value may change at once, at one of the moments that `list_corners` gives.
    [[nodiscard]] bool can_jump() const { return can_jump_; }
    /// Appends the moments within `span` at which a key, or its repeat in a cycle, falls. Between
    /// two of them the curve is smooth.
    void list_corners(const TimeSpan& span, Budget& budget, std::vector<double>& times) const;

    /// A Bézier handle. Its weight is its length along the time axis, as a share of the segment.
    struct Handle {
        double slope = 0.0;
        double weight = 1.0 / 3.0;
    };

    struct Key {
        double time = 0.0;
        double value = 0.0;
        std::uint32_t flags = 0;  ///< They describe the segment that follows.
        Handle in{};
        Handle out{};
    };

    /// What the curve does before its first key or after its last.
    struct Extrapolation {
        enum class Mode { constant, slope, repeat, mirror, repeat_with_offset };
        Mode mode = Mode::constant;
        double cycles = 0.0;  ///< How often it repeats, which may be infinitely often.
    };

private:
    [[nodiscard]] double between_keys(double time) const;
    [[nodiscard]] double beyond_keys(double time) const;

    std::vector<Key> keys_;
    Extrapolation before_;
    Extrapolation after_;
    bool varies_ = false;
    bool can_jump_ = false;
};

}  // namespace xgfx::importing::fbx
