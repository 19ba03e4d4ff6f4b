#pragma once

#include <xworld/world.hpp>

#include <xcore/geometry/height_field.hpp>

namespace xworld::detail {

/// Mounts the folders, and adds the loaders of models and heightmaps.
void set_up_assets(xcore::Assets& assets, const WorldOptions& options);

/// Reads a PNG, or else a square of bare 16-bit numbers, as heights from 0 to 1 that are 1 m apart.
[[nodiscard]] xcore::HeightField read_heightmap(xcore::ByteView file, bool is_raw);

}  // namespace xworld::detail
