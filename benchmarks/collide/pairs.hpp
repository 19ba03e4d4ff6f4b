#pragma once

#include <xcore/geometry/transform.hpp>

#include <functional>
#include <span>
#include <vector>

namespace bench {

/// A shape in words that every contender can build its own from.
struct Solid {
    enum class Kind { capsule, box, hull };

    Kind kind = Kind::hull;
    std::vector<glm::vec3> corners{};  ///< A capsule's are its two centres.
    float radius = 0.0F;

    /// Of the corners of a capsule or a box.
    [[nodiscard]] glm::vec3 half_size() const { return corners.back(); }
};

struct SolidPair {
    std::size_t first = 0;  ///< Indices of solids.
    std::size_t second = 0;
    xcore::Transform first_pose{};
    xcore::Transform second_pose{};
    double distance = 0.0;  ///< By brute force. Negative if they overlap.
};

enum class Placing { apart, overlapping };

struct PairSet {
    Placing placing = Placing::apart;
    std::vector<Solid> solids{};
    std::vector<SolidPair> pairs{};
};

/// 1,000 pairs: a capsule and a box, then two hulls of 32 points, and so on. Made on first use.
[[nodiscard]] const PairSet& pair_set(Placing placing);

/// Writes the signed distance of each pair.
using PairSolver = std::function<void(std::span<float> distances)>;

[[nodiscard]] PairSolver bullet_solver(const PairSet& set);

}  // namespace bench
