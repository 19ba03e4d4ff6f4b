#pragma once

#include <string_view>

namespace xworld {

class World;

/// Throws what `load_level` would for this JSON file, but makes no objects and gives no warnings.
void check_level(World& world, std::string_view path);

}  // namespace xworld
