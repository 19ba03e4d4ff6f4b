#pragma once

#include <xanim/clip.hpp>

#include <map>

namespace xanim {

/// How two skeletons' rest poses may differ.
enum class RestCorrection {
    none,    ///< Not at all: the keys are copied.
    axes,    ///< In their joints' axes and their proportions, though they stand alike.
    stance,  ///< Also in where their limbs point, as a T pose and an A pose do.
};

struct RetargetOptions {
    /// From the clip's joint names to the skeleton's, for those that differ.
    std::map<std::string, std::string> names{};
    RestCorrection correction = RestCorrection::axes;
    /// Of movements and root motion. By default the ratio of the two skeletons' hip heights, or 1
    /// with no correction.
    std::optional<float> scale{};
};

/// The clip for another skeleton, with its events, root motion and reference pose. Joints are
/// matched by name, and those without a match stay at rest.
/// Throws if none match, or a name in the options is unknown.
[[nodiscard]] Clip retarget(const Clip& clip, const Skeleton& skeleton,
                            const RetargetOptions& options = {});

}  // namespace xanim
