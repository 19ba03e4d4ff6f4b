#pragma once

#include <xgfx/import.hpp>

namespace xgfx::importing {

/// Replaces the materials' images by compressed ones with all their levels.
void compress_textures(std::vector<MaterialDesc>& materials, mingl::Quality quality);

}  // namespace xgfx::importing
