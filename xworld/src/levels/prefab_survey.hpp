#pragma once

#include "levels/blueprint.hpp"

namespace xworld::detail {

/// Adds a file and its prefabs at any depth to `files`, and returns how many objects it comes to.
/// It reads each once, and throws if one contains itself or if together they are past a limit.
std::size_t read_prefabs(const std::shared_ptr<const LevelFile>& file,
                         const BlueprintSources& sources, LevelFiles& files);

/// Throws if the mounts have no file at `path`, but would if it were relative to the file `user`.
void check_not_beside(const xcore::Mounts& files, const std::string& path, const LevelFile& user);

}  // namespace xworld::detail
