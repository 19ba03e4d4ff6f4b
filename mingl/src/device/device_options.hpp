#pragma once

#include <mingl/device.hpp>

namespace mingl::detail {

/// Throws if a variable or a limit makes no sense.
[[nodiscard]] DeviceOptions with_environment(DeviceOptions options);

/// The tier that the options ask for, or lower if they hide something that it cannot do without.
[[nodiscard]] Tier highest_tier(const DeviceOptions& options);

/// Throws unless the options allow the one tier that OpenGL ES has.
void require_tier_of_es(const DeviceOptions& options);

[[nodiscard]] bool is_hidden(Feature feature, const DeviceOptions& options);

}  // namespace mingl::detail
