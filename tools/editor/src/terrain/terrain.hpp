#pragma once

#include <memory>

namespace xeditor {

class LevelDocument;
class LevelExtension;
class Session;

/// Makes what keeps a level's heightmaps and blend maps, and has its terrain brush.
[[nodiscard]] std::unique_ptr<LevelExtension> make_terrain_extension(LevelDocument& level);

/// Adds "add.terrain" and the actions terrain.*.
void add_terrain_actions(Session& session);

}  // namespace xeditor
