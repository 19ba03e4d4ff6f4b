#pragma once

#include <xworld/world.hpp>

namespace xworld::detail {

/// Throws an `Error` with that message, or else warns if the world forgives bad objects.
void complain_of(World& world, Object object, xcore::ErrorCode code, const std::string& message);

/// Returns whether the tick may go on after a system has thrown this.
[[nodiscard]] bool forgives(World& world, const std::exception& error);

}  // namespace xworld::detail
