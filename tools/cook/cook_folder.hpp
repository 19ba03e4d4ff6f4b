#pragma once

#include <xgfx/import.hpp>

namespace cook {

/// Brings `archive` up to date with `folder`, and prints what it did. If it throws, the old archive
/// is as it was.
void cook_folder(const std::filesystem::path& folder, const std::filesystem::path& archive,
                 std::optional<mingl::Quality> compress_textures);

}  // namespace cook
