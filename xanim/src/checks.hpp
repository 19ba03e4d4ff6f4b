#pragma once

#include <xcore/error.hpp>

#include <cmath>

namespace xanim::detail {

using xcore::reject;

inline void require_finite(float value, const char* name) {
    if (!std::isfinite(value)) {
        reject("the ", name, " is ", value);
    }
}

inline void require_count(std::size_t given, const char* given_kind, std::size_t wanted,
                          const char* wanted_kind) {
    if (given != wanted) {
        reject("there are ", given, " ", given_kind, " for ", wanted, " ", wanted_kind);
    }
}

}  // namespace xanim::detail
