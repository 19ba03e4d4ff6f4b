#pragma once

#include <mingl/image.hpp>

#include <vector>

namespace bench {

/// Opaque `srgba8` pictures: the textures of the test assets, or generated ones if they are
/// missing.
[[nodiscard]] std::vector<mingl::Image> dxt_pictures();

}  // namespace bench
