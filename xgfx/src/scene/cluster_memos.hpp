#pragma once

// A cluster of still nodes keeps its batches until one of them changes, and its levels of detail
// until the eye has gone a certain way. So most frames only copy its rows, already grouped.

#include <xcore/containers/carray.hpp>
#include <xcore/geometry/math.hpp>

#include <cstdint>

namespace xgfx::detail {

struct ClusterMemo {
    std::uint64_t revision = 0;  ///< The cluster's.
    double expires = 0.0;        ///< On the odometer. Infinite if no row has levels.
    /// Its place in `ClusterMemos::words`: a key and a count for each run, and then the rows.
    std::uint32_t first = 0;
    std::uint16_t room = 0;
    std::uint16_t runs = 0;  ///< 0 if its rows are too unlike for a memo to pay.
};

struct ClusterMemos {
    /// The longest that a memo with levels lasts, in metres.
    static constexpr float longest = 1000.0F;

    xcore::CArray<ClusterMemo> memos;  ///< By cluster.
    /// It grows only with the scene. When it is full, all is forgotten.
    xcore::CArray<std::uint32_t> words;
    bool full = false;

    double odometer = 0.0;
    glm::vec3 eye{0.0F};
    float lens = 0.0F;  ///< Stands for all that levels depend on, besides the eye.
};

}  // namespace xgfx::detail
