// Samples a motion at its keys, and halves each piece between them until a straight line is close.

#include "collada/collada_baking.hpp"

#include <xcore/geometry/aabb.hpp>

#include <glm/gtc/quaternion.hpp>

#include <numeric>

namespace xgfx::importing::collada {
namespace {

using xcore::Transform;

class Baker {
public:
    Baker(Motion motion, std::span<const float> times, bool refines) : motion_(std::move(motion)) {
        xcore::Aabb reach;
        for (std::size_t index = 0; index < times.size() && refines; ++index) {
            const float middle = std::midpoint(times[index], times[index - (index > 0 ? 1 : 0)]);
            for (const float time : {times[index], middle}) {
                const glm::vec3 position = motion_(time, false).position;
                reach = {glm::min(reach.lower, position), glm::max(reach.upper, position)};
            }
        }
        // The second term is for the rounding of a node that stands far away.
        position_tolerance_ = tolerance * glm::distance(reach.lower, reach.upper) +
                              1e-5F * (glm::length(reach.upper) + 1e-3F);
        for (const float time : times) {
            if (!samples.empty()) {
                const Sample end{time, motion_(time, true)};
                add_between(Sample(samples.back()), end, refines ? most_halvings : 0);
                samples.push_back(end);
            }
            const Transform now = motion_(time, false);
            if (samples.empty() || now.position != samples.back().transform.position ||
                now.rotation != samples.back().transform.rotation ||
                now.scale != samples.back().transform.scale) {
                samples.push_back({time, now});
            }
        }
    }

    std::vector<Sample> samples;

private:
    // As a share of how far the node moves and of its scale, and as half an angle in radians.
    static constexpr float tolerance = 2e-4F;
    static constexpr int most_halvings = 10;

    [[nodiscard]] bool is_straight(const Sample& start, const Sample& end) const {
        const Transform& from = start.transform;
        const Transform& to = end.transform;
        // The shares are irrational, so that whole turns cannot hide between them.
        const auto is_near = [&](float share) {
            const Transform truth = motion_(glm::mix(start.time, end.time, share), false);
            const glm::quat turn = glm::slerp(from.rotation, to.rotation, share);
            const glm::quat error = glm::conjugate(turn) * truth.rotation;
            return !(glm::distance(glm::mix(from.position, to.position, share), truth.position) >
                         position_tolerance_ ||
                     glm::distance(glm::mix(from.scale, to.scale, share), truth.scale) >
                         tolerance * glm::length(truth.scale) ||
                     glm::length(glm::vec3(error.x, error.y, error.z)) > tolerance);
        };
        const bool is_wide = std::abs(glm::dot(from.rotation, to.rotation)) < 0.5F;
        return !is_wide && is_near(0.236068F) && is_near(0.618034F) && is_near(0.854102F);
    }

    void add_between(const Sample& start, const Sample& end, int halvings) {
        constexpr float shortest = 1e-3F;
        if (halvings == 0 || end.time - start.time < shortest || is_straight(start, end)) {
            return;
        }
        const float time = std::midpoint(start.time, end.time);
        const Sample middle{time, motion_(time, false)};
        add_between(start, middle, halvings - 1);
        samples.push_back(middle);
        add_between(middle, end, halvings - 1);
    }

    Motion motion_;
    float position_tolerance_ = 0.0F;
};

}  // namespace

std::vector<Sample> bake_motion(const Motion& motion, std::span<const float> times, bool refines) {
    return Baker(motion, times, refines).samples;
}

}  // namespace xgfx::importing::collada
