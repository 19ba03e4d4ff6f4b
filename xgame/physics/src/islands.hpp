#pragma once

#include "solver.hpp"

namespace xgame::detail {

/// Groups bodies that touch or hold each other. Within an island all is in the order of ids.
class Islands {
public:
    /// `awake` is in the order of ids, and each body's `place` is its place there.
    void build(std::span<BodyData* const> awake, std::span<Manifold> manifolds);
    /// They are valid until the next `build`.
    [[nodiscard]] std::span<const Island> all() const { return islands_; }

private:
    std::uint32_t root(std::uint32_t place);
    void unite(const BodyData* first, const BodyData* second);

    std::vector<std::uint32_t> parents_;  // A root is the first body of its island.
    std::vector<BodyData*> bodies_;
    std::vector<Manifold*> manifolds_;
    std::vector<JointData*> joints_;
    std::vector<std::pair<std::array<std::uint64_t, 3>, Manifold*>> keyed_;
    std::vector<Island> islands_;
};

}  // namespace xgame::detail
