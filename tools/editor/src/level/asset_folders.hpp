#pragma once

#include <filesystem>
#include <vector>

namespace xeditor {

/// Returns the folders that the paths in a level are relative to, the innermost last. There is at
/// least one. The level's file need not be there.
[[nodiscard]] std::vector<std::filesystem::path> find_asset_folders(
    const std::filesystem::path& level);

/// Returns the one for a level in `own` that has no path to go by. It is the nearest folder called
/// "assets" that the level is in, or else `own`.
[[nodiscard]] std::filesystem::path likeliest_folder(const std::filesystem::path& own);

}  // namespace xeditor
