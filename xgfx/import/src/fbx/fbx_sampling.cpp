// FBX moves Euler angles and pivots along Bézier curves in layers, and a clip has keys for whole
// positions, rotations and scales. So the motion is sampled: first at every key of its curves, and
// then by halving each stretch in which a straight line strays from it.

#include "fbx/fbx_sampling.hpp"

#include <xanim/channel.hpp>

#include <glm/gtc/quaternion.hpp>

namespace xgfx::importing::fbx {
namespace {

// How far the samples may stray. A position's tolerance is a share of the way that it travels.
constexpr double position_tolerance = 1e-4;
constexpr double angle_tolerance = 5e-4;  // Radians.
constexpr double scale_tolerance = 2e-4;  // A share of the scale.

// Keys this close were baked frame by frame. Nobody chose the way between them, and following it as
// closely as elsewhere would make a clip several times as large.
constexpr double longest_frame = 1.0 / 19.0;
constexpr double baked_leeway = 10.0;

constexpr double shortest_stretch = 1e-3;  // Seconds.
constexpr int most_halvings = 16;

double angle_between(const glm::dquat& first, const glm::dquat& second) {
    return 2.0 * std::acos(std::min(std::abs(glm::dot(first, second)), 1.0));
}

bool scales_differ(const glm::dvec3& first, const glm::dvec3& second, double share) {
    return glm::any(glm::greaterThan(glm::abs(first - second),
                                     share * glm::max(glm::abs(first), glm::dvec3(1e-2))));
}

Sample straight_between(const Sample& from, const Sample& to, double share) {
    return {glm::mix(from.position, to.position, share),
            glm::normalize(glm::slerp(from.rotation, to.rotation, share)),
            glm::mix(from.scale, to.scale, share),
            glm::mix(from.helper_scale, to.helper_scale, share)};
}

std::vector<double> corners_of(std::span<const Curve* const> curves, const TimeSpan& span,
                               Budget& budget) {
    std::vector<double> times;
    for (const Curve* curve : curves) {
        curve->list_corners(span, budget, times);
    }
    std::ranges::sort(times);
    std::vector<double> distinct{span.start};
    for (const double time : times) {
        if (time - distinct.back() >= instant && span.stop - time >= instant) {
            distinct.push_back(time);
        }
    }
    if (span.stop > span.start) {
        distinct.push_back(span.stop);
    }
    return distinct;
}

class MotionSampler {
public:
    MotionSampler(const std::function<Sample(double)>& motion, Budget& budget)
        : motion_(&motion), budget_(&budget) {}

    std::vector<Sample> run(std::span<const double> corners, bool can_jump) {
        budget_->spend(static_cast<double>(corners.size()) * sizeof(Sample), "keys");
        std::vector<Sample> at_corners(corners.size());
        std::ranges::transform(corners, at_corners.begin(),
                               [this](double time) { return at(time); });
        set_reach(at_corners);
        push(at_corners.front());
        for (std::size_t index = 1; index < at_corners.size(); ++index) {
            if (can_jump) {
                extend_with_jumps(at_corners[index]);
            } else {
                extend(at_corners[index]);
            }
        }
        return std::move(samples_);
    }

private:
    [[nodiscard]] Sample at(double time) const {
        Sample sample = (*motion_)(time);
        sample.time = time;
        return sample;
    }

    void push(const Sample& sample) {
        budget_->spend(sizeof(Sample) + 2.0 * sizeof(xanim::Key), "keys");
        samples_.push_back(sample);
    }

    // A curve can swing far out between keys of one value, so places between them count as well.
    void set_reach(std::span<const Sample> corners) {
        const glm::dvec3 first = corners.front().position;
        double travel = 0.0;
        for (std::size_t index = 1; index < corners.size(); ++index) {
            const double from = corners[index - 1].time;
            const double to = corners[index].time;
            travel = std::max(travel, glm::distance(first, corners[index].position));
            if (to - from > longest_frame) {
                travel =
                    std::max(travel, glm::distance(first, at(std::lerp(from, to, 0.4)).position));
            }
        }
        const double rounding = 1e-6 * glm::length(first) + 1e-9;
        reach_ = position_tolerance * travel + rounding;
    }

    [[nodiscard]] bool differ(const Sample& first, const Sample& second, double leeway) const {
        return glm::distance(first.position, second.position) > leeway * reach_ ||
               angle_between(first.rotation, second.rotation) > leeway * angle_tolerance ||
               scales_differ(first.scale, second.scale, leeway * scale_tolerance) ||
               scales_differ(first.helper_scale, second.helper_scale, leeway * scale_tolerance);
    }

    // A jump is put just beside its key, so that the key's own moment shows the key's value even
    // after it has been rounded to a float.
    void extend_with_jumps(const Sample& end) {
        constexpr double beside = instant / 3.0;
        if (end.time - samples_.back().time < 2.5 * beside) {
            push(end);
            return;
        }
        const Sample after_start = at(samples_.back().time + beside);
        if (Sample held = samples_.back(); differ(held, after_start, 1.0)) {
            held.time = after_start.time;
            push(held);
            push(after_start);
        }
        const Sample before_end = at(end.time - beside);
        if (differ(before_end, end, 1.0)) {
            extend(before_end);
            Sample early = end;
            early.time = before_end.time;
            push(early);
            push(end);
        } else {
            extend(end);
        }
    }

    void extend(const Sample& end) {
        const Sample& start = samples_.back();
        if (end.time - start.time > longest_frame) {
            refine(end, 1.0, 0);
        } else if (const Sample middle = at(std::lerp(start.time, end.time, 0.5));
                   is_euler_flip(start, middle, end)) {
            push(end);
        } else {
            refine(end, baked_leeway, 0);
        }
    }

    // Baked angles can leap by a half or a whole turn from one frame to the next, while the
    // rotation that they stand for hardly changes. Following them would make the joint twitch.
    static bool is_euler_flip(const Sample& start, const Sample& middle, const Sample& end) {
        const double step = angle_between(start.rotation, end.rotation);
        return step < 1.0 && angle_between(start.rotation, middle.rotation) > 2.0 * step + 0.2;
    }

    [[nodiscard]] bool is_straight(const Sample& start, const Sample& end, double leeway) const {
        // Near a half turn it is not certain which way round the short arc goes.
        if (angle_between(start.rotation, end.rotation) > 2.5) {
            return false;
        }
        // The places are uneven, so that whole turns cannot hide between them.
        return std::ranges::none_of(std::array{0.5, 0.2113, 0.8183}, [&](double share) {
            return differ(at(std::lerp(start.time, end.time, share)),
                          straight_between(start, end, share), leeway);
        });
    }

    void refine(const Sample& end, double leeway, int halvings) {
        const double start = samples_.back().time;
        if (halvings < most_halvings && end.time - start > shortest_stretch &&
            !is_straight(samples_.back(), end, leeway)) {
            refine(at(std::lerp(start, end.time, 0.5)), leeway, halvings + 1);
            refine(end, leeway, halvings + 1);
        } else {
            push(end);
        }
    }

    const std::function<Sample(double)>* motion_;
    Budget* budget_;
    double reach_ = 0.0;  // How far a position may stray.
    std::vector<Sample> samples_;
};

}  // namespace

std::vector<Sample> sample_motion(const std::function<Sample(double time)>& motion,
                                  std::span<const Curve* const> curves, const TimeSpan& span,
                                  Budget& budget) {
    const auto jumps = [](const Curve* curve) { return curve->varies() && curve->can_jump(); };
    return MotionSampler(motion, budget)
        .run(corners_of(curves, span, budget), std::ranges::any_of(curves, jumps));
}

}  // namespace xgfx::importing::fbx
