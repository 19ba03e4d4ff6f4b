#pragma once

#include <filesystem>

namespace xscript {

class Scripts;

/// Writes `Scripts::annotations` to a file, and makes its folder if need be. Call it after the
/// scripts have run, so that it has their components and messages too. The component "fire_trap" is
/// the class `FireTrap`, which a script extends by writing `---@class FireTrap` above its
/// `component`. The message "hit" is `HitMessage`. Throws if the file cannot be written.
///
/// A program that has Lua offers this as `--annotations FILE`, for editors and `scripts/check_lua`.
void write_annotations(const Scripts& scripts, const std::filesystem::path& file);

}  // namespace xscript
