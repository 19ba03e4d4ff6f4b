#pragma once

#include <xanim/skeleton.hpp>

#include <xcore/error.hpp>

#include <algorithm>
#include <cmath>

namespace xanim::detail {

using xcore::reject;

inline void require_finite(float value, const char* name) {
    if (!std::isfinite(value)) {
        reject("the ", name, " is ", value);
    }
}

inline void require_finite(const glm::vec3& value, const char* name) {
    if (!xcore::is_finite(value)) {
        reject("the ", name, " is not finite");
    }
}

[[nodiscard]] inline float clamped_weight(float weight) {
    require_finite(weight, "weight");
    return std::clamp(weight, 0.0F, 1.0F);
}

/// `what` is the thing that has the skeleton `given`.
template <typename... Parts>
void require_skeleton(const Skeleton& given, const Skeleton& wanted, const Parts&... what) {
    if (given != wanted) {
        reject(what..., " is for another skeleton");
    }
}

inline void require_count(std::size_t given, const char* given_kind, std::size_t wanted,
                          const char* wanted_kind) {
    if (given != wanted) {
        reject("there are ", given, " ", given_kind, " for ", wanted, " ", wanted_kind);
    }
}

}  // namespace xanim::detail
