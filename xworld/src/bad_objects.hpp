#pragma once

#include <xworld/world.hpp>

namespace xworld::detail {

/// Throws an `Error` with that message, or else warns if the world forgives bad objects.
void complain_of(World& world, Object object, xcore::ErrorCode code, const std::string& message);

}  // namespace xworld::detail
