#pragma once

#include "world_state.hpp"

namespace xworld::detail {

/// What `Physics` tells `Navigation`, so that neither links the other. Both members are empty
/// while a world has no `Physics`.
struct LooseBodies final : Extension {
    /// Returns whether the collider is part of a body that is no use as ground or as a wall.
    std::function<bool(xgame::Collider)> includes;
    /// The answer follows from these components of the collider's object and of those above it.
    std::vector<const xcore::Type*> types;
};

}  // namespace xworld::detail
